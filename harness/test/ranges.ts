// Which releases a test goes through.
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import type { AgentRecorder } from "../../recorders/agent.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { listInstalls } from "../../recorders/install/cache.js";
import { deprecatedReleases } from "../../recorders/install/releases.js";
import type { TestedRange } from "../../reports/test/test.schema.js";
import { shardOf } from "../releases/matrix/cells.js";
import { versionsNamed } from "../releases/matrix/versions.js";
import { parseRange } from "../releases/range.js";
import type { TestOptions } from "./contract.js";

/** The releases that have been recorded or installed, and the exact ends. Null for a tag or an open end, which need the registry. */
async function knownIn(agent: AgentRecorder, words: string[]): Promise<string[] | null> {
  const ranges = words.map((word) => parseRange(word));
  if (ranges.some(({ from, to }) => !valid(to) || (from && !valid(from)))) return null;
  const { loadFacts } = await import("../releases/history/load.js");
  const recorded = (await loadFacts(agent.id)).releases;
  const installed = listInstalls().filter((each) => each.agent === agent.id);
  const known = [...recorded, ...installed].map(({ version }) => version);
  const within = ranges.flatMap(({ from, to = "", single }) => [
    ...(single ? [] : known.filter((each) => (!from || compare(each, from) > 0) && compare(each, to) < 0)),
    ...(from ? [from, to] : [to]),
  ]);
  return [...new Set(within)].sort(compare);
}

async function listed(agent: AgentRecorder, words: string[], warn?: (text: string) => void) {
  try {
    return { releases: await versionsNamed(agent, words, warn), listedOffline: false };
  } catch (error) {
    const known = error instanceof CompatError && error.kind === "environment" && (await knownIn(agent, words));
    if (!known) throw error;
    warn?.(`The registry gave no list of ${agent.title}'s releases, so only those recorded or installed are known.`);
    return { releases: known, listedOffline: true };
  }
}

/** The releases that lie among these and are not one of them. A boundary across one of those is not exact. */
export async function gapsIn(agent: AgentRecorder, releases: string[]) {
  const { releases: all, listedOffline } = await listed(agent, [`${releases[0]}..${releases.at(-1)}`]);
  return { leftOut: all.filter((version) => !releases.includes(version)), listedOffline };
}

async function releasesOf(agent: AgentRecorder, text: string, onProgress: (text: string) => void) {
  const words = text.split(",").map((word) => word.trim());
  // Exact versions need no registry, and are not worth asking it about.
  const deprecations = words.every((word) => valid(word)) ? null : deprecatedReleases(agent).catch(() => null);
  const { releases, listedOffline } = await listed(agent, words, (warning) => onProgress(`warning: ${warning}`));
  const isOneRange = releases.length === 1 || (words.length === 1 && text.includes(".."));
  const gaps = isOneRange ? { leftOut: [], listedOffline } : await gapsIn(agent, releases);
  const deprecated = await deprecations;
  return { releases, ...gaps, deprecated: releases.filter((version) => deprecated?.has(version)) };
}

/** While one agent varies, each other stays at the oldest release of its own range. */
export async function rangesOf({ releases, onProgress = () => {} }: Pick<TestOptions, "releases" | "onProgress">) {
  const named = await Promise.all(
    Object.entries(releases).map(async ([id, text]) => {
      const agent = agentRecorder(id);
      return { agent: id, title: agent.title, ...(await releasesOf(agent, String(text), onProgress)) };
    }),
  );
  return named.map((range): TestedRange => {
    const others = named.filter((other) => other !== range);
    return { ...range, beside: Object.fromEntries(others.map((other) => [other.agent, other.releases[0] ?? ""])) };
  });
}

/** Each range, cut down to the releases that fall to this shard. Shards are consecutive slices of all ranges in a row. */
export function rangesInShard(ranges: TestedRange[], shard: TestOptions["shard"] | null): TestedRange[] {
  if (!shard) return ranges;
  const all = ranges.flatMap(({ agent, releases }) => releases.map((version) => ({ agent, version })));
  const own = shardOf(all, shard);
  return ranges
    .map((range) => ({
      ...range,
      releases: own.flatMap(({ agent, version }) => (agent === range.agent ? version : [])),
    }))
    .filter(({ releases }) => releases.length > 0);
}
