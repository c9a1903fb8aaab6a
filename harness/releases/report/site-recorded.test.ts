import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findFixtures, fixturePath } from "../../../recorders/fixture/corpus.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { sealFixture, writeFixture } from "../../../recorders/fixture/write.js";
import { NO_PAINT } from "../../../reports/printable.js";
import { renderWhen } from "../../../reports/when/text.js";
import { indexFrom } from "../facts/fact.js";
import { when } from "../when/when.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM, PHONE } from "./site.testkit.js";

const ROOT = join(import.meta.dirname, "../../..");
const recorded = (release, name) =>
  join(
    ROOT,
    "fixtures",
    release,
    "linux-x64",
    name.startsWith("headless") ? "headless" : "tmux-3.3a",
    `${name}.tar.gz`,
  );

const published = ["claude", "codex"].map((agent) =>
  indexFrom(JSON.parse(readFileSync(join(ROOT, `docs/compatibility/${agent}.json`), "utf8"))),
);

/** The ratio of WCAG 2, for an element's text on its card. Runs in the page. */
function contrast(element) {
  const channels = (colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number);
  const paper = channels(getComputedStyle(element.closest(".card")).backgroundColor);
  let opacity = 1;
  for (let each = element; each; each = each.parentElement) opacity *= Number(getComputedStyle(each).opacity);
  const ink = channels(getComputedStyle(element).color).map((part, at) => part * opacity + paper[at] * (1 - opacity));
  const linear = (part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const lights = [ink, paper].map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

describe.skipIf(!CHROMIUM)("recorded runs in Chromium", () => {
  const open = browsing(async (folder) => {
    const corpus = join(folder, "corpus");
    async function copy(name, edit) {
      const { manifest, timeline } = await readFixture(recorded("claude/2.1.358", name));
      await writeFixture(fixturePath(corpus, manifest), sealFixture(manifest, edit(timeline)));
    }
    await copy("send", (events) => events.map((event) => (event.type === "frame" ? { ...event, ansi: "" } : event)));
    await copy("status", (events) => events.filter(({ type }) => type !== "frame" && type !== "truth"));
    const pairs = ["question-blocking", "send-texts", "approval-command", "interrupt", "headless-turn"];
    const files = [
      ...pairs.flatMap((name) => [recorded("claude/2.1.302", name), recorded("claude/2.1.358", name)]),
      ...["peer-message", "screen-tour.default-213x63"].map((name) => recorded("claude/2.1.358", name)),
      recorded("codex/0.147.0", "codex-queue"),
      ...findFixtures([corpus]),
    ];
    await writeSite(files, join(folder, "site"), published);
  });

  test("the search gives the answers of `when`, and loads the facts once", async () => {
    const { page, texts, requests } = await open();
    const searched = published.map((index) => ({ ...index, versions: index.releases.map(({ version }) => version) }));
    for (const text of ["esc to interrupt", "turn_duration", "user_message", "❯ No, exit", "exec --FULL-auto"]) {
      const answer = renderWhen(when(published, text), searched, NO_PAINT).match(/^(Claude Code|Codex CLI), .*/gm);
      await page.getByRole("searchbox").fill(text);
      await page.locator(".answer", { hasText: answer[0] }).first().waitFor();
      expect(await texts(".answer")).toEqual(answer);
    }
    expect(requests.filter((url) => url.endsWith("/facts.js"))).toHaveLength(1);
  });

  test("a match opens its frame with the row marked, or names the command for a run that the site lacks", async () => {
    const { page, texts } = await open("#/?q=Type something else");
    await page.getByRole("link", { name: "Open the frame" }).first().click();
    expect(await texts(".screen > .shows")).toEqual([expect.stringMatching(/3\. Type something else\s*$/)]);
    const other = await open("#/?q=user_message");
    expect(await other.texts(".match code")).toContainEqual(expect.stringMatching(/^agent-compat show codex\/0.146.1/));
  });

  test("a comparison lists only its scenario's changes, even when begun from the older run", async () => {
    const { page, texts, openRun } = await open();
    await openRun("question-blocking", "2.1.302");
    await page.getByRole("button", { name: "Compare" }).click();
    expect(await texts(".side-a .differs")).toContainEqual(expect.stringContaining("4. Chat about this"));
    const changes = (await texts(".change")).join("\n");
    expect(changes).toContain("+ question (blocking): Type something else");
    expect(changes).not.toMatch(/tab to amend|pasted_content|approval|Interrupted/i);
  });

  test("a change to a record opens that record in both runs", async () => {
    const { page, texts } = await open("#/release?agent=claude&version=2.1.358");
    await page
      .locator(".change", { hasText: "wrapper <pasted_content>" })
      .getByRole("link", { name: "send-texts" })
      .click();
    expect(await texts(".side-b mark")).toEqual([expect.stringMatching(/<pasted_content .*Windows/)]);
    expect(await texts(".side-a .record")).toEqual([
      expect.stringMatching(/does not show.*"content": "Lines.*Windows/s),
    ]);
  });

  test("each of two terminals has its name, and steps through its own frames in order", async () => {
    const { page, texts, openRun } = await open();
    await openRun("peer-message", "2.1.358");
    for (const terminal of ["sender", "main"]) {
      await page.getByRole("button", { name: terminal, exact: true }).click();
      await page.getByRole("slider").press("End");
      const count = Number(/of (\d+)/.exec((await texts("output"))[0])[1]);
      const seen = await page.getByRole("button", { name: "Previous frame" }).evaluate(
        (button, count) =>
          Array.from({ length: count }, () => {
            const shown = document.querySelector("output").textContent.split(" ")[1];
            button.click();
            return `${document.querySelector(".terminals [aria-pressed=true]").textContent} ${shown}`;
          }),
        count,
      );
      expect(seen).toEqual(Array.from({ length: count }, (_, at) => `${terminal} ${count - at}`));
    }
  });

  test("a run with no terminal shows its lines, alone and side by side", async () => {
    const { page, texts, openRun } = await open();
    await openRun("headless-turn", "2.1.358");
    expect((await texts(".pipes > .stdout"))[0]).toMatch(/^← \{"type":"system"/);
    await page.getByRole("button", { name: "Compare" }).click();
    expect(await texts(".even output")).toEqual(Array(2).fill(expect.stringMatching(/^line \d+ of/)));
  });

  test("an unsupported run says what the release lacks, and is no problem", async () => {
    const { page, texts, openRun } = await open();
    await openRun("codex-queue", "0.147.0");
    expect(await texts(".notice strong")).toEqual(["This release has no codex queue."]);
    expect(await texts("h2")).toEqual([expect.stringMatching(/^\d+ checks, up to the agent's refusal$/)]);
    expect(await page.locator(".problem").count()).toBe(0);
  });

  test("a failed run opens at its first failure, which it lists first", async () => {
    const { texts, openRun } = await open();
    await openRun("send", "2.1.358");
    expect(await texts(".problem")).toEqual([expect.stringMatching(/^A check failed\. \S+: expected /)]);
    const [verdict, , evidence, place] = await texts(".checks tr:first-child > *");
    expect([verdict, evidence]).toEqual(["fail", expect.stringMatching(/^Expected .*At fault: /)]);
    expect(await texts("output")).toEqual([expect.stringContaining(` · ${place} · `)]);
  });

  test("a run that has lost its frames says so, and still shows its events", async () => {
    const { texts, openRun } = await open();
    await openRun("status", "2.1.358");
    expect(await texts(".problem")).toEqual([expect.stringContaining("recording.complete")]);
    expect(await texts(".run .note")).toEqual([expect.stringContaining("This run has no screen")]);
    expect(await texts(".events summary > b")).toContain("input");
  });

  test("on a phone a wide frame scrolls at a legible size, and the page and its checks do not", async () => {
    const { page, openRun } = await open("", PHONE);
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    expect(await width()).toBe(390);
    await openRun("screen-tour (default-213x63)", "2.1.358");
    expect(await page.locator(".screen").evaluate((screen) => getComputedStyle(screen).fontSize)).toBe("12px");
    const box = page.locator(".window > .scroll");
    await box.evaluate((element) => element.scrollTo(900, 0));
    await page.getByRole("button", { name: "Next frame" }).click();
    expect(await box.evaluate((element) => element.scrollLeft)).toBe(900);
    expect((await page.locator(".checks td:nth-child(3)").first().boundingBox()).width).toBeGreaterThan(300);
    expect(await width()).toBe(390);
  });

  test.each(["light", "dark"])("events that are still to come can be read in %s mode", async (colorScheme) => {
    const { page, openRun } = await open("", { colorScheme });
    await openRun("interrupt", "2.1.358");
    for (const part of ["time", "b", "span"])
      expect(await page.locator(`.later ${part}`).first().evaluate(contrast)).toBeGreaterThan(4.5);
  });
});
