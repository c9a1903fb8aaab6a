import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeInput } from "./input.js";

const encode = (input) => encodeInput(input, { cols: 91, rows: 29 });

test("no arrangement of pieces of the paste-end marker survives in a paste", () => {
  const pieces = fc.array(fc.constantFrom("\x1b", "\x9b", "[", "201", "~", "\x1b[201~", "\x1b[20", "1~", "x"));
  fc.assert(
    fc.property(pieces, (parts) => !/(\x1b\[|\x9b)201~/.test(encode({ paste: parts.join("") }).text)),
    { seed: 1, numRuns: 1000 },
  );
});

test.for([
  [{ type: "a\nb" }, "Cannot type U+000A, at position 1 of the text"],
  [{ type: "\t" }, "Cannot type U+0009"],
  [{ type: "\x7f" }, "Cannot type U+007F"],
  [{ type: "\x9b5~" }, "Cannot type U+009B"],
  [{ type: "\ud83d" }, "Cannot type U+D83D"],
  [{ paste: "ab\0" }, "Cannot paste U+0000, at position 2 of the text"],
  [{ key: "constructor" }, 'Unknown key "constructor"'],
  [{ wheel: "left" }, 'The wheel turns up or down, not "left"'],
])("refuses %j", ([input, message]) => {
  expect(() => encode(input)).toThrow(message);
});

test("types any printable text, joined emoji included", () => {
  expect(encode({ type: "é 日本 👩‍💻" })).toEqual({ text: "é 日本 👩‍💻", paste: false });
});
