// The facts that a recording's frames show: rows, titles and dialogs. Who has the keyboard, and whether a turn runs,
// come from the witnesses. Only a dialog's options come from a profile.
import { PROFILES } from "../../../profiles/agents.js";
import type { Option, ScreenReading } from "../../../profiles/reading.schema.js";
import { parseScreen, plainText, type Row } from "../../../profiles/screen/screen.js";
import type { Style } from "../../../profiles/screen/style.js";
import { agentRecorder } from "../../../recorders/agents.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { literally } from "../../../recorders/fixture/strings.js";
import type { EventOf, Frame } from "../../../recorders/timeline/events.schema.js";
import { BETWEEN_CHECKPOINTS } from "./fact.js";
import type { Form, Identity } from "./facts.schema.js";
import { evened, type Mask } from "./masks.js";
import type { Recording, Sighted } from "./release-facts.js";

export interface MaskedRow {
  y: number;
  /** With a small indent, if it has one. */
  text: string;
  drawn: string;
  style: string;
}

/** A checkpoint's frame, masked, without its empty rows. */
export interface MaskedScreen {
  checkpoint: string;
  /** The frame's position on the timeline. */
  at: number;
  frame: Frame;
  /** Who has the keyboard, by the witnesses. */
  surface: string;
  view: string | null;
  activity: "working" | "idle" | null;
  rows: MaskedRow[];
}

const DIALOGS = ["question", "approval", "menu", "panel", "startup"];
const ATTRIBUTES = ["bold", "dim", "italic", "underline", "inverse", "strike"] as const;
const NUMBERED = /^\W*\d+\. /;

function inWords(style: Style): string {
  const colours = [style.fg === null ? [] : `colour ${style.fg}`, style.bg === null ? [] : `background ${style.bg}`];
  return [...ATTRIBUTES.filter((name) => style[name]), ...colours.flat()].join(" ");
}

/** Terminals split a row into spans differently, and trim its end, so only the distinct styles of its text count. */
function styleOf({ text, spans }: Row): string {
  const styles = spans.map(({ start, style }, index) =>
    text.slice(start, spans[index + 1]?.start).trim() ? inWords(style) : "",
  );
  return [...new Set(styles.filter(Boolean))].sort().join(", ") || "plain";
}

export function maskedScreens({ manifest, timeline }: Fixture, mask: Mask): MaskedScreen[] {
  const { maskRows } = agentRecorder(manifest.agent.id);
  return timeline.flatMap((event): MaskedScreen[] => {
    const at = event.type === "truth" ? (event.frame ?? -1) : -1;
    const frame = timeline[at];
    if (frame?.type !== "frame") return [];
    const { checkpoint, fields } = event as EventOf<"truth">;
    const { rows } = parseScreen(frame);
    const texts = maskRows(rows.map((row) => row.text.trimEnd()));
    const { surface, view, running } = fields;
    return [
      {
        checkpoint,
        at,
        frame,
        surface: String(surface?.value ?? "unknown"),
        view: typeof view?.value === "string" ? view.value : null,
        activity: typeof running?.value === "boolean" ? (running.value ? "working" : "idle") : null,
        rows: rows.flatMap((row, y) => {
          const text = evened(mask(texts[y] ?? ""));
          return text.trim() === "" ? [] : { y, text, drawn: row.text.trimEnd(), style: styleOf(row) };
        }),
      },
    ];
  });
}

const stateOf = ({ surface, view, activity }: MaskedScreen) =>
  DIALOGS.includes(surface) ? (view ?? surface) : (activity ?? undefined);

/** Whether anything is left once our words, and what varies, are taken out. A prompt's glyph is enough, but not a picture. */
const isAgents = (text: string) =>
  /\p{L}{2}/u.test(text.replace(/‹\w+›/g, "")) ||
  /^(?:‹[^›]*\||[^\p{L}\p{N}\s‹│\u2580-\u259f\u2800-\u28ff]+(?:\s|$))/u.test(text);

/** A row that the composer's screen shows is not a dialog's, even where it stays in view behind one. */
const ZONES = ["footer", "composer", "spinner", "output", "models"];
const rankOf = (zone = "") =>
  ZONES.includes(zone) ? ZONES.indexOf(zone) : ZONES.length + Number(zone === BETWEEN_CHECKPOINTS);

