import { type Capture, plainText } from "./screen.js";

/** A glyph that an agent animates. It is the first character of a row, or of the title, that matches `pattern`. */
export interface Spinner {
  place: "row" | "title";
  pattern: RegExp;
  glyphs: string;
}

/** The same frame as it would be caught a moment later: once for each other glyph of each spinner that it shows. */
export function otherPhases<Frame extends Capture>(frame: Frame, spinners: readonly Spinner[]): Frame[] {
  return spinners.flatMap(({ place, pattern, glyphs }) => {
    const lines = place === "title" ? [frame.title ?? ""] : frame.ansi.split("\n");
    const texts = lines.map(plainText);
    const at = texts.findLastIndex((text) => glyphs.includes(text.charAt(0)) && pattern.test(text));
    const shown = texts[at]?.charAt(0);
    if (!shown) return [];
    return Array.from(glyphs.replace(shown, ""), (glyph) => {
      const text = lines.with(at, lines[at]?.replace(shown, glyph) ?? "").join("\n");
      return { ...frame, [place === "title" ? "title" : "ansi"]: text };
    });
  });
}
