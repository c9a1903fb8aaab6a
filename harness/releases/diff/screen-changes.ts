// Changes to what is drawn: who has the keyboard, the signs of working and idle, the footer, and the wording of rows.
import { type Change, type Excerpt, type Phrase, phrase } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { briefly, howMany } from "../../../reports/diff/wording.js";
import { counted, groups, listed } from "../../../reports/wording.js";
import {
  BETWEEN_CHECKPOINTS,
  type FactIndex,
  isLost,
  periodOn,
  periodsOfAny,
  positionOf,
  remains,
  sightingsOn,
  spansOn,
} from "../facts/fact.js";
import type { FactChange } from "../history/net.js";
import { type Comparison, ofSort } from "./comparison.js";
import { dialogChanges } from "./dialog-changes.js";
import { lossInWords } from "./record-changes.js";

/** Comparing each changed row with every other is left out beyond this many. Real releases have a few hundred. */
const MOST_PAIRED = 2000;

/** A row without its borders and padding, or the mark of having been cut short. */
const bare = (text = "") => text.replace(/[\u2500-\u259f\s]|…$/g, "");
const textOf = ({ fact }: FactChange) => bare(fact.value);
const zoneOf = ({ before, after }: FactChange) => (before ?? after)?.zone ?? "output";

/** Whether a release draws a text anywhere, however it is boxed or wrapped. */
function shownOn(index: FactIndex, version: string): (text: string) => boolean {
  const texts = index.facts.flatMap((fact) => {
    const period = fact.area === "screen" ? periodOn(index, fact, version) : undefined;
    return period?.status === "seen" && positionOf(index, period.last) >= positionOf(index, version)
      ? bare(fact.value)
      : [];
  });
  const all = texts.join("\n");
  return (text) => all.includes(bare(text));
}

/** Each row once, under the checkpoint of its example. A row that is part of another is the same at another width. */
function excerptsOf(rows: readonly FactChange[]): Excerpt[] {
  const [gone, added] = [true, false].map((side) => rows.flatMap((row) => (!row.after === side ? textOf(row) : [])));
  const isPart = (text: string, others: string[] = []) =>
    others.some((other) => other.length > text.length && other.includes(text));
  const whole = rows.length > MOST_PAIRED ? rows : rows.filter((row) => !isPart(textOf(row), row.after ? added : gone));
  const order = (a: FactChange, b: FactChange) =>
    Number(!a.before) - Number(!b.before) || (a.fact.row ?? 0) - (b.fact.row ?? 0);
  const weight = (all: FactChange[]) =>
    new Set(all.map(({ before }) => !before)).size ** 2 * new Set(all.flatMap(({ runs }) => runs)).size;
  return groups(whole, ({ fact, runs }) => `${fact.scenario ?? runs[0]} ${fact.checkpoint}`)
    .sort(([, a], [, b]) => weight(b) - weight(a))
    .map(([{ fact, runs }, all]) => ({
      scenario: fact.scenario ?? runs[0] ?? "",
      checkpoint: fact.checkpoint ?? "a moment between checkpoints",
      rows: all.sort(order).map(({ before, fact }) => `${before ? "-" : "+"}${fact.value}`),
    }));
}

/** The fixed parts of a title, or of a row of the footer or spinner. */
const signsIn = (text = "") =>
  text
    .split(/ [·•|] | {2}|[()]|‹\w+›/)
    .map((part) => part.trim())
    .filter((part) => /\p{L}{4}|^‹.\|.*›$/u.test(part) && !part.endsWith("…"));

/** A text that shows in only one state by chance, such as a hint after a paste, does so in few runs. */
const RUNS_OF_A_SIGN = 3;

