// Compares two sets of recordings by themselves, with no other release to go by.
import type { ReleaseDiff } from "../../../reports/diff/change.js";
import type { Release } from "../facts/release.js";
import { historyBuilder } from "../history/build.js";
import { diffOf } from "./compare.js";

/** The two may be of one version. */
export function compareReleases(before: Release, after: Release): ReleaseDiff {
  const to = before.version === after.version ? `${after.version}+again` : after.version;
  const builder = historyBuilder(after.agent, after.title);
  builder.add(before.facts);
  builder.add({ ...after.facts, version: to });
  const diff = diffOf(builder.finish(), before.version, to);
  return { ...diff, to: after.version, changes: diff.changes.map((change) => ({ ...change, first: after.version })) };
}
