// The real frames and titles that patterns are tried on: whole, unmasked, and with the state that the witnesses gave.
// `report` publishes them as docs/compatibility/<agent>/frames.json.
import { plainText } from "../../../profiles/screen/screen.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import type { FactIndex } from "./fact.js";

/** The state of a frame that no checkpoint falls on. */
export const BETWEEN = "between checkpoints";
/** A frame between checkpoints counts if it stayed this long, or until a key was sent. */
const HELD_MS = 400;

export interface RunFrame {
  checkpoint: string;
  /** `idle`, `working`, a dialog's name, or `BETWEEN`. */
  state: string;
  /** Its position on the timeline. */
  at: number;
  title: string;
  text: string;
}

/** Numbers point into `rows` and `frames`. */
export type StoredFrame = [checkpoint: string, state: string, at: number, title: number, frame: number];

export interface FramesFile {
  formatVersion: 1;
  /** Each distinct row and title. */
  rows: string[];
  /** Each distinct frame, as its rows. */
  frames: number[][];
  /** By the fixture's path in the corpus. */
  runs: Record<string, StoredFrame[]>;
}

/** The frame of each checkpoint, and each other held frame that shows a row which none of those do. */
export function framesOf({ timeline }: Pick<Fixture, "timeline">): RunFrame[] {
  const frameAt = (at: number, checkpoint: string, state: string): RunFrame[] => {
    const event = timeline[at];
    if (event?.type !== "frame") return [];
    const text = plainText(event.ansi)
      .replace(/ +$/gm, "")
      .replace(/\n{3,}/g, "\n\n")
      .trimEnd();
    return [{ checkpoint, state, at, title: event.title ?? "", text }];
  };
  const frames = timeline.flatMap((event) => {
    if (event.type !== "truth") return [];
    const [surface, view, running] = ["surface", "view", "running"].map((name) => event.fields[name]?.value);
    const activity = running === undefined ? BETWEEN : running ? "working" : "idle";
    const isDialog = surface !== undefined && surface !== "unknown" && surface !== "composer";
    return frameAt(
      event.frame,
      event.checkpoint,
      isDialog ? String(view ?? surface) : surface === "composer" ? activity : BETWEEN,
    );
  });
  const shapesOf = ({ text }: RunFrame) => text.replace(/[^\p{L}\n]+|\b[\da-f]{4,}\b/gu, "").split("\n");
  const known = new Set(frames.flatMap(shapesOf));
  const events = [...timeline.entries()].filter(([, { type }]) => type === "frame" || type === "input");
  for (const [place, [at, event]] of events.entries()) {
    const next = events[place + 1]?.[1];
    if (next?.type === "frame" && next.t - event.t < HELD_MS) continue;
    for (const frame of frameAt(at, "", BETWEEN)) {
      const before = known.size;
      for (const shape of shapesOf(frame)) known.add(shape);
      if (known.size > before) frames.push(frame);
    }
  }
  return frames;
}

/** Adds runs to a file, or starts one. */
export function withRuns(runs: Iterable<[fixture: string, frames: RunFrame[]]>, base?: FramesFile): FramesFile {
  const file = base ?? { formatVersion: 1, rows: [], frames: [], runs: {} };
  const table = <T>(items: T[]) => {
    const places = new Map(items.map((item, place) => [String(item), place]));
    return (item: T) => {
      const key = String(item);
      if (!places.has(key)) places.set(key, items.push(item) - 1);
      return places.get(key) as number;
    };
  };
  const [rowAt, frameAt] = [table(file.rows), table(file.frames)];
  for (const [fixture, frames] of runs) {
    file.runs[fixture] = frames.map(({ checkpoint, state, at, title, text }) => [
      checkpoint,
      state,
      at,
      rowAt(title),
      frameAt(text.split("\n").map(rowAt)),
    ]);
  }
  return file;
}

/** JSON with a line for each row, frame and run, so that git shows what changed. */
function framesText({ formatVersion, rows, frames, runs }: FramesFile, comment: string): string {
  const lines = (items: unknown[]) => items.map((item) => JSON.stringify(item)).join(",\n");
  const byRun = Object.entries(runs).map(([fixture, stored]) => `${JSON.stringify(fixture)}:${JSON.stringify(stored)}`);
  const head = `"$comment":${JSON.stringify(comment)},\n"formatVersion":${formatVersion}`;
  return `{\n${head},\n"rows":[\n${lines(rows)}\n],\n"frames":[\n${lines(frames)}\n],\n"runs":{\n${byRun.join(",\n")}\n}\n}\n`;
}

/** The file to publish for each agent, by its path among the pages. It has the runs that the agent's history has. */
export function framesFiles(
  { indexes, frames }: { indexes: FactIndex[]; frames: [string, RunFrame[]][] },
  comment: string,
): Record<string, string> {
  const files = indexes.map(({ agent, releases }) => {
    const fixtures = new Set(releases.flatMap(({ runs }) => Object.values(runs).map(({ fixture }) => fixture)));
    return [`${agent}/frames.json`, framesText(withRuns(frames.filter(([fixture]) => fixtures.has(fixture))), comment)];
  });
  return Object.fromEntries(files);
}