/** A sign is a text that shows only while the agent works, or only while it is idle. */
function signChanges({ index, to, lost, added, report }: Comparison): Change[] {
  const candidates = lost.flatMap((change) =>
    change.before?.activity ? signsIn(change.fact.value).map((sign) => ({ sign, change })) : [],
  );
  return groups(candidates, ({ sign, change }) => change.fact.area + sign).flatMap(([{ sign }, all]) => {
    const changes = all
      .map(({ change }) => change)
      .sort((a, b) => positionOf(index, b.first) - positionOf(index, a.first) || b.runs.length - a.runs.length);
    const [latest] = changes as [FactChange];
    const holders = index.facts.filter(({ area, value }) => area === latest.fact.area && value?.includes(sign));
    const seenOn = (version: string) =>
      holders.flatMap((fact) => sightingsOn(index, fact, version)).filter(({ form }) => form.activity);
    const [was, now] = [seenOn(latest.since), seenOn(to)];
    const [activity, ...others] = new Set(was.map(({ form }) => form.activity));
    const recorded = Object.keys(index.releases[positionOf(index, latest.since)]?.runs ?? {}).length;
    if (
      others.length > 0 ||
      activity === "both" ||
      new Set(was.map(({ run }) => run)).size < Math.min(RUNS_OF_A_SIGN, recorded)
    )
      return [];
    const period = periodOn(index, { periods: periodsOfAny(index, holders) }, to);
    const hasMoved =
      remains(period) && now.length > 0 && !now.some(({ form }) => was.some((each) => each.form.zone === form.zone));
    if (!isLost(period) && !hasMoved) return [];
    const place = `The ${latest.before?.zone ?? "title"}'s sign that the agent is ${activity}, `;
    const { where, still } = period ?? {};
    const isOld = (text: string) => changes.some(({ fact }) => fact.value?.includes(text));
    const successors = added.filter(
      ({ fact, after, first }) =>
        fact.area === latest.fact.area &&
        first === latest.first &&
        after?.activity === activity &&
        after?.zone === latest.before?.zone,
    );
    const [next, ...more] = new Set(
      successors.flatMap(({ fact }) => signsIn(fact.value).filter((text) => !isOld(text))),
    );
    const ending: Phrase = hasMoved
      ? [`has moved to the ${now[0]?.form.zone}`]
      : next && more.length === 0 && !still
        ? phrase`is now ${next}`
        : [`is ${lossInWords({ ...latest, where, still })}`];
    return report("sign-gone", changes, [place, ...phrase`${sign}, `, ...ending, "."]);
  });
}

/**
 * The footer of one run may hold a list of tasks or a warning. So a change counts if most runs have it, or if a run has
 * it both while idle and while working.
 */
function footerChange(
  { index, changed, report }: Comparison,
  take: (test: (row: FactChange) => boolean) => FactChange[],
): Change[] {
  const isOfMost = ({ fact, runs, since, first }: FactChange) =>
    runs.length * 2 > Math.min(...[since, first].map((version) => sightingsOn(index, fact, version).length));
  const inBothStates = ([one, other]: FactChange[]) => one?.runs.filter((run) => other?.runs.includes(run)) ?? [];
  const all = groups(ofSort(changed, "layout"), ({ before, after }) => `${before?.value} ${after?.value}`);
  const ofMost = all.find(([, alike]) => alike.some(isOfMost));
  const found = ofMost ?? all.find(([, alike]) => inBothStates(alike).length > 0);
  if (!found) return [];
  const [{ before, after, since, first }, alike] = found;
  const condition = ofMost ? "with default settings" : `in the scenario ${listed(inBothStates(alike))}`;
  const summary = `The footer has ${counted(Number(after?.value), "row")}, where it had ${before?.value}. That is ${condition}.`;
  const runsOf = ({ runs }: FactChange) => (ofMost ? runs : runs.filter((run) => inBothStates(alike).includes(run)));
  const own = take((row) => zoneOf(row) === "footer" && runsOf(row).length > 0).map((row) => ({
    ...row,
    runs: runsOf(row),
  }));
  return report("footer-rows", [...alike, ...own], [summary], { excerpts: excerptsOf(own), since, first });
}

const PLACES: Record<string, string> = {
  footer: "The footer",
  composer: "The composer",
  spinner: "The spinner's row",
  output: "The output above the composer",
  [BETWEEN_CHECKPOINTS]: "A screen that waits for a key",
};

function wordingOf(zone: string, rows: FactChange[]): Phrase {
  const place: Phrase = Object.hasOwn(PLACES, zone) ? [PLACES[zone] ?? ""] : phrase`With ${zone} open, the screen`;
  const part = (verb: string, side: "before" | "after"): Phrase[] => {
    const [first, ...others] = rows.filter((row) => row[side]).sort((a, b) => b.runs.length - a.runs.length);
    const more = others.length > 0 ? ` and ${counted(others.length, "more row")}` : "";
    const text = first?.fact.value ?? "";
    // Two rows that differ only near their ends are given whole.
    const opening = briefly(text).slice(0, -1);
    const isLike = rows.some((row) => !row[side] && row.fact.value?.trim().startsWith(opening));
    return first ? [[` ${verb} `, ...phrase`${isLike ? text : briefly(text)}`, more]] : [];
  };
  const [first = [], second] = [...part("lost", "before"), ...part("gained", "after")];
  return [...place, ...first, ...(second ? [", and", ...second] : []), "."];
}

