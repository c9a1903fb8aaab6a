import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { Phrase } from "../../../reports/diff/change.js";
import { printable } from "../../../reports/printable.js";

export const CHROMIUM = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export const PHONE = { viewport: { width: 390, height: 844 } };

/** A phrase as the page shows it. */
export const textOf = (phrase: Phrase) =>
  printable(phrase.map((part) => (typeof part === "string" ? part : part.code)).join(""));

/** Of two runs side by side: what each has marked and says of it, and whether each one's first mark can be seen. */
export const marksOn = (page: Page) =>
  page.evaluate(() => {
    const sides = [...document.querySelectorAll(".even > div")];
    const [left, right] = sides.map((side) => {
      const texts = (selector) => [...side.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
      return { marked: texts(".shows").join("\n"), said: texts(".notice, .problem, figcaption").join("\n") };
    });
    const marks = sides.flatMap((side) => side.querySelector(".shows") ?? []);
    const isSeen = (mark) => {
      const { left, top } = mark.getBoundingClientRect();
      return mark.contains(
        document.elementFromPoint(
          Math.max(left, mark.parentElement.parentElement.getBoundingClientRect().left) + 12,
          top + 5,
        ),
      );
    };
    return { left, right, inView: marks.length > 0 && marks.every(isSeen) };
  });

/**
 * Has `write` put a site into `site` under a new folder, and gives a function that opens it from disk, offline. A test
 * fails if its page throws or asks a network for anything.
 */
export function browsing(write: (folder: string) => Promise<unknown>) {
  let browser: Browser;
  let folder: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "agent compat #"));
    await write(folder);
    browser = await chromium.launch({ executablePath: CHROMIUM });
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  return async function open(hash = "", options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const [requests, errors]: string[][] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect([errors, requests.filter((url) => !/^(file|data):/.test(url))]).toEqual([[], []]);
    });
    await page.goto(pathToFileURL(join(folder, "site/index.html")) + hash);
    await page.locator("h1, [role=alert]").waitFor();
    return {
      page,
      requests,
      site: join(folder, "site"),
      /** Goes to another address, and waits for its view. */
      async go(address: string) {
        await page.evaluate((address) => {
          document.querySelector("main").replaceChildren();
          if (location.hash === address) dispatchEvent(new Event("hashchange"));
          else location.hash = address;
        }, address);
        await page.locator("h1, [role=alert]").waitFor();
      },
      /** The sorted summaries of the changes on the page, the folded ones too. */
      everyChange: () =>
        page.evaluate(() => {
          for (const fold of document.querySelectorAll("section > details")) fold.dispatchEvent(new Event("toggle"));
          return [...document.querySelectorAll(".change .summary")].map(({ textContent }) => textContent).sort();
        }),
      /** Waits until there is at least one. */
      async texts(selector: string) {
        await page.locator(selector).first().waitFor({ state: "attached" });
        return page.locator(selector).allTextContents();
      },
      /** From the front page's matrix. */
      async openRun(scenario: string, version: string) {
        await page.locator(`a.mark[title^="${scenario} on ${version}"]`).click();
        await page.locator(".run").waitFor();
      },
    };
  };
}
