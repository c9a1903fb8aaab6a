/**
 * The rows that differ between a passing and a failing run. The two have no checkpoints in common, so this takes the
 * screen on which the failing run stood still, and the screen most like it at the same point of the passing run.
 */
import { diffArrays } from "diff";
import { isFields, textAt } from "../../profiles/json.js";
import { plainText } from "../../profiles/screen/screen.js";
import { agentRecorder } from "../../recorders/agents.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { RowDifference } from "../../reports/test/test.schema.js";
import { groupBy } from "../../reports/wording.js";
import { maskFor } from "../releases/facts/masks.js";

/** A screen that stays this long is one that the tool looked at. */
const RESTING_MS = 700;
const TITLE = "(title) ";
const MOST_ROWS = 24;
/** A row that changes this often is animated. */
const LEAST_CHANGES = 4;

interface Row {
  text: string;
  /** What is compared: the text, less what differs between two runs of one release. */
  key: string;
  /** How often its text changed while the screen was otherwise the same. */
  changes?: number;
}

interface View {
  at: number;
  rows: Row[];
  /** Which of the agent's processes drew it. */
  instance: string;
  /** How many of the model's responses had ended. */
  responses: number;
  /** For how long it stayed, apart from what is animated. */
  restedMs: number;
}

const keyOf = (view: Pick<View, "rows">) => view.rows.map(({ key }) => key).join("\n");

/** The same text with other spacing, or a rule of another length, is a difference that no reader would call one. */
const evened = (row: string) => row.replace(/\s+/g, " ").replace(/─+/g, "─").trim();

/** In a wide terminal, what is set to the right would fall off the end of the report's line. */
const narrowed = (row: string) => row.trimEnd().replace(/ {20,}/g, " ".repeat(20));

/** Any path below the run's folder, the user's project or their home, however the agent cuts it short. */
const PATH = /(?<![\w.])(?:~|…)?\/(?:tmp|private|CWD|HOME)\S*/g;

function screensOf(fixture: Fixture): View[] {
  const { timeline, manifest } = fixture;
  const agent = agentRecorder(manifest.agent.id);
  const mask = maskFor(fixture);
  const turns = new Set(
    timeline.flatMap((event) => (event.type === "model.request" && event.purpose === "turn" ? event.request : [])),
  );
  const views: (View & { since: number; drawn: Row[] })[] = [];
  const latest = new Map<string, (typeof views)[number]>();
  let responses = 0;
  for (const [at, event] of timeline.entries()) {
    if (event.type === "model.end" && turns.has(event.request)) responses += 1;
    const instance = event.instance ?? "";
    const current = latest.get(instance);
    // The last event of a command's recording is its end, so the last screen's rest is counted too.
    if (current) current.restedMs = event.t - current.since;
    if (event.type !== "frame") continue;
    const texts = plainText(event.ansi).split("\n");
    const rows = agent
      .maskRows(texts)
      .map((masked, y) => ({ text: narrowed(texts[y] ?? ""), key: evened(mask(masked.replace(PATH, "‹path›"))) }))
      .filter(({ key }) => key !== "");
    if (event.title) rows.push({ text: `${TITLE}${event.title}`, key: mask(agent.maskTitle(event.title)) });
    if (current?.responses === responses && keyOf(current) === keyOf({ rows })) {
      current.rows.forEach((row, y) => {
        if (rows[y]?.text !== current.drawn[y]?.text) row.changes = (row.changes ?? 0) + 1;
      });
      current.drawn = rows;
      continue;
    }
    const view = { at, rows, instance, responses, since: event.t, drawn: rows, restedMs: 0 };
    latest.set(instance, view);
    if (rows.length > 1) views.push(view);
  }
  return views;
}

const changesBetween = (good: Row[], bad: Row[]) => diffArrays(good, bad, { comparator: (a, b) => a.key === b.key });

/** How many rows only one of the two has. */
function distance(a: View, b: View): number {
  const only = (view: View, other: View) => view.rows.filter(({ key }) => !other.rows.some((row) => row.key === key));
  return only(a, b).length + only(b, a).length;
}

const best = <T>(items: readonly T[], score: (item: T) => number): T | undefined =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;

