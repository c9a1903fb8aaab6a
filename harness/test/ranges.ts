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

/** With no registry, the releases that have been recorded or installed stand in for its list. A tag cannot be resolved. */
async function knownIn(agent: AgentRecorder, words: string[]): Promise<string[] | null> {
  const ranges = words.map((word) => parseRange(word));
  if (ranges.some(({ from, to }) => [from, to].some((end) => end && !valid(end)))) return null;
  const { loadFacts } = await import("../releases/history/load.js");
  const recorded = (await loadFacts(agent.id)).releases;
  const installed = listInstalls().filter((each) => each.agent === agent.id);
  const known = [...recorded, ...installed].map(({ version }) => version);
  const within = ranges.flatMap(({ from, to, single }) =>
    single
      ? (to ?? [])
      : known.filter((each) => (!from || compare(each, from) >= 0) && (!to || compare(each, to) <= 0)),
  );
  return within.length > 0 ? [...new Set(within)].sort(compare) : null;
}

async function releasesOf(agent: AgentRecorder, text: string, onProgress: (text: string) => void) {
  const warn = (warning: string) => onProgress(`warning: ${warning}`);
  const words = text.split(",").map((word) => word.trim());
  // Exact versions need no registry, and are not worth asking it about.
  const deprecations = words.every((word) => valid(word)) ? null : deprecatedReleases(agent).catch(() => null);
  const releases = await versionsNamed(agent, words, warn).catch(async (error: unknown) => {
    const known = error instanceof CompatError && error.kind === "environment" && (await knownIn(agent, words));
    if (!known) throw error;
    warn(`The registry gave no list of ${agent.title}'s releases, so ${text} has only those recorded or installed.`);
    return known;
  });
  const deprecated = await deprecations;
  return { releases, deprecated: releases.filter((version) => deprecated?.has(version)) };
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
