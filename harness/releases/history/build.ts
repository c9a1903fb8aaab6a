// Builds the history of facts from releases, or from a history and further recordings. Both are decided alike.
import compare from "semver/functions/compare.js";
import { AREAS } from "../../../reports/diff/change.js";
import { groupBy } from "../../../reports/wording.js";
import { isLeftOutOfPackage } from "../../corpus/packaged.js";
import { catalogue } from "../../scenario/catalogue.js";
import { type Fact, type FactIndex, idOf, nameOf, rangesOf } from "../facts/fact.js";
import type { FactsFile, Form, Identity, IndexedRelease, Period, Sample, Span } from "../facts/facts.schema.js";
import { mergeSamples, type ReleaseFacts, type Sighting } from "../facts/release-facts.js";
import { type Decision, hasQuorum, QUORUM } from "./decide.js";
import { decider, type Observed, type Sightings } from "./questions.js";

/** Keeps one of each distinct value. */
function table<T>(): { items: T[]; indexOf(item: T, key?: string): number } {
  const items: T[] = [];
  const places = new Map<string, number>();
  return {
    items,
    indexOf: (item, key = JSON.stringify(item)) =>
      places.get(key) ?? (places.set(key, items.push(item) - 1).get(key) as number),
  };
}

/** The recordings in a row on which one run shows a fact in one form. */
interface Stretch {
  run: string;
  positions: number[];
  sightings: Sighting[];
  form: Form;
}

/**
 * Intermittent sightings break off at nearly every release, so only as many are kept as could change a decision. A run
 * that ever shows the fact steadily keeps all of its own.
 */
function needed(stretches: Stretch[], enough: number): Stretch[] {
  const steady = new Set(stretches.flatMap(({ run, form }) => (form.intermittent ? [] : run)));
  const worth = ({ form, positions }: Stretch) => (form.subagent ? 0 : form.intermittent ? positions.length : 1e6);
  const kept: number[] = [];
  return stretches
    .toSorted((a, b) => worth(b) - worth(a) || (a.run < b.run ? -1 : 1))
    .filter(({ run, positions, form }) => {
      if (!steady.has(run) && positions.every((at) => (kept[at] ?? 0) >= enough)) return false;
      for (const at of positions) kept[at] = (kept[at] ?? 0) + (form.intermittent ? 1 : enough);
      return true;
    });
}

type History = Pick<Fact, "periods" | "ranges" | "spans">;

interface Track {
  identity: Identity;
  sample?: Sample;
  /** Its spans in the base. */
  spans?: Span[];
  /** Indexes into `parts`. */
  parts: number[];
}

export interface HistoryBuilder {
  /** In any order. A run that the history already has on that release is left as it is. */
  add(release: ReleaseFacts): void;
  finish(): FactIndex;
}

