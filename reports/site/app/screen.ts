import { eastAsianWidth } from "get-east-asian-width";
import { parseScreen } from "../../../profiles/screen/screen.js";
import type { Colour, Style } from "../../../profiles/screen/style.js";
import type { Frame } from "../../../recorders/timeline/events.schema.js";
import { type Child, h } from "./dom.js";

const NAMED =
  "1b1f27 f47067 57ab5a d4a72c 539bf5 b083f0 39c5cf c5ced9 6e7887 ff938a 6bc46d e3b341 6cb6ff dcbdfb 56d4dd f0f4f8".split(
    " ",
  );
const [FOREGROUND, BACKGROUND] = ["var(--screen-text)", "var(--screen)"];
const GRAPHEMES = new Intl.Segmenter();

/** xterm's palette: 16 named colours, a 6×6×6 cube and 24 greys. */
function css(colour: Colour): string | null {
  if (typeof colour !== "number") return colour;
  if (colour < 16) return `#${NAMED[colour]}`;
  const level = (step: number) => (step === 0 ? 0 : 55 + 40 * step);
  const channels = [36, 6, 1].map((unit) =>
    colour >= 232 ? 8 + 10 * (colour - 232) : level(Math.floor((colour - 16) / unit) % 6),
  );
  return `rgb(${channels.join(" ")})`;
}

/** A fallback font has its own advance, so each glyph outside ASCII is boxed to the cells that a terminal gives it. */
function cells(text: string): Child {
  return text.split(/([^\x20-\x7e]+)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return [...GRAPHEMES.segment(part)].map(({ segment }) =>
      h("i", { class: eastAsianWidth(segment.codePointAt(0) ?? 0) === 2 ? "wide" : undefined }, segment),
    );
  });
}

function styled(text: string, { fg, bg, inverse, bold, dim, italic, underline, strike }: Style): HTMLElement {
  const span = h("span", {}, cells(text));
  const [ink, paper] = inverse ? [css(bg) ?? BACKGROUND, css(fg) ?? FOREGROUND] : [css(fg) ?? FOREGROUND, css(bg)];
  Object.assign(span.style, {
    color: dim ? `color-mix(in srgb, ${ink} 60%, transparent)` : ink,
    backgroundColor: paper ?? "",
    fontWeight: bold ? "bold" : "",
    fontStyle: italic ? "italic" : "",
    textDecoration: [underline ? "underline" : "", strike ? "line-through" : ""].join(" ").trim(),
  });
  return span;
}

/** A frame as its terminal showed it. `classOf` may set a row apart. */
export function screen(frame: Frame, classOf: (y: number) => string | undefined): HTMLElement {
  const { rows, cursor } = parseScreen(frame);
  const lines = rows.map(({ text, spans }, y) => {
    const runs = spans.map(({ start, style }, index) => styled(text.slice(start, spans[index + 1]?.start), style));
    const caret = cursor?.visible && cursor.y === y && h("b", { class: "cursor" });
    if (caret) caret.style.left = `calc(${cursor.x}ch + 8px)`;
    return h("div", { class: classOf(y) }, runs, caret);
  });
  const body = h("div", { class: "screen" }, lines);
  body.style.setProperty("--cols", String(frame.cols));
  body.style.setProperty("--rows", String(frame.rows));
  return body;
}
