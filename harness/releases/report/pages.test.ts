import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { RULES } from "../../../reports/diff/rules.js";
import { CONTROL, HOSTILE } from "../../../reports/samples.testkit.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { listOnly } from "../bisect/registry.testkit.js";
import { checkpoint, observed, row, writeRun } from "../diff/corpus.testkit.js";
import { releaseNotes } from "./notes.js";
import { pagesOf as documentsOf, stalePages, updatePages } from "./pages.js";

const pagesOf = async (corpus) => documentsOf(await releaseNotes(findFixtures([corpus])));

async function twoReleases(corpus = scratchFolder()) {
  await writeRun(corpus, { version: "1.9.0", events: [observed("wrapped", false)] });
  await writeRun(corpus, { version: "1.10.0", events: [observed("wrapped", true)] });
  return corpus;
}

test("a page leads with a conclusion, and is the same wherever the corpus lies", async () => {
  const [corpus, elsewhere] = [await twoReleases(), scratchFolder()];
  const pages = await pagesOf(corpus);
  const page = pages["claude/1.10.0.md"];
  expect(page).toContain(
    "# Claude Code 1.10.0\n\n**No breaking change was seen since [1.9.0](1.9.0.md)**, in the one scenario recorded on both. 1 notable change: behaviour.",
  );
  const [shown, evidence] = page.split("<summary>Evidence and hashes</summary>");
  expect(shown).not.toMatch(/passed|SHA-256|content hash/);
  expect(evidence).toContain("| Upstream tag | `v1.10.0` |");
  expect(pages["README.md"]).toContain("[1.10.0](claude/1.10.0.md),\n[1.9.0](claude/1.9.0.md)");
  cpSync(corpus, elsewhere, { recursive: true });
  expect(await pagesOf(elsewhere)).toEqual(pages);
});

test("a page leads with its breaking changes, above any word of passing", async () => {
  const corpus = scratchFolder();
  await writeRun(corpus, { version: "1.0.0", events: [row({ type: "mode" })] });
  await writeRun(corpus, { version: "1.1.0" });
  const page = (await pagesOf(corpus))["claude/1.1.0.md"];
  expect(page).toContain(
    "1.1.0\n\n**1 breaking change since [1.0.0](1.0.0.md)**, in the one scenario recorded on both:\n\n- **Transcript.** The record `mode` is no longer written by default in interactive sessions.",
  );
  const { affects, advice } = RULES["kind-gone"];
  expect(page).toContain(
    `**Whom it breaks.** ${affects}\n\n| In 1.0.0 | In 1.1.0 |\n| --- | --- |\n| \`mode\` | gone |\n\n**What to do.** ${advice}`,
  );
  expect(page.indexOf("A run passes if")).toBeGreaterThan(page.indexOf("<summary>Evidence"));
});

/** Each of these releases lacks a record kind that the one before it had. */
async function breakingReleases(versions: string[], corpus = scratchFolder()) {
  for (const [at, version] of versions.entries()) {
    await writeRun(corpus, { version, events: ["one", "two", "three"].slice(at).map((type) => row({ type })) });
  }
  return corpus;
}

