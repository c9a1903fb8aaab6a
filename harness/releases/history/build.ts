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
import { decider, type Observed } from "./questions.js";
import { type Recordings, type Sightings, sightingsOf, stretchesOf } from "./spans.js";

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
      const numbered = [...all]
        .filter(([run]) => !known[run])
        .map(([run, { form, at }]) => ({ run, at, form: forms.indexOf(form) }));
      if (numbered.length === 0) continue;
      const sightings = numbered.map(({ run, at, form }): [string, Sighting] => [
        run,
        { at, form: forms.items[form] as Form },
      ]);
      const track = tracks.get(id) ?? { identity, parts: [] };
      track.parts.push(parts.indexOf({ version, sightings }, version + JSON.stringify(numbered)));
      track.sample = mergeSamples(track.sample, sample);
      tracks.set(id, track);
    }
  }

  function finish(): FactIndex {
    const releases: IndexedRelease[] = [...runsByVersion]
      .map(([version, runs]) => ({ version, runs }))
      .sort((a, b) => compare(a.version, b.version) || a.version.length - b.version.length);
    const positions = new Map(releases.map(({ version }, at) => [version, at]));
    const versionAt = (position = 0) => releases[position]?.version ?? "";
    const positionOf = (version: string) => positions.get(version) ?? 0;
    const recordingsIn = (some: readonly IndexedRelease[]): Recordings => {
      const all = some.flatMap(({ version, runs }) =>
        Object.keys(runs).map((run) => ({ run, at: positionOf(version) })),
      );
      return new Map([...groupBy(all, ({ run }) => run)].map(([run, own]) => [run, own.map(({ at }) => at)]));
    };
    const [recordings, inBase] = [recordingsIn(releases), recordingsIn(base?.releases ?? [])];
    const runSets = table<string[]>();
    // The first run of a span is its evidence, which should be in the package and in the usual conditions.
    const isLeftOut = (run: string) =>
      isLeftOutOfPackage(releases[recordings.get(run)?.[0] ?? 0]?.runs[run]?.fixture ?? "");
    const runOrder = [...recordings.keys()]
      .map((run) => `${Number(run.endsWith("]"))}${Number(isLeftOut(run))}${run}`)
      .sort();
    const ranks = new Map(runOrder.map((key, rank) => [key.slice(2), rank]));
    const rankOf = (run = "") => ranks.get(run) ?? 0;
    const runSetOf = (runs: string[]) => runSets.indexOf(runs, runs.map(rankOf).join());
    const spanLists = table<Span[]>();

    function summarised({ identity, spans: known = [], parts: own }: Track): { sightings: Sightings; spans: number } {
      const stretches = known.map(({ first, last, runs, at, firstAt, ...form }) => ({
        runs: base?.runSets[runs] ?? [],
        first: positionOf(first),
        last: positionOf(last),
        form: forms.items[forms.indexOf(form)] as Form,
        at,
        firstAt,
      }));
      const sightings = sightingsOf(stretches, inBase, releases.length);
      for (const { version, sightings: added } of own.flatMap((part) => parts.items[part] ?? [])) {
        for (const [run, sighting] of added) {
          const row = sightings.get(run) ?? new Array(releases.length);
          row[positionOf(version)] = sighting;
          sightings.set(run, row);
        }
      }
      const spans = stretchesOf(sightings, recordings, hasQuorum(identity) ? QUORUM : 1, rankOf).map(
        ({ first, last, runs, at, firstAt, form }) => ({
          first: versionAt(first),
          last: versionAt(last),
          runs: runSetOf(runs),
          at,
          firstAt,
          ...form,
        }),
      );
      return { sightings, spans: spanLists.indexOf(spans) };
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
        return {
          id,
          identity: track.identity,
          sample: track.sample,
          ...(summaries.get(key) as ReturnType<typeof summarised>),
        };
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
            runs: runSetOf(runs.toSorted((a, b) => rankOf(a) - rankOf(b))),
            where,
            still,
          }),
        );
        const history = { periods, ranges: rangesOf(releases, periods), spans: spanLists.items[spans] ?? [] };
        known.set(decisions, histories.indexOf(history, spans + JSON.stringify(periods)));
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
