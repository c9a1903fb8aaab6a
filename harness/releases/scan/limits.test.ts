// What a scan could not check is said in its first line, and no input hangs it.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkedNothing, headline } from "../../../reports/scan/text.js";
import { loadReleases } from "./releases.js";
import { scanPaths } from "./scan.js";
import { brief, codexRange, project, READER, releases, scan, TRUST } from "./scan.testkit.js";

const HOLDS = { "codex.py": 'busy = "esc to interrupt" in pane' };

test("one release asks what is broken on it, and two what broke between them", async () => {
  expect(await brief({ "a.py": READER }, codexRange("0.177.3"))).toEqual(["1 likely 0.147.0"]);
  expect(await brief({ "a.py": READER }, codexRange("0.172.0..0.177.3"))).toEqual([]);
});

test("code that names no agent, or uses nothing of one, is not checked", async () => {
  for (const files of [{ "a.py": `a = "${TRUST}" in pane` }, { "codex.py": "a = 1" }]) {
    const result = await scan(files);
    expect([checkedNothing(result), headline(result)]).toEqual([true, expect.stringMatching(/^Nothing was checked/)]);
  }
  expect(headline(await scan(HOLDS))).toBe("No likely break in 1 use of Codex CLI 0.146.0..0.177.3.");
});

test("the user can say which agent a path is for", async () => {
  const files = { "a.py": `a = "${TRUST}" in pane`, "codex.py": READER };
  expect(await brief(files, releases, { declared: ["codex=a.py", "none=codex.py"] })).toEqual(["1 likely 0.156.0"]);
  expect(await brief({ "a.py": `# agent-compat: for none\n# codex\n${READER}` })).toEqual([]);
  await expect(scan(files, releases, { declared: ["a.py"] })).rejects.toThrow(/does not name an agent/);
});

test("the first line counts a link, a file too deep to parse and a pattern too long to run", async () => {
  const root = project({
    ...HOLDS,
    "deep.ts": `a = ${"[".repeat(50_000)}${"]".repeat(50_000)}`.replace(/.{100}/g, "$&\n"),
    "codex.js": `/${"a".repeat(4001)}/.test(s)`,
  });
  symlinkSync(project(HOLDS), join(root, "linked"));
  expect(headline(await scanPaths([root], releases))).toMatch(
    /Not checked: 2 files that could not be read and 1 pattern/,
  );
});

test.each([
  ["codex.yaml", "args: [exec\n  - {{ flag }}", "args: [exec]"],
  ["codex.json", '{"args" ["exec"}', '{/* a comment */ "args": ["exec",],}'],
  ["codex.toml", "[profile\nmodel = = 1", "[profile]\nmodel = 1"],
])("the first line names a %s that does not parse", async (name, broken, sound) => {
  const lineFor = async (text) => headline(await scan({ [name]: text, "claude.py": 'a = "for shortcuts" in s' }));
  expect(await lineFor(broken)).toMatch(new RegExp(`Only partly checked: 1 file with a syntax error \\(.*${name}\\)`));
  expect(await lineFor(sound)).not.toContain("partly");
});

test("what the last release's recordings do not show is not said to hold", async () => {
  const files = {
    "codex.py": 'a = "Would you like to make the following edits" in pane\nrun(["codex", "--no-such-flag"])',
  };
  const result = await scan(files, codexRange("0.165.0"));
  expect(result.unchecked.map(({ line, status }) => `${line} ${status}`)).toEqual([
    "1 not-observed",
    "2 never-observed",
  ]);
  expect(headline(result)).toMatch(/^Nothing was checked.*1 use that the last release's recordings do not cover/);
});

test.each([".claude", ".claude/*"])("an agent's settings are read though git ignores %s", async (pattern) => {
  const settings = '{"permissions": {"defaultMode": "bypassPermissions"}}';
  const files = { ".gitignore": pattern, ".claude/settings.json": settings, ".claude/notes/codex.py": READER };
  expect(await brief(files)).toEqual(["1 likely 2.1.257"]);
});

test("an ignored backup of an agent's settings stays ignored", async () => {
  const settings = '{"permissions": {"defaultMode": "bypassPermissions"}}';
  const files = {
    ".gitignore": "*.bak*",
    ".claude/settings.json": settings,
    ".claude/settings.json.bak.json": settings,
  };
  expect(await brief(files)).toEqual(["1 likely 2.1.257"]);
});

test("a damaged recording is an error", async () => {
  const folder = join(project({}), "codex/0.200.0/linux-x64/tmux-3.3a");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "send.tar.gz"), "not an archive");
  await expect(loadReleases({}, { recordings: join(folder, "../../../..") })).rejects.toThrow(/could not be read/);
});

test.each([
  ["codex.py", String.raw`re.compile(r"(\s*.*)*(.*)*trust the(.*.*)*!$", re.S)`],
  ["codex.py", `a0 = "trust the"\n${Array.from({ length: 3000 }, (_, n) => `a${n + 1} = a${n} + a${n}`).join("\n")}`],
  ["codex.ts", `a = [${'"user_message", "--full-auto", "% context left",\n'.repeat(2000)}]`],
  ["codex.ts", `${"if (a) {\n".repeat(20_000)}`],
  ["codex.sh", `${'"$(\n'.repeat(5000)}`],
  ["codex.yaml", `${"[\n".repeat(20_000)}`],
  ["codex.conf", `${"'\"\\".repeat(50)}\n`.repeat(2000)],
])("a hostile %s ends with an answer", async (name, source) => {
  expect((await scan({ "claude.py": 'a = "for shortcuts" in s', [name]: source })).relied).toBeGreaterThan(0);
});