export function historyBuilder(agent: string, title: string, base?: FactIndex): HistoryBuilder {
  const runsByVersion = new Map(base?.releases.map(({ version, runs }) => [version, runs]));
  const forms = table<Form>();
  const parts = table<{ version: string; sightings: [string, Sighting][] }>();
  const tracks = new Map<string, Track>();
  for (const { area, what, kind, path, value, name, periods, ranges, spans, ...sample } of base?.facts ?? []) {
    const identity = { area, what, kind, path, value };
    tracks.set(idOf(identity), { identity, sample, spans, parts: [] });
  }

  function add({ version, runs, facts }: ReleaseFacts): void {
    const known = runsByVersion.get(version) ?? {};
    runsByVersion.set(version, { ...Object.fromEntries(runs), ...known });
    for (const [id, { identity, sample, sightings: all }] of facts) {
      const numbered = [...all].flatMap(([run, { form, at }]) =>
        known[run] ? [] : { run, at, form: forms.indexOf(form) },
      );
      if (numbered.length === 0) continue;
      const sightings = numbered.map(({ run, at, form }): [string, Sighting] => [
        run,
        { at, form: forms.items[form] as Form },
      ]);
      const track = tracks.get(id) ?? { identity, parts: [] };
      track.parts.push(parts.indexOf({ version, sightings }, version + JSON.stringify(numbered)));
      tracks.set(id, { ...track, sample: mergeSamples(track.sample, sample) });
    }
  }

  function finish(): FactIndex {
    const releases: IndexedRelease[] = [...runsByVersion]
      .map(([version, runs]) => ({ version, runs }))
      .sort((a, b) => compare(a.version, b.version) || a.version.length - b.version.length);
    const positions = new Map(releases.map(({ version }, at) => [version, at]));
    const versionAt = (position = 0) => releases[position]?.version ?? "";
    const recordingsIn = (some: readonly IndexedRelease[]) =>
      groupBy(
        some.flatMap(({ version, runs }) => Object.keys(runs).map((run) => ({ run, at: positions.get(version) ?? 0 }))),
        ({ run }) => run,
      );
    const [recordings, inBase] = [recordingsIn(releases), recordingsIn(base?.releases ?? [])];
    const runSets = table<string[]>();
    // The first run of a span is its evidence, which should be in the package and in the usual conditions.
    const runOrder = new Map(
      [...recordings].map(([run, [first]]) => {
        const isLeftOut = isLeftOutOfPackage(releases[first?.at ?? 0]?.runs[run]?.fixture ?? "");
        return [run, `${Number(run.endsWith("]"))}${Number(isLeftOut)}${run}`];
      }),
    );
    const byRun = (a: string, b: string) => ((runOrder.get(a) ?? "") < (runOrder.get(b) ?? "") ? -1 : 1);

    function stretchesOf(track: Track): Stretch[] {
      const all: Sightings = new Map();
      const rowOf = (run: string) => all.get(run) ?? (all.set(run, []).get(run) as Sighting[]);
      for (const { first, last, runs, at, firstAt, ...rest } of track.spans ?? []) {
        const [from = 0, to = 0] = [positions.get(first), positions.get(last)];
        const sighting = { form: forms.items[forms.indexOf(rest)] as Form };
        for (const [place, run] of (base?.runSets[runs] ?? []).entries()) {
          const row = rowOf(run);
          for (const each of inBase.get(run) ?? []) if (from <= each.at && each.at <= to) row[each.at] = sighting;
          if (place === 0) Object.assign(row, { [from]: { ...sighting, at: firstAt } }, { [to]: { ...sighting, at } });
        }
      }
      for (const { version, sightings } of track.parts.flatMap((part) => parts.items[part] ?? [])) {
        for (const [run, sighting] of sightings) rowOf(run)[positions.get(version) ?? 0] = sighting;
      }
      const stretches: Stretch[] = [];
      for (const [run, row] of all) {
        let open: Stretch | undefined;
        for (const { at } of recordings.get(run) ?? []) {
          const sighting = row[at];
          if (open?.form !== sighting?.form)
            open = sighting && { run, form: sighting.form, positions: [], sightings: [] };
          if (open && sighting && open.sightings.push(sighting) === 1) stretches.push(open);
          open?.positions.push(at);
        }
      }
      return stretches;
    }

    function summarised(track: Track): { sightings: Sightings; spans: Span[] } {
      const stretches = needed(stretchesOf(track), hasQuorum(track.identity) ? QUORUM : 1).sort(
        (a, b) => (a.positions[0] ?? 0) - (b.positions[0] ?? 0) || byRun(a.run, b.run),
      );
      const sightings: Sightings = new Map();
      for (const { run, positions, sightings: own } of stretches) {
        const row = sightings.get(run) ?? [];
        positions.forEach((at, place) => {
          row[at] = own[place];
        });
        sightings.set(run, row);
      }
      const numbers = new Map(stretches.map(({ form }, place) => [form, place]));
      const alike = groupBy(
        stretches,
        ({ positions, form }) => `${positions[0]} ${positions.at(-1)} ${numbers.get(form)}`,
      );
      const spans = [...alike.values()].map((same) => {
        const { positions, sightings, form } = same[0] as Stretch;
        const [first, last] = [versionAt(positions[0]), versionAt(positions.at(-1))];
        const [at, firstAt] = [sightings.at(-1)?.at, first === last ? undefined : sightings[0]?.at];
        return { first, last, runs: runSets.indexOf(same.map(({ run }) => run)), at, firstAt, ...form };
      });
      return { sightings, spans };
    }

    // Thousands of facts are seen in the same few hundred ways, so each way is worked out once.
    const baseNumbers = new Map(base?.facts.map(({ spans }, place) => [spans, place]));
    const summaries = new Map<string, ReturnType<typeof summarised>>();
    const areas = Object.keys(AREAS);
    const observed = [...tracks]
      .map(([id, track]) => ({
        id,
        track,
        order: `${areas.indexOf(track.identity.area) + 10} ${nameOf(track.identity)}\0${id}`,
      }))
      .sort((a, b) => (a.order < b.order ? -1 : 1))
      .map(({ id, track }) => {
        const key = `${track.spans && baseNumbers.get(track.spans)} ${track.parts} ${hasQuorum(track.identity)}`;
        if (!summaries.has(key)) summaries.set(key, summarised(track));
        return { id, ...track, ...(summaries.get(key) as ReturnType<typeof summarised>) };
      });

    const decisionsOf = decider(
      releases,
      new Map<string, Observed>(observed.map((each) => [each.id, each])),
      declaredCauses(),
    );
    const histories = table<History>();
    const known = new Map<Decision[], number>();
    const facts = observed.map((fact): Fact => {
      const { identity, sample, spans } = fact;
      const decisions = decisionsOf(fact);
      if (!known.has(decisions)) {
        const periods = decisions.map(
          ({ status, first, after, last, runs, where, still }): Period => ({
            status,
            first: versionAt(first),
            after: after === null ? null : versionAt(after),
            last: last === undefined ? undefined : versionAt(last),
            runs: runSets.indexOf(runs.toSorted(byRun)),
            where,
            still,
          }),
        );
        known.set(decisions, histories.indexOf({ periods, ranges: rangesOf(releases, periods), spans }));
      }
      return {
        ...identity,
        ...sample,
        name: nameOf(identity),
        ...(histories.items[known.get(decisions) ?? 0] as History),
      };
    });
    return { agent, title, releases, runSets: runSets.items, wordings: wordings(), facts };
  }
  return { add, finish };
}

