import { parseScreen, type Row } from "../../profiles/screen/screen.js";
import type { Style } from "../../profiles/screen/style.js";
import { agentRecorder } from "../../recorders/agents.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { frameOf } from "../checks/blindness.js";
import { evened, type Mask } from "./masks.js";

export interface MaskedRow {
  y: number;
  text: string;
  /** The row as drawn, and its styles in words. Null if part of it was masked. */
  exact: { text: string; look: string } | null;
  /** From the row above the cursor down. With the composer in focus, that is the composer and its footer. */
  nearCursor: boolean;
}

/** A checkpoint's frame, masked, without its empty rows. */
export interface MaskedScreen {
  checkpoint: string;
  /** Its position on the timeline. */
  frame: number;
  /** Who has the keyboard, by the witnesses. */
  surface: string;
  view: string | null;
  rows: MaskedRow[];
}

export interface Screens {
  screens: MaskedScreen[];
  /** Every masked row of every frame, checkpoint or not. */
  rowsSeen: Set<string>;
}

const ATTRIBUTES = ["bold", "dim", "italic", "underline", "inverse", "strike"] as const;

function inWords(style: Style): string {
  const colours = [style.fg === null ? [] : `colour ${style.fg}`, style.bg === null ? [] : `background ${style.bg}`];
  return [...ATTRIBUTES.filter((name) => style[name]), ...colours.flat()].join(" ");
}

/** Terminals split a row into spans differently, and trim its end, so only the distinct styles of its text count. */
function lookOf({ text, spans }: Row): string {
  const styles = spans.map(({ start, style }, index) =>
    text.slice(start, spans[index + 1]?.start).trim() ? inWords(style) : "",
  );
  return [...new Set(styles.filter(Boolean))].sort().join(", ") || "plain";
}

export function screensOf({ manifest, timeline }: Fixture, mask: Mask): Screens {
  const { maskRows } = agentRecorder(manifest.agent.id);
  const masked = new Map<string, string>();
  const textsOf = (rows: readonly Row[]) =>
    maskRows(rows.map((row) => row.text.trimEnd())).map((row) => {
      if (!masked.has(row)) masked.set(row, evened(mask(row)));
      return masked.get(row) ?? "";
    });

  const screens: MaskedScreen[] = [];
  for (const event of timeline) {
    if (event.type === "frame") textsOf(parseScreen(event).rows);
    const frame = event.type === "truth" && frameOf(timeline, event);
    if (!frame) continue;
    const { rows, cursor } = parseScreen(frame);
    const texts = textsOf(rows);
    const { surface, view } = event.fields;
    screens.push({
      checkpoint: event.checkpoint,
      frame: event.frame,
      surface: String(surface?.value ?? "unknown"),
      view: typeof view?.value === "string" ? view.value : null,
      rows: rows.flatMap((row, y) => {
        const [text, drawn] = [texts[y] ?? "", row.text.trimEnd()];
        const exact = text === evened(drawn) ? { text: drawn, look: lookOf(row) } : null;
        return text === "" ? [] : { y, text, exact, nearCursor: y >= (cursor?.y ?? 0) - 1 };
      }),
    });
  }
  return { screens, rowsSeen: new Set(masked.values()) };
}
