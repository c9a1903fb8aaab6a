// Reduces fixtures to facts. It reads what was recorded and replays nothing.
import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { at, listOf, textAt } from "../../../profiles/json.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { FINDINGS } from "../../../recorders/around/finding.js";
import { CompatError } from "../../../recorders/error.js";
import { readVersionFile } from "../../../recorders/fixture/corpus.js";
import { type Fixture, LIMITS } from "../../../recorders/fixture/fixture.js";
import { boundedParser } from "../../../recorders/fixture/json.js";
import { mapStrings } from "../../../recorders/fixture/strings.js";
import { withSlashes } from "../../../recorders/slashes.js";
import { recordsIn } from "../../../recorders/timeline/children.js";
import { rootOf } from "../../corpus/paths.js";
import { type Area, idOf, PREEMPTS, runName } from "./fact.js";
import type { Identity } from "./facts.schema.js";
import { findingFacts } from "./finding-facts.js";
import { type Mask, maskFor, ownWordsMask } from "./masks.js";
import { mergeTypes, recordFacts } from "./record-facts.js";
import { mergeSamples, type Recording, type RunFacts, type Sighted } from "./release-facts.js";
import { schemaFacts } from "./schema-facts.js";
import { checkpointFacts, frameFacts, mergeOnScreen } from "./screen-facts.js";

/** The observations that are lists, of which each item is a fact. */
const LISTS: Record<string, (item: string) => Identity | undefined> = {
  "cli.commands": (kind) => ({ area: "cli", what: "command", kind }),
  "cli.flags": (item) => {
    const [, kind, value] = /^(?:(.+) )?(\S+)$/.exec(item) ?? [];
    return { area: "cli", what: "flag", kind, value };
  },
  "cli.values": (item) => {
    const [, kind, value] = /^(.+) (\S+)$/.exec(item) ?? [];
    return { area: "cli", what: "flag-value", kind, value };
  },
  "cli.unlisted": () => undefined,
  "tool.tools": (value) => ({ area: "tool", what: "tool", value }),
  "tool.features": (value) => ({ area: "tool", what: "feature", value }),
  "tool.features-on": (value) => ({ area: "tool", what: "default-feature", value }),
  "tool.slash-commands": (name) => ({ area: "tool", what: "slash-command", value: name.replace(/^\/?/, "/") }),
  "tool.hook-events": (value) => ({ area: "tool", what: "hook-event", value }),
};

export const nameInCorpus = (file: string): string => withSlashes(relative(rootOf(file), file));

/** The area of an observation, by the first part of its name. Any other is behaviour. */
const OBSERVED_AREAS = new Map<string | undefined, Area>([
  ["moves", "motion"],
  ["start", "setting"],
  ["notify", "hook-effect"],
  ["status-line", "hook-effect"],
  ["terminal", "hook-effect"],
]);

function* behaviourFacts({ fixture, mask }: Recording): Generator<Sighted> {
  for (const [at, event] of fixture.timeline.entries()) {
    if (event.type !== "observation" || !event.stable || event.name === FINDINGS) continue;
    const itemFact = Object.hasOwn(LISTS, event.name) && LISTS[event.name];
    if (itemFact && Array.isArray(event.value)) {
      for (const identity of event.value.flatMap((item) => itemFact(String(item)) ?? []))
        yield { identity, form: {}, at };
    } else {
      const area = OBSERVED_AREAS.get(event.name.split(".")[0]) ?? "behaviour";
      const identity = { area, what: "observation", kind: event.name } as const;
      yield { identity, form: { value: mapStrings(event.value ?? null, mask) }, at };
    }
  }
}

/** An MCP server's tools are the scenario's own. */
const isAgentsOwn = (name: string) => !name.startsWith("mcp__");

function* recordAndAbilityFacts({ records, source, ours }: Recording): Generator<Sighted> {
  for (const record of records) {
    yield* recordFacts(record, source, ours);
    for (const { what, value, intermittent } of source.abilitiesIn(record, records)) {
      if (isAgentsOwn(value)) yield { identity: { area: "tool", what, value }, form: { intermittent }, at: record.at };
    }
  }
}

const turnRequests = ({ timeline }: Fixture) =>
  timeline.flatMap((event, at) =>
    event.type === "model.request" && event.purpose === "turn" && !event.lane && !event.instance
      ? { ...event, at }
      : [],
  );

function* modelFacts({ fixture }: Recording): Generator<Sighted> {
  const requests = turnRequests(fixture);
  const [first] = requests;
  if (!first) return;
  const { model, tools, at } = first;
  if (model) yield { identity: { area: "tool", what: "model", value: model }, form: {}, at };
  for (const value of tools.filter(isAgentsOwn)) {
    yield { identity: { area: "tool", what: "offered-tool", value }, form: {}, at };
    // A tool that a request leaves out may still be loaded on demand.
    yield { identity: { area: "tool", what: "tool", value }, form: { intermittent: true }, at };
  }
  for (const [at, event] of fixture.timeline.entries()) {
    if (event.type !== "model.end" || event.outcome !== "abandoned" || event.instance) continue;
    const index = requests.findIndex(({ request }) => request === event.request);
    const [dropped, next] = [requests[index], requests[index + 1]];
    if (
      dropped?.turnId !== undefined &&
      next?.turnId === dropped.turnId &&
      next.prompts.length > dropped.prompts.length
    ) {
      yield { identity: { area: "behaviour", what: "occurrence", kind: PREEMPTS }, form: {}, at };
    }
  }
}

