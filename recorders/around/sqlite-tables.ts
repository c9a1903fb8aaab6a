/** Lists an SQLite database's tables. Node 20 has no SQLite, and the names are all that is wanted of the file format. */

const LEAF_PAGE = 13;
const FILE_HEADER = 100;
const WAL_HEADER = 32;
const FRAME_HEADER = 24;

/** The value of the variable-length integer here, and the position after it. */
function varint(bytes: Buffer, start: number): [number, number] {
  let [value, at] = [0, start];
  do value = value * 128 + (bytes.readUInt8(at) & 127);
  while (bytes.readUInt8(at++) > 127);
  return [value, at];
}

export const isDatabase = (file: Buffer): boolean => file.toString("latin1", 0, 15) === "SQLite format 3";

/** `wal` is the write-ahead log, whose pages are newer than the file's. */
export function tablesOf(file: Buffer, wal: Buffer = Buffer.alloc(0)): string[] {
  const size = file.readUInt16BE(16) === 1 ? 65536 : file.readUInt16BE(16);
  const newer = new Map<number, Buffer>();
  for (let at = WAL_HEADER; at + FRAME_HEADER + size <= wal.length; at += FRAME_HEADER + size) {
    // A frame with another salt is left over from before the log was restarted.
    if (wal.compare(wal, 16, 24, at + 8, at + 16) !== 0) break;
    newer.set(wal.readUInt32BE(at), wal.subarray(at + FRAME_HEADER, at + FRAME_HEADER + size));
  }

  function namesUnder(number: number): string[] {
    const page = newer.get(number) ?? file.subarray((number - 1) * size, number * size);
    const header = number === 1 ? FILE_HEADER : 0;
    const isLeaf = page[header] === LEAF_PAGE;
    const cells = Array.from({ length: page.readUInt16BE(header + 3) }, (_, index) =>
      page.readUInt16BE(header + (isLeaf ? 8 : 12) + 2 * index),
    );
    if (!isLeaf) return [...cells, header + 8].flatMap((at) => namesUnder(page.readUInt32BE(at)));
    // A row is its size, its id, and a record whose first two columns are the entry's type and name.
    return cells.flatMap((cell) => {
      const record = varint(page, varint(page, cell)[1])[1];
      const [headerSize, first] = varint(page, record);
      const [typeCode, second] = varint(page, first);
      const nameAt = record + headerSize + (typeCode - 13) / 2;
      const name = page.toString("utf8", nameAt, nameAt + (varint(page, second)[0] - 13) / 2);
      return page.toString("utf8", record + headerSize, nameAt) === "table" ? name : [];
    });
  }
  return namesUnder(1).filter((name) => !name.startsWith("sqlite_"));
}
