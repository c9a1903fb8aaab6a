// Reads and writes a test's `progress.json`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseOrKeep } from "../../profiles/json.js";
import { AGENTS } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { writeAtomically } from "../../recorders/fixture/atomic.js";
import { readText } from "../../recorders/text.js";
import { problemsIn } from "../../recorders/validate.js";
import type { TestedRange } from "../../reports/test/test.schema.js";
import { type Attempt, WHOLE } from "../releases/bisect/search.js";
import type { CommandResult, Progress } from "./progress.schema.js";

export const PROGRESS_FILE = "progress.json";

/** All that a test puts in its folder. */
export const writtenIn = (folder: string) =>
  [PROGRESS_FILE, "compatibility.md", "compatibility.json", "junit.xml", "recordings", "output"]
    .concat(AGENTS.map(({ id }) => `${id}.svg`))
    .map((name) => join(folder, name));

/** Null if the folder has none. */
export function readProgress(folder: string): Progress | null {
  const file = join(folder, PROGRESS_FILE);
  if (!existsSync(file)) return null;
  const progress = parseOrKeep(readText(file));
  const [problem] = problemsIn("test-progress", progress);
  if (!problem) return progress as Progress;
  throw new CompatError("usage", `${file} was not written by this version of agent-compat test, or is damaged.`, {
    cause: `${problem.path.join(".") || "It"} ${problem.message}.`,
    hint: "Remove it, or give --out another folder.",
  });
}

export const writeProgress = (folder: string, progress: Progress) =>
  writeAtomically(join(folder, PROGRESS_FILE), `${JSON.stringify(progress)}\n`);

/** The subject that fails where the command gives an error, so that the search finds where those begin. */
export const REACHES_AGENT = "reaches the agent";

/** A test's subject, which holds a line break and so is neither of the other two. */
export const subjectOf = ({ group, name }: CommandResult["tests"][number]) => `${group}\n${name}`;

/** A result as the search sees it. */
export function attemptOf(result: CommandResult): Attempt & { result: CommandResult } {
  const reaches = { pass: "pass", fail: "pass", error: "fail", skipped: "skipped" }[result.verdict];
  const subjects = [
    { name: WHOLE, verdict: result.verdict },
    { name: REACHES_AGENT, verdict: reaches },
    ...result.tests.map((test) => ({ name: subjectOf(test), verdict: test.verdict })),
  ];
  const outcomes = subjects.flatMap(({ name, verdict }) =>
    verdict === "pass" || verdict === "fail" ? [[name, verdict] as const] : [],
  );
  return { version: result.version, outcomes: new Map(outcomes), result };
}

/** The results that belong to a range. One made beside another release of the other agent does not. */
export function resultsIn({ agent, releases, beside }: TestedRange, results: readonly CommandResult[]) {
  return results.filter(
    (each) => each.agent === agent && releases.includes(each.version) && isDeepStrictEqual(each.beside, beside),
  );
}
