import { styleText } from "node:util";
import { NO_PAINT, type Paint, printable, printableJson } from "../../reports/printable.js";

/** A reader that leaves early, as `head` does, is no error. Set `process.exitCode` before printing, so that it holds. */
export function tolerateClosedPipes(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    note(`error: Could not write to standard output.\n  cause: ${error.message}`);
    process.exit(3);
  });
  // With nobody to tell, the work still has to be finished or torn down.
  process.stderr.on("error", () => {});
}

/** The command's result, on standard output. Much of it is JSON, or quotes some. */
export function print(text: string): void {
  process.stdout.write(printableJson(text.endsWith("\n") ? text : `${text}\n`));
}

export function printJson(document: unknown): void {
  print(JSON.stringify(document, null, 2));
}

/** Progress and remarks, on standard error. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

/** Whether a stream is a terminal whose user wants colour. */
export function takesStyles(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return takesStyles(stream) ? (style, text) => styleText(style, text, { validateStream: false }) : NO_PAINT;
}
