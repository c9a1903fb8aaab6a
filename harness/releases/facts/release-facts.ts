// The facts of one release, run by run. The history is built from these.
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import type { AgentRecord, RecordSource } from "../../../recorders/timeline/shapes.js";
import type { Form, Identity, Run, Sample } from "./facts.schema.js";
import type { Mask } from "./masks.js";

/** What an extractor is given. */
export interface Recording {
  fixture: Fixture;
  source: RecordSource;
  records: AgentRecord[];
  /** Masks what varies from run to run. */
  mask: Mask;
  /** Masks the scenario's own words, in a text that `mask` has been applied to. */
  ours: Mask;
}

export interface Sighting {
  form: Form;
  at?: number;
}

/** One fact in one recording. */
export interface Sighted extends Sighting {
  identity: Identity;
  sample?: Sample;
}

export interface RunFacts {
  /** From `runName`, or the name of a schema file. */
  name: string;
  run: Run;
  facts: Map<string, Sighted>;
}

export interface ReleaseFact {
  identity: Identity;
  sample?: Sample;
  /** By run. */
  sightings: Map<string, Sighting>;
}

export interface ReleaseFacts {
  version: string;
  runs: Map<string, Run>;
  facts: Map<string, ReleaseFact>;
}

/** Where a run was recorded more than once, the first that ended is used, in the oldest version of its terminal. */
const orderOf = ({ name, run }: RunFacts) => `${name}\0${run.stopped ? 1 : 0} ${run.terminal} ${run.fixture}`;

/** What a second recording of the same run lacks is intermittent. */
export function releaseFacts(version: string, recordings: readonly RunFacts[]): ReleaseFacts {
  const release: ReleaseFacts = { version, runs: new Map(), facts: new Map() };
  for (const { name, run, facts } of recordings.toSorted((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1))) {
    if (release.runs.has(name)) continue;
    release.runs.set(name, run);
    const repeats = recordings.filter((each) => each.name === name && !each.run.stopped);
    for (const [id, { identity, sample, form, at }] of facts) {
      const fact: ReleaseFact = release.facts.get(id) ?? { identity, sightings: new Map() };
      const steady = repeats.every((other) => other.facts.has(id));
      fact.sightings.set(name, { form: steady ? form : { ...form, intermittent: true }, at });
      fact.sample = mergeSamples(fact.sample, sample);
      release.facts.set(id, fact);
    }
  }
  return release;
}

/** Keeps the first example, or the first from a checkpoint. */
export function mergeSamples(first: Sample | undefined, second: Sample | undefined): Sample | undefined {
  if (!first || !second) return first ?? second;
  const kept = first.checkpoint === undefined && second.checkpoint !== undefined ? second : first;
  const states = [...new Set([...(first.states ?? []), ...(second.states ?? [])])].sort();
  return states.length > 0 ? { ...kept, states } : kept;
}
