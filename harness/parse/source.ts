import { createReadStream } from "node:fs";
import { CompatError } from "../../recorders/error.js";

/** Bytes to read, with the name to call them by in a message. */
export interface Source {
  name: string;
  bytes: AsyncIterable<Buffer> | Iterable<Buffer>;
}

/** A file, or standard input for `-`. */
export function openSource(path: string): Source {
  const name = path === "-" ? "standard input" : path;
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 18 });
    } catch (cause) {
      throw new CompatError("usage", `Could not read ${name}.`, {
        cause,
        hint: 'Name a readable file, or "-" for standard input.',
      });
    }
  }
  return { name, bytes: bytes() };
}

/** The source as UTF-8. Windows PowerShell's `>` writes UTF-16 with a byte order mark. */
export async function* utf8Chunks(source: Source): AsyncGenerator<Buffer> {
  let head: Buffer | null = Buffer.alloc(0);
  let utf16: InstanceType<typeof TextDecoder> | undefined;
  for await (let chunk of source.bytes) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      if (head.length < 3) continue;
      const mark = head.toString("hex", 0, 3);
      if (mark.startsWith("fffe")) utf16 = new TextDecoder("utf-16le");
      if (mark.startsWith("feff")) utf16 = new TextDecoder("utf-16be");
      chunk = mark === "efbbbf" ? head.subarray(3) : head;
      head = null;
    }
    yield utf16 ? Buffer.from(utf16.decode(chunk, { stream: true })) : chunk;
  }
  if (head && !["fffe", "feff"].includes(head.toString("hex"))) yield head;
}