/** Rows that are the same text in another form, where no run of the other side has that form. */
function reformed({ index, changed, report }: Comparison, aspect: "indent" | "style"): Change[] {
  const lacks = ({ fact }: FactChange, version: string, value: unknown) =>
    !spansOn(index, fact, version).some((span) => span[aspect] === value);
  const rows = changed.filter(
    (row) =>
      row.aspect === aspect &&
      lacks(row, row.first, row.before?.[aspect]) &&
      lacks(row, row.since, row.after?.[aspect]),
  );
  const items = groups(rows, ({ before, after }) => `${before?.[aspect]}\0${after?.[aspect]}`).map(
    ([{ fact, before, after }, alike]) => {
      const forms = phrase`: from ${String(before?.[aspect])} to ${String(after?.[aspect])}`;
      return [
        ...phrase`${briefly(fact.value ?? "")}`,
        alike.length > 1 ? ` and ${alike.length - 1} more` : "",
        ...forms,
      ];
    },
  );
  const count = new Set(rows.map(({ fact }) => fact)).size;
  const summary = howMany(count, "row", aspect === "indent" ? "indented differently" : "in other colours or styles");
  return report(aspect, rows, [summary], { items });
}

export function screenChanges(comparison: Comparison): Change[] {
  const { index, from, to, lost, unseen, added, changed, report } = comparison;
  if (![lost, unseen, added, changed].flat().some(({ fact }) => ["screen", "title", "dialog"].includes(fact.area)))
    return [];
  const [shownBefore, shownNow] = [shownOn(index, from), shownOn(index, to)];
  let rows = ofSort([...lost, ...added], "row");
  /** Takes rows out of the list, so that each is shown under one change. */
  const take = (test: (row: FactChange) => boolean | undefined) => {
    const taken = rows.filter(test);
    rows = rows.filter((row) => !test(row));
    return taken;
  };
  const listing = (rule: RuleId, summary: Phrase, all: FactChange[]) =>
    report(rule, all, summary, { excerpts: excerptsOf(all) });

  const ofDialogs = dialogChanges(comparison, shownNow);
  const said = ofDialogs.flatMap(({ facts }) => facts.map(({ name }) => name.split(/: (.*)/s)));
  take((row) =>
    said.some(([dialog = "", text = ""]) => dialog.startsWith(zoneOf(row)) && textOf(row).includes(bare(text))),
  );
  const keyboards = groups(ofSort(changed, "keyboard"), ({ before, after }) =>
    `${before?.value}\0${after?.value}`.replace(/ \(.*?\)/g, ""),
  ).flatMap(([, alike]) => {
    const [was = "", now = ""] = (["before", "after"] as const).map((side) =>
      alike
        .map((each) => String(each[side]?.value))
        .sort()
        .at(-1),
    );
    const byRuns = alike.toSorted((a, b) => b.runs.length - a.runs.length);
    const [{ fact, since, first }] = byRuns as [FactChange];
    const own = take((row) => row.after !== null && now.split(/[ ()]+/).includes(zoneOf(row)));
    const summary = phrase`At the checkpoint ${fact.name}, keys now go to ${now}, where they went to ${was}.`;
    return report("keyboard-owner", [...byRuns, ...own], summary, { excerpts: excerptsOf(own), since, first });
  });
  const footer = footerChange(comparison, take);
  const models = take((row) => zoneOf(row) === "models");
  const paired = rows.length > MOST_PAIRED ? [] : rows;
  const reworded = paired.filter(({ before, fact }) => !(before ? shownNow : shownBefore)(fact.value ?? ""));
  // A row that was only lengthened or shortened is shown beside its other form.
  const isCounterpart = (row: FactChange) =>
    reworded.some((other) => !other.before !== !row.before && textOf(other).startsWith(textOf(row) || "\0"));
  const redrawn = take((row) => paired.length > 0 && !reworded.includes(row) && !isCounterpart(row));

  const signs = signChanges(comparison);
  const titles = ofSort([...lost, ...added], "title").filter(
    ({ fact }) => !signs.some(({ facts }) => facts.some(({ name }) => name === fact.name)),
  );
  const missed = ofSort(unseen, "row", "title").filter(({ fact }) => !shownNow(fact.value ?? ""));
  return [
    ...ofDialogs,
    ...keyboards,
    ...signs,
    ...footer,
    ...groups(rows, zoneOf).flatMap(([row, all]) => listing("wording", wordingOf(zoneOf(row), all), all)),
    ...listing("title-wording", ["The terminal's title", ...wordingOf("output", titles).slice(1)], titles),
    ...listing(
      "no-longer-seen",
      [`${howMany(missed.length, "row", "no longer seen")} Most of the scenarios that showed them were not run again.`],
      missed,
    ),
    ...listing("model-list", ["The list of models differs."], models),
    ...listing("redrawn", ["The same words are boxed, padded or wrapped differently."], redrawn),
    ...reformed(comparison, "indent"),
    ...reformed(comparison, "style"),
  ];
}
