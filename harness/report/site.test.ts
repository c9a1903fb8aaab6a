import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findFixtures } from "../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../recorders/fixture/fixture.testkit.js";
import { checkpoint, row, writeRun } from "../diff/corpus.testkit.js";
import { writeSite } from "./site.js";

const MARKUP = '</script><img src=x onerror="document.body.remove()">';

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

test("replaces an earlier site's data, and nobody else's files", async () => {
  const [corpus, out] = [scratchFolder(), scratchFolder()];
  const [first, second] = [await writeRun(corpus, { version: "1.0.0" }), await writeRun(corpus, { version: "1.1.0" })];
  await writeSite([first], out);
  writeFileSync(join(out, "data/mine.js"), "mine");
  await writeSite([second], out);
  expect(readdirSync(join(out, "data")).sort()).toEqual([
    "claude-1.1.0.js",
    "index.js",
    "mine.js",
    expect.stringMatching(/^run-/),
  ]);
  writeFileSync(join(out, "index.html"), "mine");
  await expect(writeSite([first], out)).rejects.toThrow("is in the way");
});

describe.skipIf(!executablePath)("in Chromium, from disk", () => {
  let browser: Browser;
  let folder: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "agent compat #"));
    const corpus = join(folder, "corpus");
    const events = (option) => [
      ...checkpoint(["\x1b[38;5;196mred\x1b[0m", MARKUP]),
      row({ type: "user", message: { content: MARKUP } }),
      ...checkpoint(["Which?", option], "question", "asked"),
    ];
    await writeRun(corpus, { version: "1.0.0", about: MARKUP, events: events("1. Old") });
    await writeRun(corpus, { version: "1.1.0", about: MARKUP, events: events("1. New") });
    await writeRun(corpus, { version: "1.1.0", scenario: "broken", stops: true });
    await writeSite(findFixtures([corpus]), join(folder, "site"));
    browser = await chromium.launch({ executablePath });
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  async function open(hash = "") {
    const page = await browser.newPage({ offline: true });
    const [requests, errors] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    onTestFinished(() => page.close());
    await page.goto(pathToFileURL(join(folder, "site/index.html")) + hash);
    await page.locator("h1, [role=alert]").waitFor();
    const clean = () => expect([errors, requests.filter((url) => !/^(file|data):/.test(url))]).toEqual([[], []]);
    return { page, requests, clean, texts: (selector) => page.locator(selector).allTextContents() };
  }

  test("the matrix filters, keeps its filters in the address, and loads no run", async () => {
    const { page, texts, requests, clean } = await open();
    expect(await texts("tbody tr")).toEqual(["broken!", "tour✓✓"]);
    await page.getByLabel("Verdict").selectOption("error");
    await page.reload();
    await page.locator("h1").waitFor();
    expect(await texts("tbody tr")).toEqual(["broken!"]);
    await page.getByRole("searchbox").fill("nothing");
    expect(await texts("p.note")).toEqual(["No run matches these filters."]);
    expect(requests.filter((url) => url.includes("/run-"))).toEqual([]);
    clean();
  });

  test("a run steps through coloured frames beside its records, truth and reading, all as text", async () => {
    const { page, texts, clean } = await open();
    await page.locator("a.mark.pass").first().click();
    expect(await page.getByText("red", { exact: true }).evaluate((span) => getComputedStyle(span).color)).toBe(
      "rgb(255, 0, 0)",
    );
    expect(await texts(".screen > div")).toEqual(["red", MARKUP]);
    expect(await texts(".lead")).toEqual([MARKUP]);
    await page.keyboard.press("ArrowRight");
    expect(await texts(".screen > div")).toEqual(["Which?", "1. New"]);
    expect((await texts(".reading tbody tr:first-child > *")).slice(0, 2)).toEqual(["surface", "question (scenario)"]);
    await page.getByRole("button", { name: "Transcript" }).click();
    await page.locator(".events summary").click();
    expect(JSON.parse((await texts(".events pre"))[0]).record.message.content).toBe(MARKUP);
    expect(await texts("output")).toEqual(["frame 1 of 2 · 0.30 s"]);
    expect(await page.locator("img").count()).toBe(0);
    clean();
  });

  test("a release's change leads to the two releases side by side, with the differing rows marked", async () => {
    const { page, texts, clean } = await open("#/release?agent=claude&version=1.1.0");
    await page.locator(".change").getByRole("link", { name: "tour" }).click();
    await page.getByRole("button", { name: "asked" }).click();
    expect([await texts(".side-a .differs"), await texts(".side-b .differs")]).toEqual([["1. Old"], ["1. New"]]);
    clean();
  });

  test("an address that names no run says so", async () => {
    expect(await (await open("#/run?id=absent")).texts("[role=alert]")).toEqual(["This report has no such run."]);
  });
});
