import { expect, test } from "vitest";
import { mergeOverlay } from "./overlay.js";

test("objects merge deeply, arrays replace, null deletes, and the base is unchanged", () => {
  const base = { a: { kept: 1, gone: 2 }, list: [1, 2] };
  expect(mergeOverlay(base, { a: { gone: null, added: { never: null } }, list: [3] })).toEqual({
    a: { kept: 1, added: {} },
    list: [3],
  });
  expect(base).toEqual({ a: { kept: 1, gone: 2 }, list: [1, 2] });
  expect(mergeOverlay(base, undefined)).toEqual(base);
});
