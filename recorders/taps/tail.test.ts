import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { tailLines } from "./tail.js";

function tailed() {
  const folder = mkdtempSync(join(tmpdir(), "tail-"));
  const file = join(folder, "log");
  const lines: string[] = [];
  const tail = tailLines(
    () => [file],
    (_, line) => lines.push(line),
  );
  onTestFinished(() => {
    tail.close();
    rmSync(folder, { recursive: true });
  });
  const after = (write: typeof appendFileSync, content: string | Uint8Array) => {
    write(file, content);
    tail.flush();
    return lines.splice(0);
  };
  return { file, lines, tail, after };
}

test("gives whole lines wherever the writes cut them, even inside a character", () => {
  const bytes = Buffer.from("日本語\n😀 two\nthree\nunfinished");
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const { after } = tailed();
      const ends = [...cuts.sort((a, b) => a - b), bytes.length];
      const lines = ends.flatMap((end, index) => after(appendFileSync, bytes.subarray(ends[index - 1] ?? 0, end)));
      expect(lines).toEqual(["日本語", "😀 two", "three"]);
    }),
    { numRuns: 30 },
  );
});

test("drops a byte order mark, carriage returns and empty lines", () => {
  expect(tailed().after(appendFileSync, "\ufeffa\r\n\r\nb\r\n")).toEqual(["a", "b"]);
});

test("an appended line that repeats an earlier one is a new line", () => {
  const { after } = tailed();
  expect([after(appendFileSync, "a\n"), after(appendFileSync, "a\n")]).toEqual([["a"], ["a"]]);
});

test.each([
  ["shorter", "a\nc\n", ["c"]],
  ["longer", "x\na\nbbb\nc\n", ["x", "c"]],
])("a file rewritten %s gives only what is new, and is then followed", (_, content, fresh) => {
  const { after } = tailed();
  after(appendFileSync, "a\nbbb\n");
  expect(after(writeFileSync, "")).toEqual([]);
  expect(after(writeFileSync, content)).toEqual(fresh);
  expect(after(appendFileSync, "d\n")).toEqual(["d"]);
});

test("finds a file that appears later, reads a last time on closing, and then stops", async () => {
  const { file, lines, tail, after } = tailed();
  tail.flush();
  appendFileSync(file, "polled\n");
  await expect.poll(() => lines, { timeout: 30_000 }).toEqual(["polled"]);
  appendFileSync(file, "last\n");
  tail.close();
  expect(after(appendFileSync, "late\n")).toEqual(["polled", "last"]);
});
