import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import scanSchema from "../../../docs/schemas/scan.json";
import usesSchema from "../../../docs/schemas/scan-uses.json";
import { sandboxedCli } from "../cli.testkit.js";

const EXAMPLE = join(import.meta.dirname, "../../../docs/examples/scan/bridge.py");
const RANGES = "--codex ..0.177.3 --claude ..2.1.358";

function withExample(name = "bridge.py") {
  const cli = sandboxedCli();
  copyFileSync(EXAMPLE, join(cli.cwd, name));
  return cli;
}

test("the text opens with the answer, and the exit code is 1", async () => {
  const { code, stdout } = await withExample().run(`scan ${RANGES}`);
  expect(code).toBe(1);
  expect(stdout.split("\n").slice(0, 3)).toEqual([
    "3 lines likely break, from 3 changes in Codex CLI 0.146.0..0.177.3 and Claude Code 2.1.218..2.1.358.",
    "",
    "Claude Code 2.1.248 changed a dialog",
  ]);
  expect(stdout).toMatch(/agent-compat test --claude 2\.1\.247\.\.2\.1\.248 -- \w+\n$/);
});

test("a text goes with the first release that lost it, though one of its scenarios is recorded only later", async () => {
  const { run, cwd } = sandboxedCli();
  writeFileSync(join(cwd, "claude.py"), 'def asks(screen):\n    return "Chat about this" in screen\n');
  const [scan, when] = await Promise.all([run("scan --all"), run("when Chat about this --area screen")]);
  expect(scan.stdout).toMatch(/Claude Code .*2\.1\.339 changed a dialog\n +claude\.py:2 /);
  expect(when.stdout).toMatch(/gone.* 2\.1\.339/);
});

test("both JSON documents follow their schemas", async () => {
  const { run, cwd } = withExample();
  writeFileSync(join(cwd, "uses.txt"), "user_message\n");
  const [scan, uses] = await Promise.all([
    run("scan --codex 0.157.0..0.157.1 --json"),
    run("scan --uses uses.txt --json"),
  ]);
  expect([scan.code, uses.code]).toEqual([0, 1]);
  expect(new Ajv().validate(scanSchema, JSON.parse(scan.stdout))).toBe(true);
  expect(new Ajv().validate(usesSchema, JSON.parse(uses.stdout))).toBe(true);
});

test("a file's name stays a name in annotations and in SARIF", async () => {
  const { run } = withExample("a,b: %\n::warning::.py");
  const [github, sarif] = await Promise.all([
    run(`scan ${RANGES} --format github`),
    run(`scan ${RANGES} --format sarif`),
  ]);
  const commands = github.stdout.split("\n").filter((line) => line.startsWith("::error"));
  expect(commands).toHaveLength(3);
  expect(commands[1]).toMatch(
    /^::error file=a%2Cb%3A %25%0A%3A%3Awarning%3A%3A\.py,line=30,title=Breaks with Codex CLI 0\.147\.0::"agent_message".*%0ANow: /,
  );
  expect(JSON.parse(sarif.stdout).runs[0].results[1]).toMatchObject({
    ruleId: "transcript-gone",
    level: "error",
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: "a%2Cb%3A%20%25%0A%3A%3Awarning%3A%3A.py" },
          region: { startLine: 30 },
        },
      },
    ],
  });
});

test("a scan that could check nothing says so, and is an error", async () => {
  const { run, cwd } = sandboxedCli();
  writeFileSync(join(cwd, "a.py"), "a = 1\n");
  expect(await run("scan")).toMatchObject({ code: 2, stdout: expect.stringMatching(/^Nothing was checked/) });
});
