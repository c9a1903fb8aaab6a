// What became of a pattern over a range of releases. A site is one checkpoint of one scenario in one terminal, so its
// frames can be compared from release to release.
import { groupBy } from "../../../../reports/wording.js";
import type { FactIndex } from "../../facts/fact.js";
import { BETWEEN, type FramesFile, type StoredFrame } from "../../facts/frames.js";

export interface Recording {
  /** The release's position. */
  release: number;
  /** The site's position among all sites. */
  site: number;
  fixture: string;
  frames: StoredFrame[];
}

export interface Site {
  place: number;
  state: string;
  terminal: string;
  recordings: Recording[];
}

/** The pattern stops or starts firing at these sites. */
export interface Turn {
  type: "stops" | "starts";
  /** Set if it goes on as before in other states. */
  state?: string;
  terminal: string;
  before: Recording;
  after: Recording;
  sites: Site[];
}

export interface Verdict {
  turn?: Turn | undefined;
  /** A terminal that the turn did not take place in, though it was recorded afterwards. */
  sparedIn?: string | undefined;
  /** How many sites it fires at on their last recording, by state. */
  states: Map<string, number>;
  /** The positions of the first and last releases on which it fires. */
  first: number;
  last: number;
}

export type Fires = (frame: StoredFrame) => boolean;

/** A change counts if it is at this many sites for each one that stays as it was. */
const MAJORITY = 4;
/** What is drawn at random is gone only once this many runs showed it, and as many more were expected to. */
const QUORUM = 8;

/** The sites of all releases up to the one at `end`. */
export function sitesOf(index: FactIndex, file: FramesFile, end: number): Site[] {
  const sites = new Map<string, Site>();
  for (const [release, { runs }] of index.releases.slice(0, end + 1).entries()) {
    for (const [name, { fixture, terminal = "", stopped }] of Object.entries(runs)) {
      const stored = file.runs[fixture] ?? [];
      const groups = groupBy(stored, ([checkpoint, state]) =>
        state === BETWEEN ? BETWEEN : `${state}\0${checkpoint}`,
      );
      // A run that ended early says nothing by what it lacks.
      if (stopped) groups.delete(BETWEEN);
      else if (stored.length > 0 && !groups.has(BETWEEN)) groups.set(BETWEEN, []);
      for (const [key, frames] of groups) {
        const site = sites.get(`${name}\0${key}`) ?? {
          state: frames[0]?.[1] ?? BETWEEN,
          terminal: terminal.split(" ")[0] ?? "",
          recordings: [],
          place: sites.size,
        };
        site.recordings.push({ release, site: site.place, fixture, frames });
        sites.set(`${name}\0${key}`, site);
      }
    }
  }
  return [...sites.values()];
}

/** One site's recordings, and those on which the pattern fires. */
interface Series {
  site: Site;
  hits: Recording[];
  /** The recordings just before the first hit and just after the last. */
  before: Recording | undefined;
  after: Recording | undefined;
  /** It fired on nearly every recording from its first hit to its last. */
  isSteady: boolean;
}

const firstOf = ({ hits }: Series) => hits[0] as Recording;
const lastOf = ({ hits }: Series) => hits.at(-1) as Recording;
const runsIn = (recordings: Recording[]) => new Set(recordings.map(({ fixture }) => fixture)).size;

/** The release that lies within the bounds of the most steps, and those steps, the most closely dated first. */
function commonest(steps: { site: Site; before: Recording; after: Recording }[]) {
  const groups = [...new Set(steps.map(({ after }) => after.release))].map((release) =>
    steps.filter(({ before, after }) => before.release < release && release <= after.release),
  );
  const width = ({ before, after }: (typeof steps)[number]) => after.release - before.release;
  const best = groups.sort((a, b) => b.length - a.length)[0]?.sort((a, b) => width(a) - width(b));
  return best?.[0] && { ...best[0], terminal: best[0].site.terminal, sites: best.map(({ site }) => site) };
}

