import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { RULES } from "../../../reports/diff/rules.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { checkpoint, observed, row, writeRun } from "../diff/corpus.testkit.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM, PHONE } from "./site.testkit.js";

const MARKUP = '</script><img src=x onerror="document.body.remove()">';

test("replaces an earlier site's data, and nobody else's files", async () => {
  const [corpus, out] = [scratchFolder(), scratchFolder()];
  const [first, second] = [await writeRun(corpus, { version: "1.0.0" }), await writeRun(corpus, { version: "1.1.0" })];
  await writeSite([first], out);
  writeFileSync(join(out, "data/mine.js"), "mine");
  await writeSite([second], out);
  expect(readdirSync(join(out, "data")).sort()).toEqual([
    "claude-1.1.0.js",
    "facts.js",
    "index.js",
    "mine.js",
    "results-claude-1.1.0.js",
    expect.stringMatching(/^run-/),
  ]);
  writeFileSync(join(out, "index.html"), "mine");
  await expect(writeSite([first], out)).rejects.toThrow("is in the way");
});

test("searches the published facts as `when` does, or a corpus that is named alone", async () => {
  const { cwd, run } = sandboxedCli();
  await writeRun(join(cwd, "mine"), { version: "1.0.0" });
  async function versionsSearched(options) {
    expect((await run(`report --format html --out site ${options}`)).code).toBe(0);
    const packed = readFileSync(join(cwd, "site/data/facts.js"), "utf8").split('"')[3];
    const files = JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString());
    return files.flatMap(({ releases }) => releases.map(({ version }) => version));
  }
  expect(await versionsSearched("--corpus mine")).toEqual(["1.0.0"]);
  expect(await versionsSearched("--claude 2.1.358 --scenario status")).toContain("0.147.0");
});