/** All that makes facts of a recording, each with what the recording must be for its facts to count. */
const EXTRACTORS: [needs: "screen" | "backend" | null, extract: (recording: Recording) => Iterable<Sighted>][] = [
  ["screen", checkpointFacts],
  ["screen", frameFacts],
  ["backend", recordAndAbilityFacts],
  ["backend", modelFacts],
  [null, behaviourFacts],
  [null, findingFacts],
];

/** One sighting for a fact that a run shows more than once. A steady one outranks any that is intermittent. */
function merge(first: Sighted, second: Sighted): Sighted {
  if (first.form.intermittent !== second.form.intermittent) return first.form.intermittent ? second : first;
  if (first.form.subagent !== second.form.subagent) return first.form.subagent ? second : first;
  const { what } = first.identity;
  if (what === "field" && first.form.type !== second.form.type) {
    // The evidence is the record that has the further type.
    const type = mergeTypes(first.form.type, second.form.type);
    return type === first.form.type ? first : { ...second, form: { ...first.form, type } };
  }
  if (what === "observation") return second;
  if (what !== "row" && what !== "title") return first;
  return { ...first, sample: mergeSamples(first.sample, second.sample), form: mergeOnScreen(first.form, second.form) };
}

/** A capture, or the recording of a user's command, has no steps, so no other recording can be compared with it. */
export const isScripted = ({ manifest }: Fixture): boolean => "steps" in manifest.scenario;

function recordingOf(fixture: Fixture): Recording & { has: { screen: boolean; backend: boolean } } {
  const { manifest, timeline } = fixture;
  const { agent, scenario } = manifest;
  const source = agentRecorder(agent.id).recordSource;
  const [varying, remarks] = [maskFor(fixture), source.machineRemarks?.(timeline)];
  const mask: Mask = remarks ? (text) => varying(text.replace(remarks, "")) : varying;
  const { steps } = scenario as { steps?: unknown };
  const has = {
    // A test of the terminal may put a program of its own in the agent's place.
    screen: !listOf(steps).some((step) => at(step, "respawn", "argv") !== undefined),
    // What another release writes as the backend is not this release's.
    backend: !timeline.some((event) => event.type === "process" && (event.version ?? agent.version) !== agent.version),
  };
  return { fixture, source, records: recordsIn(timeline, source), mask, ours: ownWordsMask(fixture, mask), has };
}

/** Every sighting in a fixture, unmerged. It calls nothing of Node's, so the site uses it too. */
export function* sightingsIn(fixture: Fixture, recording = recordingOf(fixture)): Generator<Sighted> {
  for (const [needs, extract] of EXTRACTORS) if (needs === null || recording.has[needs]) yield* extract(recording);
}

export function runFacts(fixture: Fixture, path: string): RunFacts {
  const { manifest, timeline } = fixture;
  const { scenario, variant, terminal, platform, look } = manifest;
  const recording = recordingOf(fixture);
  const name = runName({ scenario: scenario.id, variant, terminal: terminal?.id, platform });
  const facts = new Map<string, Sighted>();
  for (const sighted of sightingsIn(fixture, recording)) {
    const id = idOf(sighted.identity);
    const known = facts.get(id);
    facts.set(id, known ? merge(known, sighted) : sighted);
  }
  for (const { identity, sample } of facts.values()) {
    if (sample?.checkpoint !== undefined) sample.scenario = name;
    if (sample?.example === identity.value) delete sample?.example;
  }
  const modeField = recording.source.permissionModeField;
  const modes = modeField ? recording.records.flatMap(({ body }) => textAt(body, modeField) ?? []) : [];
  return {
    name,
    run: {
      fixture: nameInCorpus(path),
      terminal: terminal ? `${terminal.id} ${terminal.version}` : undefined,
      platform,
      look: look === "quiet" ? undefined : look,
      model: turnRequests(fixture)[0]?.model || undefined,
      permissionMode: [...new Set(modes)].sort().join(", ") || undefined,
      stopped: timeline.some((event) => event.type === "step" && event.phase === "failed") || undefined,
      otherBackend: !recording.has.backend || undefined,
    },
    facts,
  };
}

/** The generated schemas that are stored beside a release's fixtures. The first corpus that has one gives it. */
export function schemaFiles(files: readonly string[], agent: string, version: string) {
  const found = [...new Set(files.map(rootOf))].flatMap((corpus) => {
    const folder = join(corpus, agent, version);
    return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((file) => {
      const name = /^(\w[\w.-]*\.schema\.json)\.gz$/.exec(file)?.[1];
      return name ? { corpus, name, path: join(folder, file) } : [];
    });
  });
  return found.filter((each) => found.find(({ name }) => name === each.name) === each);
}

export async function schemaRuns(files: readonly string[], agent: string, version: string): Promise<RunFacts[]> {
  const runs: RunFacts[] = [];
  for (const { corpus, name, path } of schemaFiles(files, agent, version)) {
    const content = await readVersionFile(corpus, agent, version, name);
    if (!content) continue;
    try {
      const facts = schemaFacts(boundedParser(LIMITS.eventBytes)(Buffer.from(content), "It"));
      runs.push({ name, run: { fixture: `${agent}/${version}/${name}.gz` }, facts });
    } catch (cause) {
      throw new CompatError("check", `${path} does not hold a JSON Schema.`, {
        cause,
        hint: "Restore the file from its source, or record that release again.",
      });
    }
  }
  return runs;
}
