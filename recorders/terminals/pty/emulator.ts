import unicode11 from "@xterm/addon-unicode11";
import headless, { type Terminal } from "@xterm/headless";
import type { Frame } from "../../timeline/events.schema.js";
import { DARK_THEME } from "../program.js";
import type { Size } from "../terminal.js";
import { viewportText } from "./viewport.js";

const SHOW_CURSOR = 25;
const SYNCHRONIZED_UPDATE = 2026;

/** Like any terminal, this one gives up on an update that a program begins and never ends. */
const UPDATE_TIMEOUT_MS = 2000;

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
    terminal.loadAddon(new unicode11.Unicode11Addon());
    terminal.unicode.activeVersion = "11";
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