describe.skipIf(!CHROMIUM)("made-up runs in Chromium", () => {
  // `tour` is on every release. `rare` is on the first and the last, and loses a flag somewhere in between.
  const open = browsing(async (folder) => {
    const corpus = join(folder, "corpus");
    const tour = (version, option, ...kinds) => {
      const events = [
        ...checkpoint(["\x1b[38;5;196mred\x1b[0m", MARKUP]),
        row({ type: "user", message: { content: MARKUP } }),
        ...kinds.map((type) => row({ type })),
        ...checkpoint(["Which?", option], "question", "asked"),
      ];
      return writeRun(corpus, { version, about: MARKUP, events });
    };
    await tour("1.0.0", "1. Old", "late", "returning");
    await tour("1.1.0", "1. New", "late");
    await tour("1.2.0", "1. New", "late", "returning");
    await tour("1.3.0", "1. New", "returning");
    const rare = (flags, later) => [
      observed("cli.flags", flags),
      ...checkpoint(["Same"]),
      checkpoint(["Same", later])[0],
    ];
    const [first, second] = [checkpoint(["One"], "composer", "first"), checkpoint(["Two"], "composer", "second")];
    await writeRun(corpus, { version: "1.0.0", scenario: "rare", events: rare(["--seldom-used", "--seldom"], "Old") });
    await writeRun(corpus, { version: "1.3.0", scenario: "rare", events: rare(["--seldom-used"], "New") });
    await writeRun(corpus, { version: "1.0.0", scenario: "once", events: [row({ type: "late" })] });
    await writeRun(corpus, { version: "1.0.0", scenario: "broken", events: [...first, ...second] });
    await writeRun(corpus, { version: "1.1.0", scenario: "broken", about: "It hung.", events: first, stops: true });
    writeFileSync(await writeRun(corpus, { version: "1.2.0", scenario: "torn" }), "no archive");
    await writeSite(findFixtures([corpus]), join(folder, "site"));
  });

  test("the front page names breaking changes and damaged fixtures, and loads neither facts nor runs", async () => {
    const { page, texts, requests, site } = await open();
    expect(await texts(".latest li")).toEqual([
      expect.stringMatching(/^1.3.0Transcript.*late/),
      expect.stringMatching(/^1.3.0Command line.*--seldom.* Somewhere after 1.0.0.$/),
      expect.stringMatching(/^1.1.0Verdict/),
    ]);
    const [damaged] = await texts(".problem li");
    expect(damaged).toMatch(/^claude\/1.2.0\/.*torn.tar.gz /);
    expect(damaged).not.toContain(join(site, ".."));
    expect(requests.filter((url) => /\/data\/|compat-(history|run)/.test(url))).toEqual([
      expect.stringMatching(/index.js$/),
    ]);
    await page.locator(".latest li", { hasText: "late" }).getByRole("link").click();
    expect(await texts(".change:focus")).toEqual([expect.stringMatching(`late.*${RULES["kind-gone"].advice}`)]);
  });

  test("the matrix filters, and keeps its filters in the address", async () => {
    const { page, texts } = await open();
    expect(await texts("tbody th")).toEqual(["broken", "rare", "tour", "once"]);
    await page.getByLabel("Releases").selectOption("breaking");
    expect(await texts("th[scope=col]")).toEqual(["1.3.0", "1.1.0"]);
    await page.getByLabel("Verdict").selectOption("error");
    await page.reload();
    expect(await texts("tbody tr")).toEqual(["broken!"]);
    await page.getByRole("searchbox").fill("tour");
    await page.getByText("No run matches these filters.").waitFor();
  });

  test("a match's bar tells gone from not observed, and leads to the record", async () => {
    const { page, texts } = await open("#/?q=seldom");
    expect(await page.locator(".releases > a").evaluateAll((cells) => cells.map(({ title }) => title))).toEqual([
      "1.0.0: seen",
      "1.1.0: not observed",
      "1.2.0: not observed",
      "1.3.0: gone",
    ]);
    await page.getByLabel("1.0.0: seen").click();
    expect(await texts(".record mark")).toEqual([expect.stringContaining('"--seldom"')]);
    await page.goBack();
    await page.getByLabel("1.3.0: gone").click();
    expect(await texts(".side-b figcaption")).toEqual([expect.stringMatching(/^This run does not show --seldom\./)]);
  });

  test("a match that is gone is compared in a scenario that both releases have", async () => {
    const { page } = await open("#/?q=late");
    await page.getByRole("link", { name: "Compare with 1.3.0" }).click();
    await page.getByRole("heading", { name: "1.2.0 and 1.3.0 in tmux 3.3a / tour" }).waitFor();
  });

  test("a search that finds nothing offers near names, and shows what was typed as text", async () => {
    const { page, texts } = await open(`#/?q=${encodeURIComponent(`${MARKUP}?`)}`);
    expect(await texts(".results h2")).toEqual([`"${MARKUP}?" was never observed in Claude Code 1.0.0 to 1.3.0.`]);
    await page.getByRole("searchbox").fill("returninh");
    await page.getByRole("link", { name: "returning" }).click();
    expect(await texts(".match code")).toContain("returning");
  });

  test("from my version to the newest is the net difference, and Back keeps the chosen version", async () => {
    const { page, texts } = await open();
    await page.getByLabel("From my version").selectOption("1.0.0");
    await page.getByRole("button", { name: "List the changes" }).click();
    await page.getByRole("heading", { name: "Claude Code from 1.0.0 to 1.3.0" }).waitFor();
    expect(new URL(page.url()).hash).toBe("#/changes?agent=claude&from=1.0.0");
    const changes = (await texts(".change .summary")).join("\n");
    expect(changes).toMatch(/late is no longer written/);
    expect(changes).not.toContain("returning");
    await page.locator(".change", { hasText: "seldom" }).getByRole("link", { name: "rare" }).click();
    await page.getByRole("heading", { name: "Claude Code 1.0.0 and 1.3.0 in tmux 3.3a / rare" }).waitFor();
    await page.evaluate(() => history.go(-2));
    await page.locator(".latest").waitFor();
    expect(await page.getByLabel("From my version").inputValue()).toBe("1.0.0");
  });

  test.each([
    ["from=1.2.0&to=1.3.0", "section:has(h2:text('Perhaps also')) .change", /seldom.*after 1.0.0/],
    ["from=1.3.0&to=1.2.0", ".lead", /Going back to 1.2.0 undoes them/],
    ["from=1.1.5", ".note", /^1.1.5 was not recorded, so the list starts from 1.1.0/],
    ["from=1.3.0", ".lead", /^1.3.0 is the newest recorded release/],
    ["from=1.0.0&to=2.0.0", "[role=alert]", /^The range "1.0.0..2.0.0" ends on a release .* not recorded/],
  ])("the range %s says what it covers", async (range, selector, said) => {
    const { texts } = await open(`#/changes?agent=claude&${range}`);
    expect((await texts(selector))[0]).toMatch(said);
  });

  test("a version number in the search leads to that release", async () => {
    const { page, texts } = await open("#/?q=v1.1.0");
    expect((await texts(".overall"))[0]).toMatch(/^Claude Code 1.1.0, against 1.0.0/);
    await page.getByRole("link", { name: "From 1.1.0 to the newest" }).click();
    await page.getByRole("heading", { name: "from 1.1.0 to 1.3.0" }).waitFor();
  });

  test("on a phone the bar is a link for each stretch of releases, large enough to tap", async () => {
    const { page } = await open("#/?q=late", PHONE);
    const cells = await page.locator(".releases > a:visible").all();
    expect(await Promise.all(cells.map((cell) => cell.textContent()))).toEqual(["1.0.0 to 1.2.0", "1.3.0"]);
    for (const cell of cells) {
      const { width, height } = await cell.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(24);
    }
  });

  test("a verdict that changed opens where the run stopped", async () => {
    const { page, texts } = await open("#/release?agent=claude&version=1.1.0");
    await page.locator(".change", { hasText: "Verdict" }).getByRole("link", { name: "broken" }).click();
    expect(await texts(".shows")).toEqual([expect.stringContaining("It hung")]);
  });

  test("a run steps through coloured frames beside its records, truth and reading, all as text", async () => {
    const { page, texts, openRun } = await open();
    await openRun("tour", "1.3.0");
    expect(await page.getByText("red", { exact: true }).evaluate((span) => getComputedStyle(span).color)).toBe(
      "rgb(255, 0, 0)",
    );
    expect(await texts(".screen > div")).toEqual(["red", MARKUP]);
    expect(await texts(".lead")).toEqual([MARKUP]);
    await page.keyboard.press("ArrowRight");
    expect(await texts(".screen > div")).toEqual(["Which?", "1. New"]);
    expect((await texts(".reading tbody tr:first-child > *")).slice(0, 2)).toEqual(["surface", "question (scenario)"]);
    expect(await texts(".events summary > span")).toContain('checkpoint "asked", on frame 2 of 2');
    await page.getByRole("button", { name: "Transcript" }).click();
    await page.locator(".events summary").first().click();
    expect(JSON.parse((await texts(".events pre:not(:empty)"))[0]).record.message.content).toBe(MARKUP);
    expect(await texts("output")).toEqual(["frame 1 of 2 · event 3 · 0.30 s"]);
    expect(await page.locator("img").count()).toBe(0);

    await page.waitForURL(/open=3/);
    const copy = await open(new URL(page.url()).hash);
    expect(await copy.texts(".tabs [aria-pressed=true]")).toEqual(["Transcript"]);
    expect(await copy.texts(".events [open] pre")).toEqual(await texts(".events pre"));
  });

  test("an arrow key in a menu goes nowhere until Enter, and the older release goes on the left", async () => {
    const { page, texts, openRun } = await open();
    await openRun("tour", "1.0.0");
    await page.getByLabel("Compare with").press("ArrowUp");
    expect(page.url()).toContain("#/run");
    await page.keyboard.press("Enter");
    expect(await texts(".even h2 > :first-child")).toEqual(["1.0.0", "1.2.0"]);
    await page.getByLabel("Left").press("Home");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "1.2.0 and 1.3.0" }).waitFor();
    expect(await page.locator(":focus").getAttribute("name")).toBe("Left");
  });

  test("a comparison's marks and address follow a step past the checkpoint", async () => {
    const { page, texts, openRun } = await open();
    await openRun("rare", "1.3.0");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.getByText("No row differs").waitFor();
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/left=\d+&right=\d+/);
    await page.reload();
    expect([await texts(".side-a .differs"), await texts(".side-b .differs")]).toEqual([["Old"], ["New"]]);
    expect(await page.getByRole("button", { name: "ready" }).getAttribute("aria-pressed")).toBe("false");
  });

  test("a run that stopped early says why, and a comparison says which checkpoint it never reached", async () => {
    const { page, texts, openRun } = await open();
    await openRun("broken", "1.1.0");
    expect(await texts(".problem")).toEqual([expect.stringMatching(/^The run stopped before its end. .*It hung/)]);
    await page.getByRole("button", { name: "Compare" }).click();
    await page.getByRole("button", { name: "second" }).click();
    expect(await texts(".side-b .notice")).toEqual(['This run never reached "second", so its end is shown.']);
    expect(await texts(".side-b .problem")).toEqual([expect.stringContaining("It hung")]);
    await page.getByRole("button", { name: "first" }).click();
    expect(await page.locator(".notice").count()).toBe(0);
  });

  test.each([
    ["claude-1.3.0", "#/release?agent=claude&version=1.3.0", ".change"],
    ["facts", "#/?q=seldom", ".match"],
    ["index", "#/", ".matrix"],
  ])("data/%s.js says that it is missing or damaged, and loads once it is back", async (key, hash, shown) => {
    const { page, texts, site } = await open(hash);
    const path = join(site, "data", `${key}.js`);
    const whole = readFileSync(path, "utf8");
    onTestFinished(() => writeFileSync(path, whole));
    renameSync(path, `${path}.away`);
    await page.reload();
    expect(await texts("[role=alert]")).toEqual([expect.stringContaining(`data/${key}.js could not be loaded.`)]);
    writeFileSync(path, whole.replace(/.{8}"\);/, '");'));
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText(`data/${key}.js is damaged.`).waitFor();
    writeFileSync(path, whole);
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator(shown).first().waitFor();
  });

  test("a slow load says that it is loading", async () => {
    const { page } = await open();
    // A script does not load until it is on the page.
    const held = await page.evaluateHandle(() => {
      const scripts = [];
      document.head.append = (script) => scripts.push(script);
      return scripts;
    });
    await page.locator("a.mark").first().click();
    await page.getByText("Loading…").waitFor();
    await held.evaluate((scripts) => document.body.append(...scripts));
    await page.locator(".run").waitFor();
    expect(await page.getByText("Loading…").isVisible()).toBe(false);
  });

  test("an address that names no run says so", async () => {
    expect(await (await open("#/run?id=absent")).texts("[role=alert]")).toEqual(["This report has no such run."]);
  });
});
