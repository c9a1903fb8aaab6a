import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { serveRegistry } from "../../../recorders/install/registry.testkit.js";
import { runAction } from "./action.js";
import { check } from "./action-check.js";
import { onRunner } from "./github.testkit.js";

const EXAMPLE = join(import.meta.dirname, "../../../docs/examples/scan");

test("a recording that fails stops neither the scan nor its reports, and no score stands in for it", async () => {
  (await serveRegistry()).failing = ["@openai/codex"];
  const { folder, summary, log } = await onRunner();
  const inputs = { codex: "latest", scan: `\r\n ${EXAMPLE}\r\n`, adapter: "false" };
  expect(await runAction(inputs, folder)).toBe(3);
  expect(summary()).toMatch(
    /^> \*\*Not every release.*# Scan.*likely break.*blob\/abc\/docs\/examples\/scan\/bridge.py#L/s,
  );
  expect(summary()).not.toContain("# Score");
  expect(log()).toContain("::error file=docs/examples/scan/bridge.py,line=");
  expect(JSON.parse(readFileSync(join(folder, "scan.sarif"), "utf8")).runs[0].results).not.toEqual([]);
});

test("a scan that fails says why, and leaves no SARIF to upload", async () => {
  const { folder, summary } = await onRunner();
  expect(await runAction({ scan: "no-such-folder" }, folder)).toBe(2);
  expect(summary()).toMatch(/The scan failed.*no-such-folder/);
  expect(() => readFileSync(join(folder, "scan.sarif"))).toThrow("ENOENT");
});

test("a scan that could check nothing fails, and leaves no SARIF that would close the alerts", async () => {
  const { folder } = await onRunner();
  mkdirSync(join(folder, "src"));
  writeFileSync(join(folder, "src/a.py"), "print(1)\n");
  expect(await runAction({ scan: join(folder, "src") }, folder)).toBe(2);
  expect(readdirSync(folder).filter((name) => name.startsWith("scan."))).toEqual(["scan.md"]);
});

test("in another terminal than the bundled one, the newest bundled release is recorded to compare with", async () => {
  const { folder } = await onRunner();
  const run = vi.fn(async () => ({ code: 0, stdout: "" }));
  await check({ codex: "latest", scan: ".", terminal: "pty" }, folder, run);
  expect(run.mock.calls[0].join(" ")).toMatch(/^matrix --codex \d+\.\d+\.\d+,latest /);
});

test("a long score is cut to fit the step summary, and its exit code stands", async () => {
  const { folder, summary } = await onRunner();
  mkdirSync(join(folder, "score"));
  writeFileSync(join(folder, "score/score.md"), `# Score\n\`\`\`\`text\n${"a miss 茶\n".repeat(200_000)}`);
  expect(await check({ adapter: "x" }, folder, async () => ({ code: 1, stdout: "" }))).toBe(1);
  expect(Buffer.byteLength(summary())).toBeLessThan(2 ** 20);
  const [, left] = /茶\n````\n\n\*\*(\d+) more lines do not fit here.*score\.md/.exec(summary().slice(-200));
  expect(Number(left) + summary().match(/a miss/g).length).toBe(200_000);
});