function zoneOf(screen: MaskedScreen, { y, text }: MaskedRow): string {
  const { surface, view, activity, frame, rows } = screen;
  if (DIALOGS.includes(surface)) {
    const numbered = rows.filter((row) => NUMBERED.test(row.text));
    const listsModels = view === "model-picker" || numbered.some((row) => row.text.includes("‹model›"));
    const inList = y >= (numbered[0]?.y ?? Infinity) && (y <= (numbered.at(-1)?.y ?? 0) || /^ {4}/.test(text));
    return listsModels && inList && surface === "menu" ? "models" : (view ?? surface);
  }
  if (surface !== "composer" || !frame.cursor) return "output";
  if (y >= frame.cursor.y - 1) return y > frame.cursor.y && /\p{L}/u.test(text) ? "footer" : "composer";
  return activity === "working" && /‹verb›…|\(‹elapsed›/.test(text) ? "spinner" : "output";
}

/** The one form of a row or title that a run shows more than once. */
export function mergeOnScreen(first: Form, second: Form): Form {
  if (rankOf(second.zone) !== rankOf(first.zone)) return rankOf(second.zone) < rankOf(first.zone) ? second : first;
  const differs = first.activity && second.activity && first.activity !== second.activity;
  return { ...first, activity: differs ? "both" : (first.activity ?? second.activity) };
}

/** The rows that wrap, joined: each is followed by a word that would not have fitted on it. */
function paragraphsOf({ rows, frame }: MaskedScreen): MaskedRow[][] {
  const paragraphs: MaskedRow[][] = [];
  for (const [index, row] of rows.entries()) {
    const above = rows[index - 1];
    const word = /^\s*([\p{L}(]\S*)/u.exec(row.drawn)?.[1];
    const isProse = above && /\p{L}\S*$/u.test(above.drawn) && !/\S {3}/.test(above.drawn);
    const wraps = isProse && word && above.y === row.y - 1 && above.drawn.length + word.length + 4 > frame.cols;
    if (wraps) paragraphs.at(-1)?.push(row);
    else paragraphs.push([row]);
  }
  return paragraphs.filter((paragraph) => paragraph.length > 1);
}

/** What an approval asks: the nearest question above its options. */
const questionAbove = ({ rows }: MaskedScreen) =>
  rows
    .slice(
      0,
      Math.max(
        0,
        rows.findLastIndex(({ text }) => /^\W*1\. /.test(text)),
      ),
    )
    .findLast(({ drawn }) => drawn.endsWith("?"))
    ?.drawn.split(". ")
    .at(-1)
    ?.trim();

interface Dialog {
  name: string;
  heading?: string | null;
  options: Option[];
  selected: number | null;
}

function dialogOf(screen: MaskedScreen, { startup, approval, question }: ScreenReading): Dialog | undefined {
  if (screen.surface === "startup" && startup) return { ...startup, name: screen.view ?? "startup" };
  if (screen.surface === "approval" && approval) {
    return { ...approval, name: `approval (${approval.kind})`, heading: questionAbove(screen) };
  }
  if (screen.surface !== "question" || !question || question.collapsed) return undefined;
  const options = question.options.map((each, at) => (each.builtIn ? each : { ...each, label: `‹option ${at + 1}›` }));
  return { name: `question (${question.blocking ? "blocking" : "async"})`, options, selected: question.selected };
}

/** Each dialog as it first shows in the run, since later the scenario may have moved the selection. */
function* dialogFacts({ manifest }: Fixture, screens: MaskedScreen[], mask: Mask): Generator<Sighted> {
  const profile = PROFILES[manifest.agent.id]?.(manifest.agent.version);
  const met = new Set<string>();
  for (const screen of screens) {
    const dialog = profile && DIALOGS.includes(screen.surface) && dialogOf(screen, profile.readScreen(screen.frame));
    if (!dialog) continue;
    const { name: kind, heading, options, selected } = dialog;
    const sighted = (what: Identity["what"], text: string, form: Form): Sighted => ({
      identity: { area: "dialog", what, kind, value: mask(text) },
      sample: { example: text, checkpoint: screen.checkpoint },
      form,
      at: screen.at,
    });
    if (heading) yield sighted("heading", heading, {});
    if (met.has(kind) || options.length === 0) continue;
    met.add(kind);
    for (const [position, { label, key }] of options.entries()) {
      yield sighted("option", label, { key: key ?? undefined, position, selected: position === selected || undefined });
    }
  }
}

function titleMask({ fixture: { manifest }, mask, ours }: Recording): Mask {
  const { maskTitle } = agentRecorder(manifest.agent.id);
  const folders = (manifest.variables.workspace ?? "").split("/").filter(Boolean).map(literally);
  const folder = new RegExp(`(?<!\\S)(?:${folders.join("|") || "(?!)"})$`);
  return (title) => ours(mask(maskTitle(title).replace(folder, "‹folder›")));
}

export function* checkpointFacts(recording: Recording): Generator<Sighted> {
  const { fixture, mask, ours } = recording;
  const { maskRows } = agentRecorder(fixture.manifest.agent.id);
  const screens = maskedScreens(fixture, mask);
  const titleOf = titleMask(recording);
  const whole = (text: string) => ours(mask(maskRows([text], true)[0] ?? text));

  for (const screen of screens) {
    const { checkpoint, at, frame, surface, view, rows } = screen;
    const state = stateOf(screen);
    const place = { states: state === undefined ? undefined : [state], checkpoint };
    const activity = surface === "composer" ? (screen.activity ?? undefined) : undefined;
    const measure = (what: Identity["what"], kind: string, value: unknown): Sighted => {
      return { identity: { area: "screen", what, kind }, sample: { checkpoint }, form: { value }, at };
    };
    if (surface !== "unknown") yield measure("keyboard", checkpoint, view === null ? surface : `${surface} (${view})`);
    const footer = rows.filter((row) => zoneOf(screen, row) === "footer");
    if (activity) yield measure("layout", `footer rows while ${activity}`, footer.length);
    for (const row of rows) {
      const value = ours(row.text).trim();
      if (!isAgents(value)) continue;
      const zone = zoneOf(screen, row);
      const isSign = zone === "footer" || zone === "spinner";
      // The indent of a row that is set to the right depends on its length.
      const indent = Math.min(8, row.text.search(/\S/));
      // What varies in a row's text may vary its colours too.
      const style = row.text === evened(row.drawn) ? row.style : undefined;
      const form = { zone, activity: isSign ? activity : undefined, indent, style };
      const sample = { ...place, example: row.drawn, row: row.y };
      yield { identity: { area: "screen", what: "row", value }, sample, form, at };
    }
    for (const paragraph of DIALOGS.includes(surface) ? paragraphsOf(screen) : []) {
      const joined = (part: "text" | "drawn") => paragraph.map((row) => row[part].trim()).join(" ");
      const value = ours(joined("text"));
      const sample = { ...place, example: joined("drawn"), row: paragraph[0]?.y };
      if (isAgents(value)) yield { identity: { area: "screen", what: "paragraph", value }, sample, form: {}, at };
    }
    if (frame.title) {
      const identity = { area: "title", what: "title", value: titleOf(frame.title) } as const;
      yield { identity, sample: { ...place, example: frame.title }, form: { activity }, at };
    }
  }
  yield* dialogFacts(fixture, screens, whole);
}

/** A row that has stood this long when a key is sent was waiting for that key, and is no glimpse of a redraw. */
const STANDS_MS = 250;

/** What is drawn between checkpoints depends on timing, unless it stays on screen until the next input. */
export function* frameFacts(recording: Recording): Generator<Sighted> {
  const { fixture, mask, ours } = recording;
  const { maskRows } = agentRecorder(fixture.manifest.agent.id);
  const titleOf = titleMask(recording);
  const met = new Set<string>();
  const isNew = (text: string) => !met.has(text) && met.add(text);
  /** The last frame, and since when each of its rows has been drawn. */
  let last = { at: 0, drawn: [] as string[], since: new Map<string, number>() };

  function* rows(form: Form, counts: (drawn: string) => boolean): Generator<Sighted> {
    const { at, drawn } = last;
    const key = form.intermittent ? "" : "\n";
    if (drawn.every((row) => met.has(`${key}\t${row}`))) return;
    for (const [y, row] of maskRows(drawn, form.intermittent).entries()) {
      const example = drawn[y] ?? "";
      if (!counts(example) || !isNew(`${key}\t${example}`)) continue;
      const value = ours(evened(mask(row))).trim();
      if (isAgents(value)) yield { identity: { area: "screen", what: "row", value }, sample: { example }, form, at };
    }
  }

  const form = { intermittent: true };
  for (const [at, event] of fixture.timeline.entries()) {
    if (event.type === "input" && "key" in event.input) {
      yield* rows({ zone: BETWEEN_CHECKPOINTS }, (row) => event.t - (last.since.get(row) ?? event.t) >= STANDS_MS);
    }
    if (event.type !== "frame") continue;
    if (event.title && isNew(`\0${event.title}`)) {
      const identity = { area: "title", what: "title", value: titleOf(event.title) } as const;
      yield { identity, sample: { example: event.title }, form, at };
    }
    const drawn = plainText(event.ansi)
      .split("\n")
      .map((row) => row.trimEnd());
    last = { at, drawn, since: new Map(drawn.map((row) => [row, last.since.get(row) ?? event.t])) };
    yield* rows(form, () => true);
  }
}