/** Those of the views that meet a condition, or all if none does. */
function preferring(views: View[], condition: (view: View) => boolean): View[] {
  return views.some(condition) ? views.filter(condition) : views;
}

const isResting = (view: View) => view.restedMs >= RESTING_MS;

/** For each process, the longest rest after the last response that it drew. Of those, again the longest. */
function whereItStood(views: View[]): View | undefined {
  const perProcess = [...groupBy(views, ({ instance }) => instance).values()].flatMap((own) => {
    const late = own.filter(({ responses }) => responses === own.at(-1)?.responses);
    return (late.some(isResting) ? best(late, ({ restedMs }) => restedMs) : late.at(-1)) ?? [];
  });
  return best(perProcess, ({ restedMs }) => restedMs);
}

/** A line of JSON is given by its kind and its fields' names, since the values are the run's own. */
function describeRecord(record: unknown): string {
  if (!isFields(record)) return typeof record === "string" ? record : JSON.stringify(record);
  const kind = [["type"], ["subtype"], ["method"], ["item", "type"], ["error", "message"]].flatMap(
    (path) => textAt(record, ...path) ?? [],
  );
  return `${kind.join(" ")} {${Object.keys(record).sort().join(", ")}}`.trim();
}

function pipesOf(fixture: Fixture): Pick<View, "at" | "rows"> | undefined {
  const mask = maskFor(fixture);
  const lines = fixture.timeline.flatMap((event, at) =>
    event.type === "child.line" && event.pipe !== "stdin"
      ? { at, text: `(${event.pipe}) ${describeRecord(event.record)}` }
      : [],
  );
  // The two pipes interleave at random, and most kinds of line come many times.
  const rows = lines.map(({ text }) => ({ text, key: mask(text.replace(PATH, "‹path›")) }));
  const distinct = [...new Map(rows.map((row) => [row.key, row])).values()];
  const last = lines.at(-1);
  return (
    last && { at: last.at, rows: distinct.toSorted((a, b) => a.text.slice(0, 8).localeCompare(b.text.slice(0, 8))) }
  );
}

/** The changed rows, each group with the unchanged row before it. */
function rowsOf(good: Row[], bad: Row[]): string[] {
  const parts = changesBetween(good, bad);
  const rows = parts.flatMap(({ added, removed, value }, at) => {
    if (added || removed) return value.map(({ text }) => `${added ? "+" : "-"} ${text}`);
    return at < parts.length - 1 ? value.slice(-1).map(({ text }) => `  ${text}`) : [];
  });
  // The rows that tools read are at the bottom of a screen.
  return rows.length > MOST_ROWS ? [`  (${rows.length - MOST_ROWS} more rows above)`, ...rows.slice(-MOST_ROWS)] : rows;
}

export function rowDifference(good: Fixture, bad: Fixture): RowDifference | null {
  const stood = whereItStood(screensOf(bad));
  const alike = [
    (view: View) => view.instance === stood?.instance,
    (view: View) => view.responses === stood?.responses,
  ].reduce(preferring, screensOf(good));
  // A passing tool moves on as soon as it sees the screen that it waits for, so a rest only breaks a tie.
  const nearest = stood && best(alike, (view) => (isResting(view) ? 0.5 : 0) - distance(view, stood));
  const [source, before, after] =
    stood && nearest ? (["screen", nearest, stood] as const) : (["pipes", pipesOf(good), pipesOf(bad)] as const);
  if (!before && !after) return null;
  const rows = rowsOf(before?.rows ?? [], after?.rows ?? []);
  // A tool that waits for a still screen is broken by these alone. Titles animate, but no capture of a screen has them.
  const animated = (view?: Pick<View, "rows">) =>
    (view?.rows ?? []).filter(({ changes = 0, text }) => changes >= LEAST_CHANGES && !text.startsWith(TITLE));
  const wasStill = nearest !== undefined && isResting(nearest) && animated(before).length === 0;
  const startsMoving = wasStill ? animated(after).map(({ text }) => text) : [];
  return { source, rows, startsMoving, lastGoodAt: before?.at ?? 0, firstBadAt: after?.at ?? 0 };
}
