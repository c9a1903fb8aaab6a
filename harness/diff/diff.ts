import valid from "semver/functions/valid.js";
import { CompatError } from "../../recorders/error.js";
import type { ReleaseDiff } from "../../reports/diff/change.js";
import type { Unreadable } from "../corpus/read-each.js";
import { selectFixtures } from "../corpus/select.js";
import { compareReleases } from "./compare.js";
import { loadRelease, type Release, releasesAmong } from "./release.js";

export interface DiffRequest {
  agent: string;
  /** `A..B`, or `B` alone for the recorded release before it. Either may be `latest`. */
  range: string;
  corpus?: string;
  /** Another corpus to take B from. With it, `B` alone means `B..B`. */
  against?: string;
  scenarios?: readonly string[];
}

export async function diffReleases(request: DiffRequest): Promise<{ diff: ReleaseDiff; unreadable: Unreadable[] }> {
  const { agent, range, corpus, against, scenarios } = request;
  const ends = range.split("..").map((end) => (end === "latest" ? end : valid(end)));
  const [from, to] = ends.length === 1 ? [undefined, ends[0]] : ends;
  if (ends.length > 2 || from === null || !to) {
    throw new CompatError("usage", `--${agent} "${range}" is not a range of versions.`, {
      hint: 'Give two exact versions, such as 1.2.3..1.3.0, or one to compare with the release before it. Either may be "latest".',
    });
  }
  async function load(version: string, folder: string | undefined): Promise<Release> {
    const selection = await selectFixtures({ corpus: folder, target: { agent, version }, scenarios });
    return loadRelease({ agent, version: selection.version ?? version, files: selection.files });
  }
  const after = await load(to, against ?? corpus);
  const before = await load(from ?? (against ? after.version : await previous(after, corpus)), corpus);
  return { diff: compareReleases(before, after), unreadable: [...before.unreadable, ...after.unreadable] };
}

async function previous({ agent, version }: Release, corpus?: string): Promise<string> {
  const releases = await releasesAmong((await selectFixtures({ corpus })).files);
  const versions = releases.flatMap((release) => (release.agent === agent ? release.version : []));
  const found = versions[versions.indexOf(version) - 1];
  if (found) return found;
  throw new CompatError("usage", `The corpus has no release of ${agent} before ${version}.`, {
    hint: `Name both ends, as in --${agent} A..B, or record an earlier release.`,
  });
}
