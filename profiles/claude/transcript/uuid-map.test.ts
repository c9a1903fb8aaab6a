import fc from "fast-check";
import { expect, test } from "vitest";
import { lookUp, newUuidMap, store } from "./uuid-map.js";

const BASE = "0123abcd-0000-4000-8000-ffffffffffff";
const nearMiss = fc
  .tuple(fc.nat(36), fc.constantFrom("0", "a", "A", "f", "g", "-", "é", ""))
  .map(([at, character]) => BASE.slice(0, at) + character + BASE.slice(at + 1));

test("it holds what a Map holds, through growth, for UUIDs and for keys that are nearly one", () => {
  const keys = fc.array(fc.oneof(fc.uuid(), nearMiss, fc.string()), { maxLength: 400, size: "max" });
  fc.assert(
    fc.property(keys, (all) => {
      const [ours, plain] = [newUuidMap(), new Map()];
      const before = all.map((key, value) => {
        const found = [lookUp(ours, key), plain.get(key)];
        store(ours, key, value);
        plain.set(key, value);
        return found;
      });
      expect(before.filter(([a, b]) => a !== b)).toEqual([]);
      expect(all.map((key) => lookUp(ours, key))).toEqual(all.map((key) => plain.get(key)));
    }),
    { seed: 1, numRuns: 40 },
  );
});
