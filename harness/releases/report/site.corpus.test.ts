// The site of the whole bundled corpus, in a browser.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { ofGrade } from "../../../reports/diff/change.js";
import { diffSentence } from "../../../reports/diff/wording.js";
import { diffOf } from "../diff/compare.js";
import { statusOn } from "../facts/fact.js";
import { indexedAgents, loadFacts } from "../history/load.js";
import { when } from "../when/when.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM, marksOn, textOf } from "./site.testkit.js";

const CORPUS = join(import.meta.dirname, "../../../fixtures");
const indexes = await Promise.all(indexedAgents().map((agent) => loadFacts(agent)));

/** About `count` items, evenly spaced. */
const sample = (items, count) => items.filter((_, at) => at % Math.ceil(items.length / count) === 0);
const versionsOf = ({ releases }) => releases.map(({ version }) => version);

describe.skipIf(!CHROMIUM)("the site of the bundled corpus", () => {
  const open = browsing((folder) => writeSite(findFixtures([CORPUS]), join(folder, "site")));

  describe.each(indexes)("$title", (index) => {
    const { agent } = index;
    const versions = versionsOf(index);
    const steps = versions.slice(1).map((to, at) => diffOf(index, versions[at], to));
    const summariesOf = ({ changes, possible }) =>
      [...changes, ...possible].map(({ summary }) => textOf(summary)).sort();

    test("each breaking change's first link marks a difference, and scrolls to it", async () => {
      const { page, go } = await open();
      const faults = [];
      let tried = 0;
      for (const diff of steps) {
        // No run shows the generated schema.
        for (const { summary } of ofGrade(diff.changes, "breaking").filter(({ area }) => area !== "schema")) {
          const text = textOf(summary);
          await go(`#/release?agent=${agent}&version=${diff.to}`);
          const card = page.locator(".change", { has: page.getByText(text, { exact: true }) }).first();
          await go(await card.locator(".seen-in a").first().getAttribute("href", { timeout: 5000 }));
          const { left, right, inView } = await marksOn(page);
          const named = await page.locator(".title + .change").count();
          const differs = left.marked !== right.marked && left.said !== right.said;
          if (!(differs && inView && named)) faults.push({ version: diff.to, text, left, right, inView, named });
          tried++;
        }
      }
      expect(faults).toEqual([]);
      expect(tried).toBeGreaterThan(10);
    });

    test("every release's page, and sampled ranges, list the changes that `diff` gives", async () => {
      const { go, everyChange, texts } = await open();
      const ends = sample(versions, 6);
      const ranges = ends.flatMap((from, at) => [...ends.slice(at + 1), ""].map((to) => [from, to]));
      for (const diff of steps) {
        await go(`#/release?agent=${agent}&version=${diff.to}`);
        expect([diff.to, await everyChange()]).toEqual([diff.to, summariesOf(diff)]);
      }
      for (const [from, to] of ranges.filter(([from]) => from !== versions.at(-1))) {
        const diff = diffOf(index, from, to || versions.at(-1));
        await go(`#/changes?agent=${agent}&from=${from}&to=${to}`);
        expect([from, to, await texts(".lead"), await everyChange()]).toEqual([
          from,
          to,
          [diffSentence(diff)],
          summariesOf(diff),
        ]);
      }
    });

    test("the search gives `when`'s answer for sampled facts, and its bar gives the history's status on each release", async () => {
      const { page, go, texts } = await open();
      const named = index.facts.filter(({ what }) =>
        ["kind", "flag", "command", "tool", "slash-command"].includes(what),
      );
      const changed = named.filter(({ periods }) => periods.length > 1);
      let bars = 0;
      for (const fact of [...sample(changed, 40), ...sample(index.facts, 20)]) {
        const { answer, matches } = when([index], fact.name);
        await go(`#/?${new URLSearchParams({ agent, q: fact.name })}`);
        if (matches.length === 0) continue;
        expect(await texts(".overall")).toEqual(answer.map((line) => line.replaceAll("`", "")));
        if (matches.length > 1 || !named.includes(fact)) continue;
        const cells = await page
          .locator(".releases > a")
          .evaluateAll((all) => all.map(({ classList }) => classList[0]));
        expect([fact.name, cells]).toEqual([fact.name, versions.map((version) => statusOn(index, fact, version))]);
        bars++;
      }
      expect(bars).toBeGreaterThan(10);
    });
  });
});