/** By a fact's area and name: the scenarios whose notes name it, and so set out to cause it. */
function declaredCauses(): Map<string, string[]> {
  const named = catalogue().flatMap(({ id, guide = [] }) =>
    guide.flatMap(({ facts = [], lists = [] }) => [facts, lists].flat().map((fact) => ({ fact, id }))),
  );
  return new Map([...groupBy(named, ({ fact }) => fact)].map(([fact, all]) => [fact, all.map(({ id }) => id)]));
}

const wordings = (): FactIndex["wordings"] =>
  catalogue().flatMap(({ id: scenario, observations = {}, variants = [] }) =>
    Object.entries(observations).map(([observation, wording]) => ({
      scenario,
      observation,
      variants: variants.map(({ name }) => name),
      ...wording,
    })),
  );

/** The inverse of `indexFrom`. */
export function fileOf({ facts, ...index }: FactIndex): FactsFile {
  const histories = [
    ...new Map(facts.map(({ periods, ranges, spans }) => [periods, { periods, ranges, spans }])).values(),
  ];
  const places = new Map(histories.map(({ periods }, place) => [periods, place]));
  const bare = facts.map(({ name, periods, ranges, spans, ...fact }) => ({
    ...fact,
    history: places.get(periods) ?? 0,
  }));
  return { formatVersion: 2, ...index, histories, facts: bare };
}

/** JSON with a line for each entry of each list, so that git shows what changed. */
export function indexText(file: FactsFile): string {
  const members = Object.entries(file).map(([key, value]) => {
    const lines = Array.isArray(value) && value.map((item) => JSON.stringify(item)).join(",\n");
    return `${JSON.stringify(key)}:${lines === false ? JSON.stringify(value) : `[\n${lines}\n]`}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}
