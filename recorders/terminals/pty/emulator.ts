import { createRequire } from "node:module";
import headless, { type IBufferCell, type IBufferLine, type Terminal } from "@xterm/headless";
import type { Frame } from "../../timeline/events.schema.js";
import { DARK_THEME, UPDATE_TIMEOUT_MS } from "../program.js";
import type { Size } from "../terminal.js";

const SHOW_CURSOR = 25;
const SYNCHRONIZED_UPDATE = 2026;

/**
 * This addon measures a joined emoji as one character, as the agents do. Version 0.4.0 decodes its tables into a Buffer
 * and reads them from offset 0 of the memory behind it, so it must be loaded while Node's shared pool is off.
 */
function loadGraphemes(): typeof import("@xterm/addon-unicode-graphemes") {
  const { poolSize } = Buffer;
  Buffer.poolSize = 0;
  try {
    return createRequire(import.meta.url)("@xterm/addon-unicode-graphemes");
  } finally {
    Buffer.poolSize = poolSize;
  }
}

const { UnicodeGraphemesAddon } = loadGraphemes();

/** `#rrggbb` as xterm reports a colour. */
const xtermColour = (hex: string) => `rgb:${hex.replace(/#?(..)/g, "$1$1/").slice(0, -1)}`;

/** The screen behind a pty: takes a program's output, answers its queries, and gives whole frames. */
export class Emulator {
  readonly #terminal: Terminal;
  #title: string | null = null;
  #cursorVisible = true;
  #update: { timer: NodeJS.Timeout; waiting: ((frame: Frame) => void)[] } | null = null;

  constructor(size: Size, truecolor: boolean, answer: (bytes: string) => void) {
    const terminal = new headless.Terminal({ ...size, scrollback: 0, allowProposedApi: true, logLevel: "off" });
    this.#terminal = terminal;
    terminal.loadAddon(new UnicodeGraphemesAddon());
    terminal.onData(answer);
    terminal.onTitleChange((title) => {
      this.#title = title || null;
    });
    // These handlers only listen: returning false leaves the sequence to the emulator.
    const { parser } = terminal;
    parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => this.#setModes(modes, true));
    parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => this.#setModes(modes, false));
    parser.registerCsiHandler({ intermediates: "!", final: "p" }, () => this.#setModes([SHOW_CURSOR], true));
    parser.registerEscHandler({ final: "c" }, () => this.#setModes([SHOW_CURSOR], true));
    if (!truecolor) return;
    for (const [code, colour] of [[10, DARK_THEME.fg] as const, [11, DARK_THEME.bg] as const]) {
      parser.registerOscHandler(code, (data) => {
        if (data === "?") answer(`\x1b]${code};${xtermColour(colour)}\x1b\\`);
        return true;
      });
    }
  }

  write(output: string): void {
    this.#terminal.write(output);
  }

  /** For output that no terminal driver has processed. */
  returnOnLineFeed(): void {
    this.#terminal.options.convertEol = true;
  }

  resize({ cols, rows }: Size): void {
    this.#terminal.resize(cols, rows);
  }

  /** Whether the output so far has asked for pastes to be bracketed. */
  bracketsPastes(): Promise<boolean> {
    return new Promise((resolve) => this.#terminal.write("", () => resolve(this.#terminal.modes.bracketedPasteMode)));
  }

  /** The frame after the output so far or, if that stops inside a synchronized update, at the update's end. */
  frame(): Promise<Frame> {
    return new Promise((resolve) => {
      this.#terminal.write("", () => {
        if (this.#update) this.#update.waiting.push(resolve);
        else resolve(this.#snapshot());
      });
    });
  }

  #setModes(modes: (number | number[])[], on: boolean): false {
    if (modes.includes(SHOW_CURSOR)) this.#cursorVisible = on;
    if (modes.includes(SYNCHRONIZED_UPDATE)) {
      if (on) this.#update ??= { timer: setTimeout(() => this.#endUpdate(), UPDATE_TIMEOUT_MS), waiting: [] };
      else this.#endUpdate();
    }
    return false;
  }

  #endUpdate(): void {
    const update = this.#update;
    if (!update) return;
    this.#update = null;
    clearTimeout(update.timer);
    for (const resolve of update.waiting) resolve(this.#snapshot());
  }

  #snapshot(): Frame {
    const { cols, rows, buffer } = this.#terminal;
    const cursor = { x: buffer.active.cursorX, y: buffer.active.cursorY, visible: this.#cursorVisible };
    return { ansi: viewportText(this.#terminal), cols, rows, cursor, title: this.#title };
  }
}

const ATTRIBUTES = [
  ["isBold", 1],
  ["isDim", 2],
  ["isItalic", 3],
  ["isUnderline", 4],
  ["isBlink", 5],
  ["isInverse", 7],
  ["isInvisible", 8],
  ["isStrikethrough", 9],
  ["isOverline", 53],
] as const;

/** `base` is 30 for a foreground and 40 for a background. */
function colour(base: number, value: number, direct: boolean): string {
  if (direct) return `;${base + 8};2;${value >> 16};${(value >> 8) & 255};${value & 255}`;
  if (value < 8) return `;${base + value}`;
  return value < 16 ? `;${base + 52 + value}` : `;${base + 8};5;${value}`;
}

/** The SGR parameters that follow a reset to give this cell's style. */
function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return "";
  let style = "";
  for (const [has, code] of ATTRIBUTES) if (cell[has]()) style += `;${code}`;
  if (!cell.isFgDefault()) style += colour(30, cell.getFgColor(), cell.isFgRGB());
  if (!cell.isBgDefault()) style += colour(40, cell.getBgColor(), cell.isBgRGB());
  return style;
}

function rowText(line: IBufferLine, cols: number, cell: IBufferCell): string {
  let text = "";
  let current = "";
  for (let x = 0; x < cols; x++) {
    line.getCell(x, cell);
    // The second half of a wide character.
    if (cell.getWidth() === 0) continue;
    const style = styleOf(cell);
    if (style !== current) text += `\x1b[0${style}m`;
    current = style;
    text += cell.getChars() || " ";
  }
  return current === "" ? text.replace(/ +$/, "") : `${text}\x1b[0m`;
}

/** The emulator's viewport as rows of text and SGR. Each row starts and ends in the default style. */
function viewportText({ buffer: { active }, cols, rows }: Terminal): string {
  const cell = active.getNullCell();
  return Array.from({ length: rows }, (_, y) => {
    const line = active.getLine(active.baseY + y);
    return line ? rowText(line, cols, cell) : "";
  }).join("\n");
}
