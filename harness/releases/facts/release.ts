import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { agentRecorder } from "../../../recorders/agents.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import type { TerminalFinding } from "../../../reports/diff/change.js";
import { oneLine } from "../../../reports/printable.js";
import type { Result } from "../../../reports/result.schema.js";
import { groups, isFailure, scenarioOf } from "../../../reports/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { readEach, type Unreadable } from "../../corpus/read-each.js";
import { identify } from "../../corpus/select.js";
import { readSources } from "../../judge/checks/readings.js";
import { guarded } from "../../judge/replay/guard.js";
import { replayFixture } from "../../judge/replay/replay.js";
import { idOf } from "../facts/fact.js";
import { maskFor } from "../facts/masks.js";
import { type ReleaseFacts, releaseFacts } from "../facts/release-facts.js";
import { isScripted, nameInCorpus, runFacts, schemaRuns } from "../facts/run-facts.js";
import { maskedScreens } from "../facts/screen-facts.js";
import { framesOf, type RunFrame } from "./frames.js";
import { compareTerminals, type DrawnRun, type ReplayedRun } from "./terminals.js";

export interface ReleaseFiles {
  agent: string;
  version: string;
  files: string[];
}

/** All that a corpus holds of one version. */
export interface Release {
  agent: string;
  title: string;
  version: string;
  runs: ReplayedRun[];
  facts: ReleaseFacts;
  /** By the fixture's path in the corpus. */
  frames: [string, RunFrame[]][];
  terminals: TerminalFinding[];
  unreadable: Unreadable[];
}

/** Fixtures by release: each agent's together, oldest first. Those that cannot say what they hold come last. */
export async function releasesAmong(files: readonly string[]): Promise<ReleaseFiles[]> {
  const placed = [];
  for (const file of files) placed.push((await identify(file)) ?? { file, agent: "~", version: "" });
  const order = (version: string) => valid(version) ?? "0.0.0";
  return groups(placed, ({ agent, version }) => `${agent} ${version}`)
    .map(([{ agent, version }, alike]) => ({ agent, version, files: alike.map(({ file }) => file) }))
    .sort((a, b) => (a.agent === b.agent ? compare(order(a.version), order(b.version)) : a.agent < b.agent ? -1 : 1));
}

const REASON_LIMIT = 200;

function examine(fixture: Fixture, path: string): DrawnRun {
  const { manifest, timeline } = fixture;
  const subject = subjectFor(manifest.agent.id, manifest.agent.version);
  const results = replayFixture(fixture, path, subject);
  const own = results[0] as Result;
  const records = timeline.filter((event) => event.type === "transcript");
  const conversations = readSources(subject.profile, records, records.length).get("transcript") ?? [];
  const facts = runFacts(fixture, path);
  for (const result of results) {
    const identity = { area: "verdict", what: "verdict", kind: scenarioOf(result) } as const;
    const reason = isFailure(result) ? oneLine(result.reason ?? "", REASON_LIMIT) : undefined;
    facts.facts.set(idOf(identity), { identity, form: { value: result.verdict, reason } });
  }
  return {
    scenario: scenarioOf(own),
    own,
    results,
    marker: manifest.variables.marker ?? null,
    turnIds: conversations.flatMap(({ turns }) => turns.map((turn) => turn.id)),
    recordedAt: manifest.recordedAt,
    facts,
    screens: maskedScreens(fixture, maskFor(fixture)),
  };
}

export async function loadRelease({ agent, version, files }: ReleaseFiles): Promise<Release> {
  const frames: Release["frames"] = [];
  const { values, unreadable } = await readEach(files, async (file) => {
    const fixture = await readFixture(file);
    if (!isScripted(fixture)) return [];
    const run = guarded(file, () => examine(fixture, file));
    if (fixture.manifest.terminal) frames.push([nameInCorpus(file), framesOf(fixture)]);
    return [run];
  });
  const runs = values.flat();
  return {
    agent,
    title: runs.length > 0 ? agentRecorder(agent).title : agent,
    version,
    runs: runs.map(({ facts, screens, ...replayed }) => replayed),
    facts: releaseFacts(version, [...runs.map(({ facts }) => facts), ...(await schemaRuns(files, agent, version))]),
    frames,
    terminals: compareTerminals(runs),
    unreadable,
  };
}
