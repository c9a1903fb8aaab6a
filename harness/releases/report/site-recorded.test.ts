import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findFixtures, fixturePath } from "../../../recorders/fixture/corpus.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { sealFixture, writeFixture } from "../../../recorders/fixture/write.js";
import { indexedAgents, publishedFacts } from "../history/load.js";
import { when } from "../when/when.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM, marksOn, PHONE } from "./site.testkit.js";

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

const published = indexedAgents().map(publishedFacts);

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
    const pairs = ["question-blocking", "send-texts", "interrupt", "headless-turn"];
    const files = [
      ...pairs.flatMap((name) => [recorded("claude/2.1.302", name), recorded("claude/2.1.358", name)]),
      ...["peer-message", "screen-tour.default-213x63"].map((name) => recorded("claude/2.1.358", name)),
      ...["325", "326"].map((patch) => recorded(`claude/2.1.${patch}`, "turn-failed")),
      ...["346", "347"].map((patch) => recorded(`claude/2.1.${patch}`, "hook-payloads.default-look")),
      ...["227", "228"].map((patch) => recorded(`claude/2.1.${patch}`, "interrupt.default-look")),
      recorded("codex/0.147.0", "codex-queue"),
      ...findFixtures([corpus]),
    ];
    await writeSite(files, join(folder, "site"), published);
  });

  test("the search gives the answers of `when`, and loads the facts once", async () => {
    const { page, texts, requests } = await open();
    for (const text of ["esc to interrupt", "sessionId", '"user_message"', "codex exec --full-auto", "-a untrusted"]) {
      const answer = when(published, text).answer.map((line) => line.replaceAll("`", ""));
      await page.getByRole("searchbox").fill(text);
      await page.locator(".overall", { hasText: answer[0] }).waitFor();
      expect([answer.length > 0, await texts(".results > :first-child > .overall")]).toEqual([true, answer]);
    }
    expect(requests.filter((url) => url.endsWith("/facts.js"))).toHaveLength(1);
  });

  test("a match opens its frame with the row marked, or names the command for a run that the site lacks", async () => {
    const { page, texts } = await open("#/?q=Type something else");
    await page.getByRole("link", { name: "See it in" }).first().click();
    expect(await texts(".screen > .shows")).toEqual([expect.stringMatching(/3\. Type something else\s*$/)]);
    const other = await open("#/?q=user_message");
    expect(await other.texts(".match code")).toContainEqual(expect.stringMatching(/^agent-compat show codex\/0.146.1/));
  });

  test("a comparison lists only its scenario's changes, even when begun from the older run", async () => {
    const { page, texts, openRun } = await open();
    await openRun("question-blocking", "2.1.302");
    await page.getByRole("button", { name: "Compare" }).click();
    expect(await texts(".side-a .differs")).toContainEqual(expect.stringContaining("4. Chat about this"));
    expect(await texts("h1")).toEqual(["Claude Code 2.1.302 and 2.1.358 in tmux 3.3a / question-blocking"]);
    const changes = (await texts(".change")).join("\n");
    expect(changes).toContain("+ question (blocking): Type something else");
    expect(changes).not.toMatch(/tab to amend|pasted_content|approval|Interrupted/i);
  });

  test("a change to a record opens that record in both runs", async () => {
    const { page, texts } = await open("#/changes?agent=claude&from=2.1.302");
    await page
      .locator(".change", { has: page.locator(".summary", { hasText: "tag <pasted_content>" }) })
      .getByRole("link", { name: "send-texts" })
      .click();
    expect(await texts(".side-b mark")).toEqual([expect.stringMatching(/<pasted_content .*Windows/)]);
    expect(await texts(".side-a .record")).toEqual([
      expect.stringMatching(/does not show.*"content": "Lines.*Windows/s),
    ]);
  });

  test.each([
    ["2.1.326", "turn_duration", '"subtype": "turn_duration",', ""],
    ["2.1.228", "Title.", expect.stringMatching(/^[⠂⠐] /), expect.stringMatching(/^[◐◑] /)],
  ])("the first link of %s's change to %s marks what differs, in view", async (version, text, ...marked) => {
    const { page } = await open(`#/release?agent=claude&version=${version}`, {
      viewport: { width: 1200, height: 400 },
    });
    await page.locator(".change", { hasText: text }).locator(".seen-in a").first().click();
    await page.locator(".even").waitFor();
    const { left, right, inView } = await marksOn(page);
    expect([left.marked, right.marked, inView]).toEqual([...marked, true]);
  });

  test("a field that has two types in one run is marked where it has the type that the other run lacks", async () => {
    const { page, go, openRun } = await open();
    await openRun("hook-payloads (default-look)", "2.1.347");
    await page.getByRole("button", { name: "Compare" }).click();
    await page.locator(".even").waitFor();
    await go(`${new URL(page.url()).hash}&fact=transcript+field+assistant+perTurnEffort`);
    const { left, right } = await marksOn(page);
    expect([left.marked, right.marked]).toEqual(['"perTurnEffort": "medium",', '"perTurnEffort": null,']);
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
    await page.getByRole("button", { name: "sender", exact: true }).click();
    await page.getByRole("slider").press("End");
    await page.waitForURL(/terminal=sender/);
    const copy = await open(new URL(page.url()).hash);
    expect(await copy.texts(".terminals [aria-pressed=true]")).toEqual(["sender"]);
  });

  test("a headless line wraps and opens whole, and side by side the lines that differ are marked", async () => {
    const { page, texts, openRun } = await open("", PHONE);
    await openRun("headless-turn", "2.1.358");
    await page.locator(".pipes > .stdout summary").first().click();
    const { timeline } = await readFixture(recorded("claude/2.1.358", "headless-turn"));
    expect(JSON.parse((await texts(".pipes pre"))[0])).toEqual(timeline.find(({ pipe }) => pipe === "stdout").record);
    expect(await page.locator(".window > .scroll").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

    await page.getByRole("button", { name: "Compare" }).click();
    const last = page.locator(".side-b .pipes > .differs").last();
    expect(await last.locator("small").textContent()).toMatch(/^Only in this run: .*written_at \(string\)/);
    await last.locator("summary").click();
    expect(await texts(".side-b .pipes mark")).toContainEqual(expect.stringContaining('"written_at"'));
    expect(await page.locator(".side-b .pipes > .stdout:not(.differs)").count()).toBeGreaterThan(3);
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
