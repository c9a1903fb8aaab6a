import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parserFor } from "./parse.js";

/** A profile whose reading is whatever it was given. */
function echoReader() {
  const records = [];
  return { push: (record) => records.push(record), read: () => ({ turns: records }) };
}
const echo = { agent: "acme", readScreen: (capture) => capture, transcriptReader: echoReader, rpcReader: echoReader };
async function parse(kind, ...chunks) {
  const source = { name: "f", bytes: chunks.map((chunk) => Buffer.from(chunk)) };
  const { reading, skipped, warnings } = await parserFor(kind, echo)(source);
  return { reading: reading.turns ?? reading, skipped, warning: warnings.join("\n") || null };
}

const SAVED = {
  clean: (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  BOM: (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 from PowerShell": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16 big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

function* endless(text) {
  const chunk = Buffer.from(text.repeat(2 ** 20));
  while (true) yield chunk;
}

describe("records", () => {
  const records = [{ text: "héllo 世界 🙂\u2028" }, { n: 2 }];
  const clean = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const whole = { reading: records, skipped: { count: 0, lines: [] }, warning: null };

  test.each(Object.keys(SAVED))("%s gives the same records under any chunking", async (form) => {
    const bytes = SAVED[form](clean);
    const cutsOf = fc.array(fc.nat(bytes.length)).map((cuts) => [0, ...cuts.sort((a, b) => a - b)]);
    const property = fc.asyncProperty(cutsOf, async (cuts) => {
      const chunks = cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1]));
      expect(await parse("transcript", ...chunks)).toEqual(whole);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([
    ["blank lines", `\n \n${clean.replace("\n", "\n\r\n")}\n`],
    ["no last newline", clean.trimEnd()],
    ["a last line still being written", `${clean}{"n":`],
    ["files joined with their marks", clean.replace("\n", "\n\ufeff")],
  ])("%s", async (_, text) => {
    expect(await parse("transcript", text)).toEqual(whole);
  });

  test("a corrupt line is reported by number and the rest is read", async () => {
    const parsed = await parse("transcript", `\n{"cut\n${clean}42\nnull\nrubbish`);
    expect(parsed).toEqual({
      reading: records,
      skipped: { count: 4, lines: [2, 5, 6, 7] },
      warning: "f: lines 2, 5, 6, 7 are not JSON objects, and were skipped.",
    });
  });

  test.each(['{"n":3}{"n":4}', '{"n":3}{"n', '{"n":NaN}'])(
    "a last line of %s is corrupt, not unfinished",
    async (last) => {
      expect(await parse("transcript", clean + last)).toMatchObject({ reading: records, skipped: { lines: [3] } });
    },
  );

  test.each([
    [JSON.stringify(records), "It is one JSON array."],
    [JSON.stringify([{}, ...records, {}], null, 2), "It is one JSON array."],
    [`[\n${clean.replace("\n", ",\n")}]\n`, "It is one JSON array."],
    [`\r\n${JSON.stringify({ list: [{}] }, null, 2)}`, "Its JSON is indented over several lines."],
    [clean.replaceAll("\n", ""), "Its records follow one another with no line break between them."],
    [`${clean.replaceAll("\n", " ")}\n`, "Its records follow one another with no line break between them."],
    ["[12:00] a log\n", "None of its lines is a JSON object."],
  ])("another layout (%#) is refused with its cause", async (text, cause) => {
    await expect(parse("transcript", text)).rejects.toMatchObject({
      message: "Could not read f as JSON Lines.",
      cause,
    });
  });

  test.each(["", "\n", "{", '{"text":"}'])("a file of %j reads as empty, with a warning", async (text) => {
    expect(await parse("transcript", text)).toMatchObject({ reading: [], warning: "f holds no whole record yet." });
  });

  test("a file in Windows-1252 is refused, with its cause", async () => {
    const parsing = parse("transcript", Buffer.from('{"text":"Café"}\n', "latin1"));
    await expect(parsing).rejects.toMatchObject({ kind: "usage", cause: expect.stringContaining("Windows-1252") });
  });

  test("a file that is cut anywhere in its first or last record keeps the others", async () => {
    const line = Buffer.from(`${JSON.stringify({ content: [{ text: "世🙂" }] })}\n`);
    for (let cut = 1; cut < line.length - 1; cut++) {
      expect((await parse("transcript", line.subarray(cut), clean, line.subarray(0, cut))).reading).toEqual(records);
    }
  });

  test("a rollout that Codex has compressed is refused, with the command that unpacks it", async () => {
    const parsing = parse("transcript", Buffer.from("28b52ffd0458", "hex"));
    await expect(parsing).rejects.toMatchObject({ kind: "usage", hint: expect.stringContaining("zstd -dk FILE") });
  });

  test("a line of 64 MB is read, whatever ends it, and one more byte is refused", async () => {
    const text = Buffer.alloc(64 * 2 ** 20 - 8, "x");
    expect((await parse("transcript", '{"a":"', text, '"}\r', "\n")).reading[0].a.length).toBe(text.length);
    await expect(parse("transcript", '{"a":"', text, 'x"}\n')).rejects.toThrow("over 64 MB");
  });

  test("a line whose values would fill the memory is refused", async () => {
    await expect(parse("transcript", `{"a":[${"{},".repeat(2_000_000)}0]}`)).rejects.toThrow("4000000 JSON values");
  });

  test("a line that never ends is refused", async () => {
    const parsing = parserFor("transcript", echo)({ name: "f", bytes: endless("x") });
    await expect(parsing).rejects.toThrow("Line 1 of f is over 64 MB.");
  });

  test("rpc takes bare messages and exported ones, but not a whole timeline", async () => {
    const { reading } = await parse("rpc", '{"id":1}\n{"t":5,"direction":"to-server","message":{"id":2}}\n');
    expect(reading).toEqual([{ id: 1 }, { id: 2 }]);
    await expect(parse("rpc", '{"t":0,"type":"frame","ansi":""}\n')).rejects.toThrow("whole timeline");
    expect(() => parserFor("rpc", { ...echo, rpcReader: null })).toThrow("acme has no app-server");
  });
});

describe("screens", () => {
  const clean = "\x1b[1m› 世界\x1b[0m\n\n  footer\n";

  test.each(Object.keys(SAVED))("%s gives the same capture", async (form) => {
    expect((await parse("screen", SAVED[form](clean))).reading.ansi).toBe(clean);
  });

  test("the largest screen is read, styles and combining marks taking no cell", async () => {
    const largest = `${"\x1b[1me\u0301".repeat(1000)}\n${"世".repeat(500)}\n${"\n".repeat(498)}`;
    expect((await parse("screen", largest)).reading.ansi).toBe(largest);
  });

  test.each([
    ["x\n".repeat(10_001), "It has more than 10000 rows."],
    [`\n${"x".repeat(1001)}`.repeat(29), "Row 2 is wider than 1000 columns."],
    [`${"世".repeat(501)}\n`.repeat(29), "Row 1 is wider than 1000 columns."],
    ["x".repeat(16_001), "Row 1 is wider than 1000 columns."],
    [`e${"\u0301".repeat(8000)}\n`.repeat(29), "Row 1 is wider than 1000 columns."],
    ["a\0\0\0", "It holds NUL bytes, so it is not text."],
  ])("refusal %#", async (text, cause) => {
    await expect(parse("screen", text)).rejects.toMatchObject({ kind: "usage", cause });
  });

  test("rows that -J has joined may be wider than any screen", async () => {
    const joined = `  https://example.com/${"abc/".repeat(3000)}\n${clean}`;
    expect((await parse("screen", joined)).reading.ansi).toBe(joined);
  });

  test("a blank screen is read with a warning", async () => {
    expect((await parse("screen", "\n")).warning).toBe("f is blank.");
  });

  test("a screen that never ends is refused", async () => {
    await expect(parserFor("screen", echo)({ name: "f", bytes: endless("x") })).rejects.toThrow("over 1000x10000");
  });
});
