import compare from "semver/functions/compare.js";
import { recordedVersions } from "../../../profiles/agents.js";
import type { AgentRecorder } from "../../../recorders/agent.js";
import { CompatError } from "../../../recorders/error.js";
import { listRange, resolveVersion } from "../../../recorders/install/releases.js";
import { parseRange } from "../range.js";

type OnWarning = (text: string) => void;

/** The published releases in `A..B`, both ends included, oldest first. An end left out is open. */
export async function releasesIn(agent: AgentRecorder, range: string, onWarning?: OnWarning): Promise<string[]> {
  const { single, ...ends } = parseRange(range);
  if (!single) return listRange(agent, ends, onWarning);
  throw new CompatError("usage", `"${range}" is not a range.`, { hint: "Write it as 1.2.3..1.2.9, or 1.2.3..latest." });
}

/** Resolves versions, ranges, npm tags and `recorded` to exact versions, oldest first. */
export async function versionsNamed(agent: AgentRecorder, words: string[], onWarning?: OnWarning): Promise<string[]> {
  const versions = new Set<string>();
  for (const word of words.flatMap((each) => each.split(",")).map((each) => each.trim())) {
    const named =
      word === "recorded"
        ? recordedVersions(agent.id)
        : word.includes("..")
          ? await releasesIn(agent, word, onWarning)
          : [await resolveVersion(agent, word)];
    for (const version of named) versions.add(version);
  }
  return [...versions].sort(compare);
}
