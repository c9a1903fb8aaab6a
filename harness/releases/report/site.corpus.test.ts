// The site of every release's history, in a browser: it agrees with the commands, and its links show what they promise.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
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

const stepsOf = (index) =>
  versionsOf(index)
    .slice(1)
    .map((to, at) => diffOf(index, index.releases[at].version, to));

/** A run of every release, and the runs that the first fact of each breaking change names. No other is opened here. */
function fixturesOf(index) {
  const archives = index.releases.map(({ runs }) =>
    Object.values(runs).find(({ fixture }) => fixture.endsWith(".tar.gz")),
  );
  const breaking = stepsOf(index).flatMap((diff) => ofGrade([...diff.changes, ...diff.possible], "breaking"));
  const sides = breaking.flatMap(({ area, facts }) => (area === "schema" ? [] : Object.values(facts[0].sides)));
  return [...new Set([...archives, ...sides].flatMap((each) => (each ? join(CORPUS, each.fixture) : [])))];
}

describe.skipIf(!CHROMIUM)("the site of the published history", () => {
  const open = browsing((folder) => writeSite(indexes.flatMap(fixturesOf), join(folder, "site"), indexes));

  describe.each(indexes)("$title", (index) => {
    const { agent } = index;
    const versions = versionsOf(index);
    // A release's page keeps only those possible changes that are first seen on it.
    const steps = stepsOf(index).map((diff) => ({
      ...diff,
      possible: diff.possible.filter(({ first }) => first === diff.to),
    }));
    const summariesOf = ({ changes, possible }) =>
      [...changes, ...possible].map(({ summary }) => textOf(summary)).sort();

    test("each breaking change's first link marks a difference, and scrolls to it", async () => {
      const { page, go, everyChange } = await open();
      const faults = [];
      let tried = 0;
      for (const diff of steps) {
        // No run shows the generated schema.
        const breaking = ofGrade([...diff.changes, ...diff.possible], "breaking");
        for (const { summary } of breaking.filter(({ area }) => area !== "schema")) {
          const text = textOf(summary);
          await go(`#/release?agent=${agent}&version=${diff.to}`);
          await everyChange();
          const address = await page.locator(".change").evaluateAll((cards, text) => {
            const card = cards.find((each) => each.querySelector(".summary").textContent === text);
            return card.querySelector(".seen-in a")?.hash ?? "#/compare";
          }, text);
          await go(address);
          const { left, right, inView } = await marksOn(page);
          const named = await page.locator(".title + .change").count();
          const differs = left?.marked !== right?.marked && left.said !== right.said;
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
