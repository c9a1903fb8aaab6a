import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findFixtures } from "../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../recorders/fixture/fixture.testkit.js";
import { renderPages } from "../../reports/pages/pages.js";
import { CONTROL, HOSTILE } from "../../reports/samples.testkit.js";
import { sandboxedCli } from "../cli/cli.testkit.js";
import { checkpoint, observed, writeRun } from "../diff/corpus.testkit.js";
import { releaseNotes } from "./notes.js";
import { stalePages, updatePages } from "./pages.js";

const pagesOf = async (corpus) => renderPages((await releaseNotes(findFixtures([corpus]))).notes);

async function twoReleases(corpus = scratchFolder()) {
  await writeRun(corpus, { version: "1.9.0", events: [observed("wrapped", false)] });
  await writeRun(corpus, { version: "1.10.0", events: [observed("wrapped", true)] });
  return corpus;
}

test("a page leads with its verdict and what changed, and is the same wherever the corpus lies", async () => {
  const [corpus, elsewhere] = [await twoReleases(), scratchFolder()];
  const pages = await pagesOf(corpus);
  const page = pages["claude/1.10.0.md"];
  expect(page).toContain("# Claude Code 1.10.0\n\n**The one run passed.** Changes since [1.9.0](1.9.0.md): 1 notable.");
  expect(page.match(/^## .*/gm)).toEqual(
    ["What changed since 1.9.0", "What was run", "Scenarios", "Observations", "Not covered", "Fixtures"].map(
      (title) => `## ${title}`,
    ),
  );
  expect(page).toContain("| Upstream tag | `v1.10.0` |");
  expect(pages["README.md"]).toContain("| [1.10.0](claude/1.10.0.md) | The one run passed. | 1.9.0 | 0 | 1 | 0 |");
  expect(pages["README.md"]).toContain("| `tour` | ✓ | ✓ |");
  cpSync(corpus, elsewhere, { recursive: true });
  expect(await pagesOf(elsewhere)).toEqual(pages);
});

test("recorded text stays text", async () => {
  const corpus = await twoReleases();
  const about = `<script>x</script> | [a](b) ${HOSTILE}`;
  await writeRun(corpus, { version: "1.11.0", about, stops: true });
  const all = Object.values(await pagesOf(corpus)).join("\n");
  expect(all).toContain("&lt;script&gt;x&lt;/script&gt; \\| \\[a\\](b)");
  expect(all.replace(/`[^`\n]*`/g, "")).not.toContain("<script");
  expect(all).not.toMatch(CONTROL);
});

test("the page and the Markdown report both say where terminals disagree, and which was built from source", async () => {
  const { cwd, run } = sandboxedCli();
  const corpus = join(cwd, "fixtures");
  const terminal = { id: "herdr", version: "0.8.2", details: { build: "source" } };
  for (const scenario of ["other", "third"]) await writeRun(corpus, { version: "1.0.0", scenario });
  await writeRun(corpus, { version: "1.0.0", events: checkpoint(["hello", "☕ |"]) });
  await writeRun(corpus, { version: "1.0.0", terminal, events: checkpoint(["\x1b[44mhello\x1b[0m", "☕|"]) });
  await writeRun(corpus, { version: "1.0.0", terminal, scenario: "other", stops: true });
  for (const page of [(await pagesOf(corpus))["claude/1.0.0.md"], (await run("report --format markdown")).stdout]) {
    expect(page).toContain("The verdicts differ in 1:\n\n- `other`: error in `herdr 0.8.2`; pass in `tmux 3.3a`");
    expect(page).toContain("Colours or styles differ at 1. For example, `hello` is `background 4` against `plain`.");
    expect(page).toContain('Glyph widths or spacing differ at 1. For example, `"☕|"` against `"☕ |"`.');
    expect(page).toContain("`herdr 0.8.2` was built from source");
    expect(page).not.toContain("The text differs");
  }
});

test("only generated pages are replaced or removed, and CRLF is not staleness", async () => {
  const [corpus, out] = [await twoReleases(), scratchFolder()];
  const pages = await pagesOf(corpus);
  await updatePages(out, pages);
  writeFileSync(join(out, "README.md"), pages["README.md"].replaceAll("\n", "\r\n"));
  writeFileSync(join(out, "claude/mine.md"), "My notes.");
  expect(stalePages(out, pages)).toEqual([]);

  rmSync(join(corpus, "claude/1.10.0"), { recursive: true });
  expect(await updatePages(out, await pagesOf(corpus))).toEqual([
    { page: "README.md", state: "changed" },
    { page: "claude/1.10.0.md", state: "extra" },
  ]);
  expect(["1.10.0.md", "mine.md"].map((name) => existsSync(join(out, "claude", name)))).toEqual([false, true]);

  writeFileSync(join(out, "README.md"), "My readme.");
  await expect(updatePages(out, pages)).rejects.toThrow("is in the way");
  expect([readFileSync(join(out, "README.md"), "utf8"), existsSync(join(out, "claude/1.10.0.md"))]).toEqual([
    "My readme.",
    false,
  ]);
});

test("bare report writes the pages, and --check fails until it has", async () => {
  const { cwd, run } = sandboxedCli();
  await twoReleases(join(cwd, "fixtures"));
  expect(await run("report --check")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("missing: docs/compatibility/README.md"),
  });
  expect(existsSync(join(cwd, "docs"))).toBe(false);
  expect(await run("report")).toMatchObject({ code: 0, stdout: "Wrote 3 of the 3 pages in docs/compatibility.\n" });
  expect(await run("report --check")).toMatchObject({ code: 0 });
});

test("no page is written from a corpus with a damaged fixture", async () => {
  const { cwd, run } = sandboxedCli();
  const corpus = await twoReleases(join(cwd, "fixtures"));
  mkdirSync(join(corpus, "strays"));
  writeFileSync(join(corpus, "strays/a.tar.gz"), "damaged");
  expect(await run("report")).toMatchObject({ code: 1, stderr: expect.stringContaining("the pages were left alone") });
  expect(existsSync(join(cwd, "docs"))).toBe(false);
});

test.each([
  ["report --check --format json", "--check is for the pages"],
  ["report --check --scenario send", "The pages cover a whole corpus"],
  ["report --format html --out a.html", "The site is a folder"],
])("%s is refused", async (line, message) => {
  expect(await sandboxedCli().run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