test("a new release leaves the pages of the others as they are, and heads the index and the feed", async () => {
  const before = await pagesOf(await breakingReleases(["1.0.0", "1.1.0"]));
  const after = await pagesOf(await breakingReleases(["1.0.0", "1.1.0", "1.2.0"]));
  for (const page of ["claude/1.0.0.md", "claude/1.1.0.md"]) expect(after[page]).toBe(before[page]);
  expect(after["README.md"].match(/^### \[.*?\]/gm)).toEqual(["### [1.2.0]", "### [1.1.0]"]);
  expect(after["feed.xml"].match(/(?<=<entry>\s*<id>)[^<]*/g)).toEqual(
    ["1.2.0", "1.1.0"].map((version) => `urn:agent-compat:breaking-changes:claude:${version}`),
  );
});

test("the index says when what is gone comes back, and the release's page stays as it was", async () => {
  const corpus = await breakingReleases(["1.0.0", "1.1.0"]);
  const before = await pagesOf(corpus);
  await writeRun(corpus, { version: "1.2.0", events: ["one", "two", "three"].map((type) => row({ type })) });
  const after = await pagesOf(corpus);
  expect(after["README.md"]).toContain(
    "`one` is no longer written by default in interactive sessions. Back in [1.2.0](claude/1.2.0.md): `one`.",
  );
  expect(after["claude/1.1.0.md"]).toBe(before["claude/1.1.0.md"]);
});

test("a page says where releases before it were not recorded", async () => {
  const pages = await pagesOf(await breakingReleases(["1.0.0", "1.1.0", "1.1.5"]));
  expect(pages["claude/1.1.0.md"]).not.toMatch(/leave room|came after/i);
  expect(pages["claude/1.1.5.md"]).toContain("leave room for releases after `1.1.0` that were not recorded");
});

test("a change that may be older than its release is not credited to it", async () => {
  const corpus = await breakingReleases(["1.0.0", "1.2.0"]);
  for (const version of ["1.0.0", "1.1.0", "1.2.0"]) await writeRun(corpus, { version, scenario: "send" });
  const pages = await pagesOf(corpus);
  expect(pages["claude/1.2.0.md"]).toContain(
    "**No change was seen since [1.1.0](1.1.0.md)**, in the one scenario recorded on both.",
  );
  for (const page of ["claude/1.2.0.md", "README.md", "feed.xml"]) {
    expect(pages[page].replace(/<\/?code>/g, "`")).toContain("It came after `1.0.0`, by `1.2.0`.");
  }
});

test("the feed is dated and ordered by release, and a page says that its release is deprecated", async () => {
  const corpus = await breakingReleases(["1.0.0", "1.1.0", "1.2.0"]);
  writeFileSync(join(corpus, "claude/1.1.0/released.txt"), "\ufeff2025-02-01T00:00:00.000Z\r\n");
  writeFileSync(join(corpus, "claude/1.2.0/released.txt"), "2025-01-01T00:00:00.000Z\n");
  writeFileSync(join(corpus, "claude/1.2.0/deprecated.txt"), "Use 1.1.0\n");
  const pages = documentsOf(await releaseNotes(findFixtures([corpus])), corpus);
  expect(
    pages["feed.xml"]
      .split("<entry>")
      .slice(1)
      .map((entry) => /:([\d.]+)<.*?<updated>(.{10})/s.exec(entry).slice(1)),
  ).toEqual([
    ["1.1.0", "2025-02-01"],
    ["1.2.0", "2025-01-01"],
  ]);
  expect(pages["claude/1.2.0.md"]).toContain("**The vendor has deprecated this release:** Use 1.1.0");
});

test("a page says when only the survey was run, and when the release did not work", async () => {
  const corpus = scratchFolder();
  for (const scenario of ["send", "status"]) {
    for (const version of ["1.0.0", "1.1.0", "1.2.0"]) await writeRun(corpus, { version, scenario });
    await writeRun(corpus, { version: "1.3.0", scenario, stops: true });
  }
  await writeRun(corpus, { version: "1.1.0", scenario: "decoys" });
  for (const scenario of ["decoys", "wrappers"]) await writeRun(corpus, { version: "1.2.0", scenario });
  const pages = await pagesOf(corpus);
  expect(pages["claude/1.0.0.md"]).toContain("Only the [survey](../README.md#scenarios) was run");
  expect(pages["claude/1.1.0.md"]).toContain("Only the [survey](../README.md#scenarios) and `decoys` were run");
  expect(pages["claude/1.2.0.md"]).not.toMatch(/Only the|did not work/);
  expect(pages["claude/1.3.0.md"]).toContain("1.3.0\n\n**This release did not work when it was recorded:** 2 of 2");
  expect(pages["README.md"]).toContain("(claude/1.3.0.md)\n\nIt did not work");
});

test("a pair of front end and backend works only if a run of it passed with a turn", async () => {
  const releases = await releaseNotes(findFixtures([await breakingReleases(["1.0.0"])]));
  const [note] = releases.notes;
  const on = (backendVersion, fixture) => ({ ...note.results[0], verdict: "pass", backendVersion, fixture });
  note.results = [on("1.2.0", "idle"), on("1.0.0", "turn")];
  note.evidence = { idle: { turnIds: [] }, turn: { turnIds: ["t"] } };
  expect(documentsOf(releases)["claude/1.0.0.md"]).toContain(
    "- 1.0.0 on its own backend: works.\n- 1.0.0 on the backend of 1.2.0: no run with a turn met all its checks",
  );
});

test("the feed is dated by the fixtures where no date of release is known, and holds recorded text as text", async () => {
  const releases = await releaseNotes(findFixtures([await breakingReleases(["1.0.0", "1.1.0"])]));
  const [older, newer] = releases.notes;
  for (const run of Object.values(older.evidence)) run.recordedAt = "tomorrow 9999";
  for (const run of Object.values(newer.evidence)) run.recordedAt = "2026-03-04T07:00:00+02:00";
  newer.diff.changes[0].summary = [{ code: `]]><script>&amp;\uffff${HOSTILE}` }];
  const feed = documentsOf(releases)["feed.xml"];
  expect(feed.match(/(?<=<updated>)[^<]*/g)).toEqual(["2026-03-04T05:00:00.000Z", "2026-03-04T05:00:00.000Z"]);
  expect(feed).toContain("<code>]]&gt;&lt;script&gt;&amp;amp;\ufffd");
  expect(feed).not.toMatch(CONTROL);
});

test("recorded text stays text", async () => {
  const corpus = await twoReleases();
  const about = `<script>x</script> | [a](b) ${HOSTILE}`;
  await writeRun(corpus, { version: "1.11.0", about, stops: true });
  const { "claude.json": data, ...pages } = await pagesOf(corpus);
  const all = Object.values(pages).join("\n");
  expect(all).toContain("&lt;script&gt;x&lt;/script&gt; \\| \\[a\\](b)");
  expect(all.replace(/`[^`\n]*`/g, "")).not.toContain("<script");
  expect(all + data).not.toMatch(CONTROL);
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
    { page: "claude/README.md", state: "changed" },
    { page: "claude.json", state: "changed" },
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
  expect(await run("report")).toMatchObject({ code: 0, stdout: "Wrote 7 of the 7 pages in docs/compatibility.\n" });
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

test("a release with no binary is noted by matrix, and has a page until it is recorded", async () => {
  const { cwd, run } = sandboxedCli();
  listOnly(cwd, ["1.9.0", "1.9.5"], "E404");
  await writeRun(join(cwd, "fixtures"), { version: "1.9.0" });
  expect((await run("matrix --claude 1.9.5 --scenario cli-surface")).code).toBe(3);
  const page = async () => {
    await run("report --corpus fixtures --out pages");
    return readFileSync(join(cwd, "pages/claude/1.9.5.md"), "utf8");
  };
  expect(await page()).toMatch(/could not be installed.*has no native package/);
  expect(readFileSync(join(cwd, "pages/README.md"), "utf8")).toContain("- Claude Code [1.9.5](claude/1.9.5.md)");
  await writeRun(join(cwd, "fixtures"), { version: "1.9.5" });
  expect(await page()).toContain("No change was seen");
});
