// Reads the user's source, and finds the literals that rely on something which a release has changed.
//   files ─► syntax trees ─► literals, with their roles and conditions ─► matchers ─► findings
import { CompatError } from "../../../recorders/error.js";
import type { Scan, SkipReason } from "../../../reports/scan/scan.schema.js";
import { pathFromHere } from "../../corpus/paths.js";
import { collector } from "./findings.js";
import { matchBehaviours } from "./match/behaviours.js";
import { matchCommands } from "./match/commands.js";
import { noteAnswers } from "./match/dialogs.js";
import { matchLists } from "./match/lists.js";
import { isDocumentation } from "./match/matcher.js";
import { knownNames } from "./match/mentions.js";
import { matchNames } from "./match/names.js";
import { matchScreens } from "./match/screens.js";
import { matchSettings } from "./match/settings.js";
import { comparedIn, NOT_COVERED, type Releases } from "./releases.js";
import { mentionsOf } from "./source/agents.js";
import { pathTest, sourceFiles, type WalkOptions } from "./source/files.js";
import { parse } from "./source/parse.js";
import { lineAt, sourceOf } from "./source/source.js";

/** Documentation can tell its readers what to run or set, but reads nothing itself. */
const FOR_DOCUMENTATION = [matchCommands, matchSettings];
const MATCHERS = [...FOR_DOCUMENTATION, matchScreens, noteAnswers, matchNames, matchBehaviours, matchLists];

export interface ScanOptions extends Omit<WalkOptions, "onSkip" | "evenIfIgnored"> {
  /** Each is `AGENT=PATTERN`. */
  declared?: readonly string[];
}

/** Gives the agents that the user says a file is for, by an option or by a comment in it. */
function declarations(declared: readonly string[], agents: string[]) {
  const tests = declared.map((each) => {
    const [, agent = "", pattern = ""] = /^([^=]*)=(.+)$/.exec(each) ?? [];
    if (agent === "none" || agents.includes(agent))
      return { agent, matches: pathTest([pattern.replace(/^\.\//, "/")]) };
    throw new CompatError("usage", `--for "${each}" does not name an agent and a path.`, {
      hint: `Write AGENT=PATTERN, as in ${agents[0]}=src/bridge/. AGENT is ${agents.join(", ")} or none.`,
    });
  });
  return (path: string, text: string): string[] | undefined => {
    const inComments = Array.from(text.matchAll(/agent-compat: *for +(\w+)/g), ([, agent = ""]) => agent);
    const all = [...inComments, ...tests.filter(({ matches }) => matches(path)).map(({ agent }) => agent)];
    return all.length > 0 ? all : undefined;
  };
}

const settingsFilesOf = (comparisons: Releases["comparisons"]) =>
  comparisons.flatMap(({ hints: { settingsFiles } }) =>
    [settingsFiles.project ?? [], settingsFiles.local ?? []].flat().map(({ source }) => new RegExp(`(?:${source})$`)),
  );

export async function scanPaths(
  paths: readonly string[],
  { comparisons, named }: Releases,
  options: ScanOptions = {},
): Promise<Scan> {
  const agents = comparisons.map(({ agent }) => agent);
  const declaredFor = declarations(options.declared ?? [], agents);
  const known = knownNames(comparisons);
  const isKnownName = (name: string) => known.has(name);
  const mayBeCommand = new RegExp(`(^|\\s)--?[a-z]|\\b(${agents.join("|")}|e?grep|awk|jq) `);
  const skipped = new Map<SkipReason, Scan["skipped"][number]>();
  const onSkip = (reason: SkipReason, path: string) => {
    const { count = 0, first = pathFromHere(path) } = skipped.get(reason) ?? {};
    skipped.set(reason, { reason, count: count + 1, first });
  };
  const totals = { files: 0, lines: 0 };
  const mentioned = new Set<string>();
  const results = collector();

  const evenIfIgnored = [new RegExp(`(^|/)\\.(${agents.join("|")})$`), ...settingsFilesOf(comparisons)];
  for (const { path, ownPath, language, text } of sourceFiles(paths, { ...options, evenIfIgnored, onSkip })) {
    const root = await parse(text, language);
    if (!root) {
      onSkip("too-complex", path);
      continue;
    }
    if (root.slot === "malformed") onSkip("malformed", path);
    const file = {
      path: pathFromHere(path),
      ownPath,
      language,
      text,
      root,
      agents,
      isKnownName,
      declaredFor: declaredFor(path, text),
    };
    const source = sourceOf(file, mayBeCommand);
    for (const comparison of comparisons) {
      const output = results.outputFor(source, comparison.agent);
      for (const matcher of isDocumentation(source) ? FOR_DOCUMENTATION : MATCHERS) matcher(source, comparison, output);
    }
    for (const agent of source.declaredFor ?? mentionsOf(source)) mentioned.add(agent);
    totals.files++;
    totals.lines += lineAt(source, text.length - 1);
  }
  if (totals.files === 0) {
    const reasons = [...skipped.values()].map(({ reason, count, first }) => `${count} left out as ${reason}: ${first}`);
    throw new CompatError("usage", `No source was read in ${paths.join(", ")}, so nothing was checked.`, {
      cause: reasons.join("\n") || undefined,
      hint: "Name the files themselves, or a link's target. --no-ignore also reads tests and ignored files.",
    });
  }

  const compared = comparisons.filter(({ agent }) => (named.length > 0 ? named.includes(agent) : mentioned.has(agent)));
  return {
    ...results.finish(compared.map(({ agent }) => agent)),
    compared: compared.map(comparedIn),
    ...totals,
    skipped: [...skipped.values()],
    notCovered: NOT_COVERED,
  };
}
