import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { measureAccuracy } from "./accuracy.js";
import { readLabels } from "./labels.js";
import { scanCommit } from "./scans.js";
import { summary } from "./summary.js";

const MAIN = join(import.meta.dirname, "../../../dist/harness/dev/scan-accuracy/main.js");

const label = (changes = {}) => ({
  repository: "acme/bridge",
  broken: "aaaaaaa",
  fix: null,
  agent: "codex",
  releases: ["0.147.0"],
  change: "A flag is gone.",
  source: "A report.",
  places: [{ file: "run.sh", lines: [[2, 3]] }],
  ...changes,
});
const finding = (changes = {}) => ({
  file: "run.sh",
  line: 2,
  text: "--full-auto",
  agent: "codex",
  fact: "exec --full-auto",
  lastSeen: "0.146.1",
  goneIn: "0.147.0",
  confidence: "likely",
  ...changes,
});
const verdict = (changes = {}) => ({
  repository: "acme/bridge",
  commit: "aaaaaaa",
  file: "run.sh",
  agent: "codex",
  release: "0.147.0",
  lines: [2],
  verdict: "right",
  why: "It passes the flag.",
  ...changes,
});

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "scan-accuracy-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function writeLabels(folder, breaks, verdicts) {
  writeFileSync(join(folder, "breaks.json"), JSON.stringify({ breaks }));
  writeFileSync(join(folder, "verdicts.json"), JSON.stringify({ verdicts }));
}

test.each([
  ["likely", { line: 3 }],
  ["likely", { goneIn: "0.149.0" }],
  ["possible", { confidence: "possible" }],
  ["missed", { line: 4 }],
  ["missed", { file: "other.sh" }],
  ["missed", { agent: "claude" }],
  ["missed", { lastSeen: "0.147.0", goneIn: "0.148.0" }],
  ["missed", { lastSeen: "0.146.0", goneIn: "0.146.1" }],
])("a break is %s by a finding with %o", (found, changes) => {
  const { breaks } = measureAccuracy({ breaks: [label()], verdicts: [] }, () => [finding(changes)]);
  expect(breaks.map((result) => result.found)).toEqual([found]);
});

test.each([
  ["only the line that was not at fault is left", [finding({ line: 50 })], true],
  ["it is only possible", [finding({ confidence: "possible" }), finding({ line: 50 })], true],
  ["it has only moved", [finding({ line: 20 }), finding({ line: 50 })], false],
])("after the fix, %s", (_, after, gone) => {
  const scan = (_, commit) => (commit === "bbbbbbb" ? after : [finding(), finding({ line: 40 })]);
  const { breaks } = measureAccuracy({ breaks: [label({ fix: "bbbbbbb" })], verdicts: [] }, scan);
  expect(breaks[0].goneAfterFix).toBe(gone);
});

test("precision counts each line of a repository once, and a finding with no label is not right", () => {
  const breaks = [label(), label({ broken: "ccccccc", change: "Another.", releases: ["0.150.0"] })];
  const verdicts = [verdict(), verdict({ lines: [7], verdict: "wrong" }), verdict({ lines: [9], release: "0.150.0" })];
  const findings = [2, 2, 7, 9].map((line) => finding({ line }));
  const text = summary(measureAccuracy({ breaks, verdicts }, () => [...findings, finding({ confidence: "possible" })]));
  expect(text).toMatch(/Breaks found as likely +1 of 2 \(50%\)/);
  expect(text).toMatch(/Upstream changes found as likely +1 of 2/);
  expect(text).toMatch(/labelled right +1 of 3 \(33%\)/);
  expect(text).toMatch(/labelled wrong:\nacme\/bridge@aaaaaaa\/run.sh:7 /);
  expect(text).toMatch(/verdicts.json:\nacme\/bridge@aaaaaaa\/run.sh:9 .*$/);
});

test("the command scans a clone at the broken commit and at the fix", () => {
  const folder = scratch();
  const clone = join(folder, "acme/bridge");
  mkdirSync(clone, { recursive: true });
  const git = (...args) => execFileSync("git", ["-C", clone, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
  git("init");
  const [broken, fix] = ["--full-auto", "--sandbox workspace-write"].map((flag) => {
    writeFileSync(join(clone, "run.sh"), `#!/bin/sh\ncodex exec ${flag} "$1"\n`);
    git("add", "run.sh");
    git("-c", "user.name=Acme", "-c", "user.email=acme@example.com", "commit", "--no-gpg-sign", "--message", flag);
    return git("rev-parse", "HEAD");
  });
  const run = () =>
    spawnSync(process.execPath, [MAIN, folder, folder, "--results", join(folder, "results")], { encoding: "utf8" });

  writeLabels(folder, [label({ broken, fix })], []);
  const unlabelled = run();
  expect(unlabelled.stdout).toContain("likely, gone after the fix");
  expect(unlabelled.status).toBe(1);

  rmSync(join(folder, "acme"), { recursive: true });
  writeLabels(folder, [label({ broken, fix })], [verdict({ commit: broken })]);
  const labelled = run();
  expect(labelled.stdout).toMatch(/labelled right +1 of 1/);
  expect(labelled.status).toBe(0);
});

test("a missing clone, a scan that fails and a bad label are errors, never a miss", () => {
  const clones = scratch();
  const scan = () => scanCommit({ cli: join(clones, "missing.js"), clones }, "acme/bridge", "aaaaaaa");
  expect(scan).toThrow("Could not check out aaaaaaa");
  mkdirSync(join(clones, "acme/bridge@aaaaaaa"), { recursive: true });
  expect(scan).toThrow("scan gave no result");
  writeLabels(clones, [label({ repository: "../bridge" })], []);
  expect(() => readLabels(clones)).toThrow("/breaks/0/repository must match");
  writeLabels(clones, [label()], [verdict({ agent: "Codex" })]);
  expect(() => readLabels(clones)).toThrow("/verdicts/0/agent must be");
});

test("the project's labels are valid, each verdict is of a listed commit, and no repository is in two parts", () => {
  const parts = readdirSync(import.meta.dirname)
    .map((name) => join(import.meta.dirname, name))
    .filter((folder) => existsSync(join(folder, "breaks.json")))
    .map(readLabels);
  expect(parts).not.toEqual([]);
  for (const { breaks, verdicts } of parts) {
    for (const { repository, commit } of verdicts) {
      expect(breaks.find((one) => one.repository === repository)?.broken).toBe(commit);
    }
  }
  const repositories = parts.flatMap(({ breaks }) => [...new Set(breaks.map((one) => one.repository))]);
  expect(new Set(repositories).size).toBe(repositories.length);
});
