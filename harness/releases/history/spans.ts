// Turns a fact's sightings into spans, which cover many releases each, and back.
import { groupBy } from "../../../reports/wording.js";
import type { Form, Span } from "../facts/facts.schema.js";
import type { Sighting } from "../facts/release-facts.js";

/** By run, and then by the position of the release. Equal forms are the same object. */
export type Sightings = Map<string, (Sighting | undefined)[]>;

/** By run: the positions of the releases that it was recorded on, oldest first. */
export type Recordings = ReadonlyMap<string, readonly number[]>;

/** A span with its releases by position and its runs by name. */
export interface Stretch extends Pick<Span, "at" | "firstAt"> {
  runs: string[];
  first: number;
  last: number;
  form: Form;
}

export function sightingsOf(stretches: readonly Stretch[], recordings: Recordings, releases: number): Sightings {
  const sightings: Sightings = new Map();
  for (const { runs, first, last, form, at, firstAt } of stretches) {
    const sighting = { form, at: undefined };
    for (const run of runs) {
      const row = sightings.get(run) ?? new Array(releases);
      sightings.set(run, row);
      for (const position of recordings.get(run) ?? [])
        if (first <= position && position <= last) row[position] = sighting;
      if (run !== runs[0]) continue;
      row[first] = { form, at: firstAt };
      row[last] = { form, at };
    }
  }
  return sightings;
}

/** One for each run and each series of its recordings that show the fact in one form. */
function seriesIn(sightings: Sightings, recordings: Recordings): Stretch[] {
  const series: Stretch[] = [];
  for (const [run, row] of sightings) {
    let open: Stretch | undefined;
    for (const position of recordings.get(run) ?? []) {
      const sighting = row[position];
      if (!sighting) open = undefined;
      else if (open?.form === sighting.form) {
        if (open.first === open.last) open.firstAt = open.at;
        open.last = position;
        open.at = sighting.at;
      } else {
        open = {
          runs: [run],
          first: position,
          last: position,
          form: sighting.form,
          at: sighting.at,
          firstAt: undefined,
        };
        series.push(open);
      }
    }
  }
  return series;
}

/**
 * Intermittent sightings break off at nearly every release, so only `enough` are kept on each, and the rest are taken
 * out of `sightings`. A run that ever shows the fact steadily keeps all of its own.
 */
function thinned(series: Stretch[], sightings: Sightings, recordings: Recordings, enough: number): Stretch[] {
  if (!series.some(({ form }) => form.intermittent)) return series;
  const steady = new Set(series.filter(({ form }) => !form.intermittent).map(({ runs }) => runs[0]));
  const worth = ({ form, first, last }: Stretch) => (form.subagent ? -1 : form.intermittent ? last - first : 1e6);
  const kept: number[] = [];
  const byWorth = series.sort((a, b) => worth(b) - worth(a) || ((a.runs[0] ?? "") < (b.runs[0] ?? "") ? -1 : 1));
  return byWorth.filter(({ runs: [run = ""], first, last, form }) => {
    const positions = recordings.get(run)?.filter((at) => first <= at && at <= last) ?? [];
    const isNeeded = steady.has(run) || positions.some((at) => (kept[at] ?? 0) < enough);
    if (isNeeded) for (const at of positions) kept[at] = (kept[at] ?? 0) + (form.intermittent ? 1 : enough);
    else if (
      !sightings
        .get(run)
        ?.fill(undefined, first, last + 1)
        .some(Boolean)
    )
      sightings.delete(run);
    return isNeeded;
  });
}

/** Runs that show the fact over the same releases share a stretch. `rankOf` orders them, and the first gives the events. */
export function stretchesOf(
  sightings: Sightings,
  recordings: Recordings,
  enough: number,
  rankOf: (run?: string) => number,
): Stretch[] {
  const series = thinned(seriesIn(sightings, recordings), sightings, recordings, enough).sort(
    (a, b) => a.first - b.first || rankOf(a.runs[0]) - rankOf(b.runs[0]),
  );
  const forms = [...new Set(series.map(({ form }) => form))];
  const alike = groupBy(series, ({ first, last, form }) => `${first} ${last} ${forms.indexOf(form)}`);
  return [...alike.values()].map((same) => ({ ...(same[0] as Stretch), runs: same.map(({ runs }) => runs[0] ?? "") }));
}
