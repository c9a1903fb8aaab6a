// The releases that a scan compares: what the history says changed between them, and their frames.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { packagePath } from "../../../recorders/package-path.js";
import type { SourceHints } from "../../../recorders/source-hints.js";
import type { Break, Compared } from "../../../reports/scan/scan.schema.js";
import { follows } from "../../../reports/wording.js";
import { evidenceOf, type Fact, type FactIndex, positionOf, showCommand, statusOn } from "../facts/fact.js";
import { type FramesFile, framesOf, type RunFrame, withRuns } from "../facts/frames.js";
import { type LoadOptions, loadFacts } from "../history/load.js";
import { type FactChange, netChanges } from "../history/net.js";
import { replacementOf } from "../history/replacement.js";
import { parseRange, recordedRange } from "../range.js";
import { remembered } from "./source/tree.js";

export const NOT_COVERED = [
  "Behaviour, timing and logic that is not a literal, which `test` checks.",
  "What no recording shows, such as logged-in screens or text that went before the oldest release.",
];

export interface Comparison {
  agent: string;
  index: FactIndex;
  hints: SourceHints;
  from: string;
  to: string;
  changes: FactChange[];
  frames(): FramesFile;
}

export interface Releases {
  /** Every agent that has recordings, since code for one must not be judged by the facts of another. */
  comparisons: Comparison[];
  /** The agents that the user asked about. Empty if none was named. */
  named: string[];
}

/** One release alone asks what is broken on it, however long ago that broke. */
export function within(base: Omit<Comparison, "from" | "to" | "changes">, range = ".."): Comparison {
  const [from, to] = recordedRange(base.index, parseRange(range, `--${base.agent}`).single ? `..${range}` : range);
  if (from === to) {
    throw new CompatError("usage", `--${base.agent} "${range}" has no earlier release to compare with.`, {
      hint: "Give a range of two recorded releases or more.",
    });
  }
  // What came and went inside the range is no net change, but code may have been written for it.
  const { index } = base;
  const later = index.facts.filter(
    ({ periods }) => periods.length > 1 && positionOf(index, periods[0]?.first) > positionOf(index, from),
  );
  const passing = [...new Set(later.map(({ periods }) => periods[0]?.first as string))].flatMap((first) =>
    netChanges({ ...index, facts: later.filter(({ periods }) => periods[0]?.first === first) }, first, to),
  );
  return {
    ...base,
    from,
    to,
    changes: [...netChanges(index, from, to).filter(({ further }) => !further), ...passing.filter(isLoss)],
  };
}

export const isLoss = ({ type }: FactChange): boolean => type === "gone" || type === "partly-gone";

/** The published frames, with those of any recordings that they lack or that the user has made again. */
async function loadFrames(index: FactIndex, { corpus, recordings }: LoadOptions): Promise<() => FramesFile> {
  const path = packagePath("docs/compatibility", index.agent, "frames.json");
  const published = existsSync(path) ? readFileSync(path, "utf8") : undefined;
  const [bundled, given] = [packagePath("fixtures"), recordings ?? corpus ?? "fixtures"];
  const own = existsSync(given) && realpathSync(given) !== realpathSync(bundled) ? given : undefined;
  const listed = new Set(Array.from(published?.matchAll(/^"(.+\.tar\.gz)":/gm) ?? [], ([, fixture]) => fixture));
  const added: [string, RunFrame[]][] = [];
  for (const { fixture, terminal } of index.releases.flatMap(({ runs }) => Object.values(runs))) {
    const folders = terminal ? [own, listed.has(fixture) ? undefined : bundled] : [];
    const file = folders.flatMap((folder) => (folder ? join(folder, fixture) : [])).find(existsSync);
    if (!file) continue;
    const { readFixture } = await import("../../../recorders/fixture/read.js");
    added.push([fixture, framesOf(await readFixture(file, { schemas: false }))]);
  }
  let frames: FramesFile | undefined;
  return () => {
    const base = frames ?? (published && JSON.parse(published));
    frames ??= base && added.length === 0 ? base : withRuns(added, base);
    return frames as FramesFile;
  };
}

/** `ranges` is by agent, as the user typed them. A damaged fixture is an error, since it may hide a break. */
export async function loadReleases(ranges: Record<string, string>, options: LoadOptions = {}): Promise<Releases> {
  const comparisons: Comparison[] = [];
  const onUnreadable: LoadOptions["onUnreadable"] = ({ reason }) => {
    const hint = "Record it again or remove it. A scan without it could miss a break.";
    throw new CompatError("usage", "A recording could not be read, so nothing was checked.", { cause: reason, hint });
  };
  for (const { id: agent, sourceHints: hints } of AGENTS) {
    const index = await loadFacts(agent, { ...options, onUnreadable });
    if (index.releases.length < 2 && !(agent in ranges)) continue;
    comparisons.push(within({ agent, index, hints, frames: await loadFrames(index, options) }, ranges[agent]));
  }
  if (comparisons.length === 0) {
    throw new CompatError("usage", "The corpus holds no two releases of an agent to compare.", {
      hint: "Leave out --corpus to use the bundled one.",
    });
  }
  return { comparisons, named: Object.keys(ranges) };
}

export const comparedIn = ({ index: { agent, title }, from, to }: Comparison): Compared => ({ agent, title, from, to });

/** `unobserved`: the last release's recordings neither show it nor rule it out. */
export const holds = ({ index, to }: Comparison, fact: Fact): boolean => statusOn(index, fact, to) === "seen";

export const replacementFor = remembered((change: FactChange, { index }: Comparison) =>
  isLoss(change) ? replacementOf(index, change.fact, change.first) : undefined,
);

/** Who and when, for a change between two releases. */
export const boundsOf = ({ agent }: Comparison, lastSeen: string, goneIn: string) => ({
  agent,
  lastSeen,
  goneIn,
  exact: follows(lastSeen, goneIn),
});

export const breakOf = remembered((change: FactChange, comparison: Comparison): Break => {
  const { fact, type, aspect, before, after, since, first, where, still } = change;
  const evidence = evidenceOf(comparison.index, fact, type === "new" ? first : since);
  const show = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value ?? null));
  const form = aspect && `${show(after?.[aspect])} (before: ${show(before?.[aspect])})`;
  const now = [
    replacementFor(change, comparison)?.name,
    form,
    where && `gone ${where}`,
    still && `still there ${still}`,
  ];
  return {
    ...boundsOf(comparison, since, first),
    area: fact.area,
    fact: fact.name,
    change: isLoss(change) ? "gone" : "changed",
    now: now.filter(Boolean).join("; ") || null,
    evidence: evidence && { ...evidence, command: showCommand(evidence) },
  };
});