function stopOf(all: Series[]): Turn | undefined {
  const ended = all.filter(({ after, isSteady }) => after && isSteady);
  const step = commonest(
    ended.map((each) => ({ site: each.site, before: lastOf(each), after: each.after as Recording })),
  );
  if (step) {
    const lostSites = new Set(step.sites);
    const lost = ended.filter(({ site }) => lostSites.has(site));
    const later = all.filter(
      (each) => lastOf(each).release >= step.after.release && !(each.after && each.isSteady && each.hits.length > 1),
    );
    const isChance = lost.every(({ hits }) => hits.length === 1) && runsIn(lost.map(lastOf)) < 3;
    if (!isChance && lost.length >= MAJORITY * later.length) return { type: "stops", ...step };
  }
  const before = all.map(lastOf).reduce((a, b) => (b.release > a.release ? b : a));
  if (all.every(({ site }) => (site.recordings.at(-1) as Recording).release <= before.release)) return undefined;
  const hits = all.flatMap((each) => each.hits);
  const recordings = all.flatMap(({ site }) => site.recordings);
  const since = recordings.filter(({ release }) => release > before.release).sort((a, b) => a.release - b.release);
  const expected = (runsIn(hits) / (runsIn(recordings) - runsIn(since))) * runsIn(since);
  if (!since[0] || Math.min(runsIn(hits), expected) < QUORUM) return undefined;
  const sites = all.map(({ site }) => site);
  return { type: "stops", terminal: sites[0]?.terminal ?? "", before, after: since[0], sites };
}

/** A sign of one state that now shows in this one too. */
function startOf(state: string, all: Series[], sites: Site[]): Turn | undefined {
  const own = all.filter(({ site }) => site.state === state);
  const begun = own.filter(({ before, after, isSteady }) => before && isSteady && !after);
  const step = commonest(
    begun.map((each) => ({ site: each.site, before: each.before as Recording, after: firstOf(each) })),
  );
  if (!step) return undefined;
  const isOn = ({ release }: Recording) => release === step.before.release;
  const share = (wanted: string) =>
    all.filter(({ site, hits }) => site.state === wanted && hits.some(isOn)).length /
    sites.filter((site) => site.state === wanted && site.recordings.some(isOn)).length;
  const compared = sites.filter((site) => site.state === state && site.recordings.some(isOn));
  const wasSign = share(state === "idle" ? "working" : "idle") > 0.5 && share(state) === 0;
  const isCommon = compared.filter((site) => step.sites.includes(site)).length > compared.length / 2;
  return wasSign && isCommon ? { type: "starts", state, ...step } : undefined;
}

/** Undefined if it never fires. Only a turn after the release at `start` counts. */
export function verdictOn(sites: readonly Site[], fired: Iterable<Recording>, start: number): Verdict | undefined {
  const bySite: Recording[][] = [];
  for (const recording of fired) {
    bySite[recording.site] ??= [];
    bySite[recording.site]?.push(recording);
  }
  const all: Series[] = [];
  for (const [place, site] of sites.entries()) {
    const hits = bySite[place]?.sort((a, b) => a.release - b.release).filter((hit, at, own) => hit !== own[at - 1]);
    if (!hits) continue;
    const [from = 0, to = 0] = [hits[0], hits.at(-1)].map((hit) => site.recordings.indexOf(hit as Recording));
    const isSteady = hits.length >= 0.9 * (to - from + 1);
    all.push({ site, hits, before: site.recordings[from - 1], after: site.recordings[to + 1], isSteady });
  }
  if (all.length === 0) return undefined;
  const turns = [...groupBy(all, ({ site }) => site.terminal)].flatMap(([terminal, own]) => {
    const whole = stopOf(own);
    if (whole) return whole;
    const inTerminal = sites.filter((site) => site.terminal === terminal);
    const byState = groupBy(
      own.filter(({ site }) => site.state !== BETWEEN),
      ({ site }) => site.state,
    );
    const stops = [...byState].flatMap(([state, some]) => {
      const stop = stopOf(some);
      return stop ? { ...stop, state } : [];
    });
    return [...["working", "idle"].flatMap((state) => startOf(state, own, inTerminal) ?? []), ...stops];
  });
  const holding = groupBy(
    all.filter(({ after }) => !after),
    ({ site }) => site.state,
  );
  const turn = turns.find(({ after }) => after.release > start);
  const spared = all.find(
    (each) =>
      lastOf(each).release >= (turn?.after.release ?? 0) &&
      !turns.some(({ terminal }) => terminal === each.site.terminal),
  );
  return {
    turn,
    sparedIn: spared?.site.terminal,
    states: new Map([...holding].map(([state, some]) => [state, some.length])),
    first: Math.min(...all.map((each) => firstOf(each).release)),
    last: Math.max(...all.map((each) => lastOf(each).release)),
  };
}
