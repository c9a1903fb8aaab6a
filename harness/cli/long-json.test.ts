import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonPieces } from "./long-json.js";

test("the pieces join to what JSON.stringify gives", () => {
  const fields = fc.dictionary(fc.constantFrom("a", "null", "[", "1"), fc.jsonValue({ maxDepth: 2 }));
  const cases = [fields, fc.array(fc.jsonValue({ maxDepth: 2 })), fields, fc.constantFrom(0, 2)];
  fc.assert(
    fc.property(...cases, (before, list, after, indent) => {
      const document = { ...before, list, absent: undefined, ...after };
      const pieces = jsonPieces({ ...document, list: [] }, "list", list, indent);
      expect([...pieces].join("")).toBe(JSON.stringify(document, null, indent));
    }),
    { seed: 1 },
  );
});

test("a long list comes in short pieces", () => {
  const list = Array(1000).fill({ text: "x".repeat(1000) });
  const pieces = [...jsonPieces({ list, last: 1 }, "list", list, 2)];
  expect(pieces.join("")).toBe(JSON.stringify({ list, last: 1 }, null, 2));
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(100_000);
});
