/**
 * Stands between a program and someone else's terminal, for output only. The program writes to a pty of ours, whose
 * bytes go on to the terminal unchanged and also into an emulator. Its input and its controlling terminal stay the
 * real ones, so keys, modes, signals and the answers to its queries never pass through here.
 */
import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { StringDecoder } from "node:string_decoder";
import { ReadStream, WriteStream } from "node:tty";
import type { Frame } from "../../timeline/events.schema.js";
import type { Size } from "../terminal.js";
import { Emulator } from "./emulator.js";

/** node-pty's own `open` reads from both ends, which would take the program's output back from it. */
interface NativePty {
  open(cols: number, rows: number): { master: number; slave: number; pty: string };
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void;
}
const { native }: { native: NativePty } = createRequire(import.meta.url)("#node-pty");

/** What a program assumes of a terminal that was never given a size. */
const ASSUMED_SIZE: Size = { cols: 80, rows: 24 };
const FULL_RETRY_MS = 5;

export class OutputRelay {
  /** The pty to which the program writes. */
  readonly device: string;
  readonly #pty: ReturnType<NativePty["open"]>;
  readonly #master: ReadStream;
  readonly #closed: Promise<void>;
  readonly #target: number;
  /** Only asked for its size: its writes would block this whole process while the terminal is not read. */
  readonly #sized: WriteStream & { _refreshSize(): void };
  readonly #emulator: Emulator;
  #size: Size;
  #writing: Promise<void> = Promise.resolve();
  #changed = false;

  constructor(terminal: string) {
    const { O_WRONLY, O_NOCTTY, O_NONBLOCK } = constants;
    this.#target = openSync(terminal, O_WRONLY | O_NOCTTY | O_NONBLOCK);
    const sizeFd = openSync(terminal, O_WRONLY | O_NOCTTY);
    this.#sized = new WriteStream(sizeFd).on("error", () => {}) as WriteStream & { _refreshSize(): void };
    this.#size = this.#terminalSize();
    this.#pty = native.open(this.#size.cols, this.#size.rows);
    this.device = this.#pty.pty;
    // The terminal turns LF into CR LF by its own settings, so ours must leave the bytes alone.
    execFileSync("/bin/stty", ["-opost"], { stdio: [this.#pty.slave] });
    this.#emulator = new Emulator(drawable(this.#size), false, () => {});
    this.#emulator.returnOnLineFeed();

    const decoder = new StringDecoder();
    this.#master = new ReadStream(this.#pty.master);
    this.#master.on("data", (bytes: Buffer) => {
      this.#master.pause();
      this.#writing = this.#write(bytes).then(() => void this.#master.resume());
      this.#emulator.write(decoder.write(bytes));
      this.#changed = true;
    });
    // A pty reports its last writer's leaving as an error.
    this.#closed = new Promise<void>((resolve) => this.#master.on("error", () => {}).on("close", resolve)).then(
      async () => {
        await this.#writing;
        closeSync(this.#target);
        this.#sized.destroy();
        // libuv opens a terminal afresh for a stream, and leaves the descriptor that it was given open.
        closeSync(sizeFd);
      },
    );
  }

  /** The screen, or null if nothing has been drawn since the last call. */
  async newFrame(): Promise<Frame | null> {
    if (!this.#changed) return null;
    this.#changed = false;
    return this.#emulator.frame();
  }

  /** Gives our pty the terminal's size, and says whether that has changed. */
  followResize(): boolean {
    const size = this.#terminalSize();
    if (size.cols === this.#size.cols && size.rows === this.#size.rows) return false;
    this.#size = size;
    native.resize(this.#pty.master, size.cols, size.rows, 0, 0);
    this.#emulator.resize(drawable(size));
    return true;
  }

  /** Call once the program has ended. Lets go of the terminal when all its output is there, so its reader sees the end. */
  end(): Promise<void> {
    closeSync(this.#pty.slave);
    return this.#closed;
  }

  #terminalSize(): Size {
    // Node does this on SIGWINCH, which only the terminal's own processes get.
    this.#sized._refreshSize();
    return { cols: this.#sized.columns, rows: this.#sized.rows };
  }

  async #write(bytes: Buffer): Promise<void> {
    for (let sent = 0; sent < bytes.length; ) {
      try {
        sent += writeSync(this.#target, bytes, sent);
      } catch (error) {
        // Any other error means that the terminal was closed, of which the program hears by SIGHUP.
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
        await new Promise((resolve) => setTimeout(resolve, FULL_RETRY_MS));
      }
    }
  }
}

const drawable = ({ cols, rows }: Size): Size => ({ cols: cols || ASSUMED_SIZE.cols, rows: rows || ASSUMED_SIZE.rows });
