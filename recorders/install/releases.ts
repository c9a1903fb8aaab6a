// Which releases the npm registry has, and what its tags name. A vendor may move a tag back to withdraw a release.
import compare from "semver/functions/compare.js";
import prerelease from "semver/functions/prerelease.js";
import valid from "semver/functions/valid.js";
import type { AgentRecorder } from "../agent.js";
import { CompatError } from "../error.js";
import { listInstalls } from "./cache.js";
import { npmView, npmViewEach } from "./npm.js";
import { isTag } from "./tag.js";

interface Published {
  /** Oldest first. */
  versions: string[];
  /** The versions that are no prerelease. */
  releases: string[];
  tags: Map<string, string>;
}

/** The exact version that a user means. Only a tag needs the registry; `install` finds out whether a version exists. */
export async function resolveVersion(agent: AgentRecorder, requested: string): Promise<string> {
  if (!isTag(requested)) return exactVersion(agent, requested);
  const { tags } = await published(agent).catch((error) => {
    const cached = listInstalls().flatMap((each) => (each.agent === agent.id ? [each.version] : []));
    if (!(error instanceof CompatError) || cached.length === 0) throw error;
    const hint = `${error.hint} Cached: ${cached.sort(compare).join(", ")}.`;
    throw new CompatError(error.kind, error.message, { cause: error.cause, hint });
  });
  return taggedVersion(agent, requested, tags);
}

function exactVersion(agent: AgentRecorder, requested: string): string {
  const version = valid(requested);
  if (version) return version;
  throw new CompatError("usage", `"${requested}" is not a version of ${agent.title}.`, {
    hint: "Give an exact version with three parts, such as 1.2.3, or an npm tag, such as `latest`.",
  });
}

function taggedVersion(agent: AgentRecorder, tag: string, tags: Published["tags"]): string {
  const version = tags.get(tag);
  if (version) return version;
  const known = [...tags].map(([name, tagged]) => `${name} (${tagged})`).join(", ");
  throw new CompatError("usage", `${agent.title} has no npm tag "${tag}".`, {
    hint: `Give an exact version${known ? `, or one of its tags: ${known}` : ""}.`,
  });
}

/** Stable releases, oldest first. */
export async function listReleases(agent: AgentRecorder): Promise<string[]> {
  return (await published(agent)).releases;
}

/**
 * The releases between the ends that `parseRange` gives, both included, oldest first. An end that is left out is open.
 * A prerelease is included only as an end.
 *
 * Tags move, so a range that names one is never refused for running backwards. If `latest` is moved back to 1.2.2,
 * `1.2.3..latest` is 1.2.3 alone. Two tags give the releases between them, whichever is ahead.
 */
export async function listRange(
  agent: AgentRecorder,
  ends: { from?: string | null; to?: string | null },
  onWarning: (text: string) => void = () => {},
): Promise<string[]> {
  const typed = [ends.from ?? "", ends.to ?? ""];
  const range = typed.join("..");
  const [fixedFrom, fixedTo] = typed.map((end) => valid(end));
  const { releases, tags, versions } = await published(agent);
  let [from, to] = typed.map((end) => (isTag(end) ? taggedVersion(agent, end, tags) : valid(end)));
  if (from && to && compare(from, to) > 0) {
    const fixed = fixedFrom ?? fixedTo;
    const taken = fixed ? `${fixed} alone` : `${to}..${from}`;
    onWarning(`For ${agent.title}, ${range} is now ${from}..${to}, which runs backwards. It is taken as ${taken}.`);
    [from, to] = [fixed ?? to, fixed ?? from];
  }
  const found = versions
    .filter((each) => !prerelease(each) || each === from || each === to)
    .filter((each) => (!from || compare(each, from) >= 0) && (!to || compare(each, to) <= 0));
  if (found.length > 0) return found;
  throw new CompatError("usage", `${agent.title} has no release in ${range}.`, {
    hint: `Its releases run from ${releases[0]} to ${releases.at(-1)}.`,
  });
}

/** The vendor's message for each release that it has deprecated, by version. */
export async function deprecatedReleases(agent: AgentRecorder): Promise<Map<string, string>> {
  // For `*`, npm gives only the latest release.
  const entries = await npmViewEach(`${agent.package.name}@>=0.0.0`, ["version", "deprecated"]);
  return new Map(entries.flatMap(({ version, deprecated }) => (deprecated ? [[`${version}`, `${deprecated}`]] : [])));
}

async function published(agent: AgentRecorder): Promise<Published> {
  const entry = await npmView(agent.package.name, ["versions", "dist-tags"]);
  if (!entry) {
    throw new CompatError("environment", `The npm registry has no package ${agent.package.name}.`, {
      hint: "If you use a mirror, check that it carries this package.",
    });
  }
  const versions = [entry.versions]
    .flat()
    .flatMap((version) => valid(String(version)) ?? [])
    .sort(compare);
  const releases = versions.filter((version) => !prerelease(version));
  // Some mirrors serve no tags.
  const named = Object.entries({ latest: releases.at(-1), ...(entry["dist-tags"] as object | undefined) });
  const tags = new Map(named.flatMap(([tag, version]) => (valid(version) ? [[tag, String(version)]] : [])));
  return { versions, releases, tags };
}

/** Says why the registry has no package for this version on this platform. */
export async function whyMissing(agent: AgentRecorder, version: string, platform: string): Promise<CompatError> {
  const releases = await listReleases(agent);
  if (releases.includes(version)) return noBuild(agent, version, platform);
  const earlier = releases.filter((release) => compare(release, version) < 0).length;
  const near = releases.slice(Math.max(0, earlier - 3), earlier + 3);
  return new CompatError("usage", `${agent.title} has no release ${version}.`, {
    hint: `The nearest releases are ${near.join(", ")}. You can also ask for \`latest\`.`,
  });
}

/** A fault of the release itself, which no other machine of that platform would get past. */
export class NoBuild extends CompatError {}

export function noBuild(agent: AgentRecorder, version: string, platform: string): CompatError {
  return new NoBuild("environment", `${agent.title} ${version} has no native package for ${platform} on npm.`, {
    hint: "Choose another release, or give `record` a build that you have with --binary PATH.",
  });
}
