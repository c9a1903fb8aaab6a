// The one reader of a range of releases, as every command takes it.
import lte from "semver/functions/lte.js";
import valid from "semver/functions/valid.js";
import { CompatError } from "../../recorders/error.js";
import { isTag } from "../../recorders/install/tag.js";

export interface VersionRange {
  /** An exact version, or an npm tag such as `latest`. Absent where the end is open. */
  from?: string;
  to?: string;
  /** One release was given, with no `..`. It is `to`. */
  single: boolean;
}

const FORMS = 'Write A..B, A.., ..B or B, with all three numbers of each, as in 1.2.3..1.4.0. An end may be "latest".';

/** Reads `A..B`, `A..`, `..B` or `B`. `subject` is what an error calls it, such as `--codex`. */
export function parseRange(text: string, subject = "The range"): VersionRange {
  const parts = text.split("..").map((part) => part.trim());
  const ends = parts.map((part) => (part === "" ? undefined : isTag(part) ? part : valid(part)));
  const [from, to] = ends.length === 1 ? [undefined, ends[0]] : ends;
  if (ends.length > 2 || from === null || to === null || text.trim() === "") {
    throw new CompatError("usage", `${subject} "${text}" is not a range of versions.`, { hint: FORMS });
  }
  if (from && to && valid(from) && valid(to) && !lte(from, to)) {
    throw new CompatError("usage", `${subject} "${text}" runs backwards.`, { hint: `Write ${to}..${from}.` });
  }
  return { from, to, single: ends.length === 1 };
}

/**
 * The two recorded releases that a range compares. `B` alone is compared with the release before it. Where `A` is not
 * recorded, the recorded release before it is used, or else the oldest.
 */
export function recordedRange(
  { agent, title, releases }: { agent: string; title: string; releases: readonly { version: string }[] },
  text: string,
): [from: string, to: string] {
  const versions = releases.map(({ version }) => version);
  const refuse = (problem: string, hint: string) =>
    new CompatError("usage", `--${agent} "${text}" ${problem}.`, { hint });
  const range = parseRange(text, `--${agent}`);
  const [first, last] = [range.from, range.to ?? "latest"].map((end) => (end === "latest" ? versions.at(-1) : end));
  if ([first, last].some((end) => end && !valid(end))) {
    throw refuse("is not a range of versions", `This command works offline, where tags are not known. ${FORMS}`);
  }
  if (last === undefined || !versions.includes(last)) {
    const known = versions.length > 0 ? ` The recorded releases run from ${versions[0]} to ${versions.at(-1)}.` : "";
    throw refuse(
      `ends on a release of ${title} that is not recorded`,
      `Run "agent-compat record --${agent} ${last ?? "latest"}".${known}`,
    );
  }
  if (first && !lte(first, last))
    throw refuse("runs backwards", `It starts after ${last}. Put the older release first.`);
  const from = range.single
    ? versions[versions.indexOf(last) - 1]
    : (versions.findLast((each) => first && lte(each, first)) ?? versions[0]);
  // A release compared with itself would pass for a range in which nothing changed.
  if (from === undefined || (from === last && first !== last)) {
    throw refuse("has no earlier release to compare with", "Record an earlier release.");
  }
  return [from, last];
}
