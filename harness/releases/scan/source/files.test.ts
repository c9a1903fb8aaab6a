import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sourceFiles } from "./files.js";

function project(files) {
  const root = mkdtempSync(join(tmpdir(), "scan-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const walk = (paths = ["."], options = {}) => {
    const outcomes = {};
    const onSkip = (reason, path) => Object.assign(outcomes, { [relative(root, path)]: reason });
    const absolute = paths.map((path) => join(root, path));
    for (const { path, language } of sourceFiles(absolute, { ...options, onSkip })) onSkip(language, path);
    return outcomes;
  };
  return { root, walk };
}

test("each file is read, or left out for a reason", () => {
  const { root, walk } = project({
    "a.py": "x",
    "a_test.go": "x",
    "tests/b.py": "x",
    "node_modules/c/index.js": "x",
    "gen.ts": "// GENERATED CODE! DO NOT MODIFY BY HAND!\n",
    "app.js": "a=1;".repeat(2000),
    "video.ts": Buffer.from([0x47, 0, 1]),
    "latin.sh": Buffer.from([0xe9, 0x20]),
    "wide.sh": Buffer.from("\ufeffecho", "utf16le"),
    "big.json": " ".repeat(2 * 2 ** 20 + 1),
    "Main.java": "x",
    run: "#!/usr/bin/env bash\n",
    "README.md": "x",
  });
  symlinkSync(root, join(root, "loop"));
  symlinkSync(tmpdir(), join(root, "away"));
  expect(walk()).toEqual({
    "a.py": "python",
    "a_test.go": "test",
    tests: "test",
    node_modules: "vendored",
    "gen.ts": "generated",
    "app.js": "minified",
    "video.ts": "binary",
    "latin.sh": "undecodable",
    "wide.sh": "bash",
    "big.json": "huge",
    "Main.java": "text",
    "README.md": "markdown",
    away: "link",
    run: "bash",
  });
  expect(walk(["tests", "gen.ts"])).toEqual({ "tests/b.py": "python", "gen.ts": "typescript" });
  expect(walk(["."], { everything: true, exclude: ["*.go"] })).toMatchObject({
    "app.js": "tsx",
    "a_test.go": "excluded",
  });
});

test("git's rules hold from the repository's root down, and the innermost decides", () => {
  const { walk } = project({
    ".git/HEAD": "",
    ".git/info/exclude": "mine.py\n",
    ".gitignore": "\ufeff*.js\r\n/out/\r\n",
    "src/.gitignore": "!kept.js\n",
    "src/kept.js": "x",
    "src/built.js": "x",
    "src/mine.py": "x",
    "out/a.js": "x",
  });
  const source = { "src/kept.js": "tsx", "src/built.js": "ignored", "src/mine.py": "ignored" };
  expect(walk()).toEqual({ ...source, out: "ignored" });
  expect(walk(["src"])).toEqual(source);
  expect(walk(["out"])).toEqual({ "out/a.js": "tsx" });
});

test("a path that does not exist is an error", () => {
  expect(() => project({}).walk(["nope"])).toThrow(/There is no file or folder/);
});
