import headless from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseScreen, plainText, styleAt } from "./screen.js";

const byte = fc.integer({ min: 0, max: 255 });
const extended = fc.constantFrom(38, 48, 58);

/** Every form that a terminal writes into a capture, and every plain code that one might. */
const parameter = fc.oneof(
  fc.constantFrom("", "0", "00", "01", "1", "2", "3", "4", "7", "9", "21", "22", "23", "24", "27", "29", "39", "49"),
  fc
    .integer({ min: 0, max: 110 })
    .filter((code) => ![38, 48, 58].includes(code))
    .map(String),
  fc.integer({ min: 0, max: 5 }).map((shape) => `4:${shape}`),
  fc.tuple(extended, byte, fc.constantFrom(";", ":")).map(([code, index, by]) => [code, 5, index].join(by)),
  fc
    .tuple(extended, fc.constantFrom(";2;", ":2::", ":2:0:"), byte, byte, byte)
    .map(([code, kind, ...channels]) => `${code}${kind}${channels.join(kind[0])}`),
);
const sgr = fc.array(parameter, { maxLength: 4 }).map((parameters) => `\x1b[${parameters.join(";")}m`);
const unseen = fc.constantFrom(
  "\x1b]8;id=1;https://example.com/a;b\x1b\\\x1b]8;;\x1b\\",
  "\x1b]0;title\x07",
  "\x1b[?25l",
  "\x1b[>4;2m",
  "\x1b[2 q",
  "\x1b(B",
  "\x1b=",
);
const text = fc.constantFrom("a", "m", "1;", "[", " ", "  ", "é", "─›", "日本", "🙂", "xe\u0301");
const row = fc.array(fc.oneof({ arbitrary: text, weight: 3 }, { arbitrary: sgr, weight: 3 }, unseen), {
  maxLength: 12,
});
const capture = fc.array(row, { minLength: 1, maxLength: 4 }).map((rows) => rows.map((pieces) => pieces.join("")));

const colour = (value, isDefault, direct) => {
  if (isDefault) return null;
  return direct ? `#${value.toString(16).padStart(6, "0")}` : value;
};

/** Each UTF-16 unit of a row that the emulator drew, with its style. */
function drawn(line) {
  const cells = Array.from({ length: line.length }, (_, x) => line.getCell(x));
  return cells.flatMap((cell) => {
    const style = {
      bold: Boolean(cell.isBold()),
      dim: Boolean(cell.isDim()),
      italic: Boolean(cell.isItalic()),
      underline: Boolean(cell.isUnderline()),
      inverse: Boolean(cell.isInverse()),
      strike: Boolean(cell.isStrikethrough()),
      fg: colour(cell.getFgColor(), cell.isFgDefault(), cell.isFgRGB()),
      bg: colour(cell.getBgColor(), cell.isBgDefault(), cell.isBgRGB()),
    };
    return cell
      .getChars()
      .split("")
      .map((unit) => [unit, style]);
  });
}

test("reads the same text and styles as @xterm/headless", async () => {
  const property = fc.asyncProperty(capture, fc.constantFrom("\n", "\r\n"), async (rows, ending) => {
    const ansi = rows.map((line) => line + ending).join("");
    const terminal = new headless.Terminal({ cols: 50, rows: 5, convertEol: true, allowProposedApi: true });
    await new Promise((resolve) => terminal.write(ansi, resolve));
    const expected = rows.map((_, y) => drawn(terminal.buffer.active.getLine(y)));
    terminal.dispose();
    const read = parseScreen({ ansi }).rows.map((each) =>
      each.text.split("").map((unit, at) => [unit, styleAt(each, at)]),
    );
    expect(read).toEqual(expected);
  });
  await fc.assert(property, { seed: 20260101, numRuns: 500 });
});

test("CRLF and LF give the same rows, with or without a final line ending", () => {
  const expected = parseScreen({ ansi: "a\n\x1b[1m\nb" });
  expect(expected.rows.map(({ text }) => text)).toEqual(["a", "", "b"]);
  for (const ansi of ["a\r\n\x1b[1m\r\nb", "a\r\n\x1b[1m\r\nb\r\n"]) expect(parseScreen({ ansi })).toEqual(expected);
});

test.for(["\x07", "\x1b\\"])("a hyperlink ended by %j leaves only its text", (end) => {
  const screen = parseScreen({ ansi: `see \x1b]8;id=7;file:///a%20b;c${end}the file\x1b]8;;${end}.` });
  expect(screen).toMatchObject({ rows: [{ text: "see the file." }], styled: false });
});

test("a sequence cut short at the end of a row leaves nothing behind", () => {
  expect(plainText("a\x1b\nb\x1b[38;5\nc\x1b]8;;https://exa")).toBe("a\nb\nc");
});

test("the cursor's row counts the scrollback above the viewport", () => {
  const cursor = { x: 1, y: 0, visible: true };
  expect(parseScreen({ ansi: "old\nolder\na\nb\n", rows: 2, cursor }).cursor).toEqual({ ...cursor, y: 2 });
});

test("a frame whose last row is blank keeps that row, and its cursor", () => {
  const cursor = { x: 0, y: 2, visible: true };
  const screen = parseScreen({ ansi: "a\nb\n", rows: 3, cursor });
  expect(screen.rows.map(({ text }) => text)).toEqual(["a", "b", ""]);
  expect(screen.cursor).toEqual(cursor);
});
