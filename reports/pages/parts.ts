// What the pages and the feed say in the same way.
import { type Change, ofGrade, type Phrase, phrase } from "../diff/change.js";
import { blocks, text } from "../markdown-syntax.js";
import { isFailure } from "../wording.js";
import type { ReleaseInContext, ReleaseNote } from "./note.js";

/** From the folder of the index, or with no agent from that of the release's own page. */
export const pathOf = (version: string, agent?: string): string =>
  `${agent ? `${agent}/` : ""}${encodeURIComponent(version)}.md`;

export const releaseLink = (version: string, agent?: string): string => `[${text(version)}](${pathOf(version, agent)})`;

export const folded = (summary: string, body: string | null): string | null =>
  body ? blocks(`<details>\n<summary>${summary}</summary>`, body, "</details>") : null;

export const breakingIn = ({ diff }: ReleaseNote): Change[] => ofGrade(diff?.changes ?? [], "breaking");

/** Its own breaking changes, and then those that are first seen on it but may be older. */
export const newsIn = (note: ReleaseNote): Change[] => [
  ...breakingIn(note),
  ...ofGrade(note.diff?.possible ?? [], "breaking"),
];

export function gapRemark({ afterGap, diff }: ReleaseInContext): Phrase {
  if (!afterGap || !diff) return [];
  return phrase`The version numbers leave room for releases after ${diff.from} that were not recorded, so a change may have come with one of those.`;
}

/** How many of its runs did not reach their end, if that is most of them. */
export function brokenRuns({ results }: ReleaseNote): string | null {
  const runs = results.filter(({ evidence }) => evidence !== "synthetic");
  const stopped = runs.filter(
    (run) =>
      isFailure(run) &&
      (run.verdict === "error" ||
        run.checks.some(({ id, verdict }) => id === "scenario.completed" && verdict === "fail")),
  );
  return stopped.length > runs.length / 2 ? `${stopped.length} of ${runs.length}` : null;
}
