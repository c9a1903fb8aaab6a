import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";

/** Whoever needs the very latest calls `flush`, so this can be slow enough to cost little. */
const POLL_MS = 75;
const LF = 0x0a;
/** How much of what was last read is compared with the file, to tell an append from a rewrite. */
const SEAM_BYTES = 256;

interface Place {
  /** Changes whenever the file does. */
  stamp: string;
  /** Just past the last whole line. */
  offset: number;
  /** The bytes that end at `offset`. */
  seam: Buffer;
  /** Every line given so far, so that a rewritten file does not repeat those it kept. */
  given: string[];
}

function readBetween(fd: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, end - start));
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}

function withoutGiven(lines: string[], given: string[]): string[] {
  const left = new Map<string, number>();
  for (const line of given) left.set(line, (left.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count <= 0;
  });
}

const stampOf = ({ ino, size, mtimeMs }: Stats) => `${ino}:${size}:${mtimeMs}`;

function newLines(fd: number, place: Place): string[] {
  const stats = fstatSync(fd);
  place.stamp = stampOf(stats);

  const rewritten = !readBetween(fd, place.offset - place.seam.length, place.offset).equals(place.seam);
  const start = rewritten ? 0 : place.offset;
  const bytes = readBetween(fd, start, stats.size);
  // An LF byte is never part of a longer UTF-8 character, so cutting there splits none.
  const whole = bytes.subarray(0, bytes.lastIndexOf(LF) + 1);
  if (whole.length === 0) return [];
  place.offset = start + whole.length;
  place.seam = Buffer.from(whole.subarray(-SEAM_BYTES));

  const lines = new TextDecoder().decode(whole).split(/\r?\n/).filter(Boolean);
  const fresh = rewritten ? withoutGiven(lines, place.given) : lines;
  for (const line of fresh) place.given.push(line);
  return fresh;
}

function openIfPresent(file: string): number | null {
  try {
    return openSync(file, "r");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/**
 * Gives each whole, non-empty line of the listed files once, as they grow. Of a file that is truncated or rewritten,
 * only the lines that it did not have before are given. `flush` reads at once; `close` reads a last time.
 */
export function tailLines(
  listFiles: () => string[],
  onLine: (file: string, line: string) => void,
): { flush(): void; close(): void } {
  const places = new Map<string, Place>();
  let closed = false;

  function read(file: string): string[] {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || stampOf(stats) === places.get(file)?.stamp) return [];
    const fd = openIfPresent(file);
    if (fd === null) return [];
    const place = places.get(file) ?? { stamp: "", offset: 0, seam: Buffer.alloc(0), given: [] };
    places.set(file, place);
    try {
      return newLines(fd, place);
    } finally {
      closeSync(fd);
    }
  }

  function flush(): void {
    if (closed) return;
    for (const file of listFiles()) for (const line of read(file)) onLine(file, line);
  }

  const timer = setInterval(flush, POLL_MS).unref();
  return {
    flush,
    close() {
      clearInterval(timer);
      flush();
      closed = true;
    },
  };
}
