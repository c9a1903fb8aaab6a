import fc from "fast-check";
import { expect, test } from "vitest";
import { findChange, runSearch } from "./run-search.js";
import { differencesIn, likelyAfter, WHOLE } from "./search.js";

const search = (outcomes) =>
  findChange(
    outcomes.map((_, index) => String(index)),
    async (version) => ({ version, outcome: outcomes[version] }),
  );

test("finds the change among any releases that cannot run, and tries none twice", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { maxLength: 40 }), fc.nat(40), async (runs, change) => {
      const outcomes = runs.map((can, index) => (can ? (index < change ? "pass" : "fail") : null));
      const { lastGood, firstBad, skipped, trials } = await search(outcomes);
      const [good, bad] = [outcomes.lastIndexOf("pass"), outcomes.indexOf("fail")];
      expect(new Set(trials.map((trial) => trial.version)).size).toBe(trials.length);
      if (good === -1 || bad === -1) expect(firstBad).toBeNull();
      else expect([lastGood, firstBad, skipped.length]).toEqual([String(good), String(bad), bad - good - 1]);
    }),
    { seed: 1 },
  ));

test("halves the range at each trial", async () => {
  const { firstBad, trials } = await search(Array.from({ length: 130 }, (_, index) => (index < 77 ? "fail" : "pass")));
  expect([firstBad, trials.length <= 10]).toEqual(["77", true]);
});

/** Searches releases named by their position. `result` gives each test's outcome on its nth run there. */
async function confirmed(count, result, more = {}) {
  const releases = Array.from({ length: count }, (_, index) => String(index));
  const times = {};
  const attempts = await runSearch({
    releases,
    confirm: true,
    ...more,
    async attempt(version) {
      times[version] = (times[version] ?? 0) + 1;
      const passes = Object.entries(result(Number(version), times[version]));
      return { version, outcomes: new Map(passes.map(([name, ok]) => [name, ok ? "pass" : "fail"])) };
    },
  });
  const found = differencesIn(releases, attempts).filter((each) => each.confirmed);
  return { attempts, releases, found: found.map(({ subject, older, newer }) => `${subject} ${older} ${newer}`.trim()) };
}

test("one boundary among 120 releases is found and confirmed in at most 11 runs, wherever it is", async () => {
  for (let bad = 1; bad < 120; bad++) {
    const { attempts, found } = await confirmed(120, (at) => ({ [WHOLE]: at < bad }));
    expect([found, attempts.length <= 11]).toEqual([[`${bad - 1} ${bad}`], true]);
  }
});

test("each test has its own boundaries, even where the command fails on both ends", async () => {
  const { found } = await confirmed(50, (at) => ({ [WHOLE]: false, early: at < 7, late: at < 41, mended: at >= 20 }));
  expect(found).toEqual(["early 6 7", "late 40 41", "mended 19 20"]);
});

test("one failure that does not repeat is no boundary, and does not hide the real one", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(29), fc.integer({ min: 1, max: 30 }), async (flake, bad) => {
      const { found } = await confirmed(30, (at, nth) => ({ [WHOLE]: at < bad && (at !== flake || nth > 1) }));
      // A flake on the oldest release makes both ends alike, and one beside the boundary widens it.
      const expected = bad === 30 || flake === 0 ? [] : [`${flake === bad - 1 ? bad - 2 : bad - 1} ${bad}`];
      expect(found).toEqual(expected);
    }),
    { seed: 1 },
  ));

test("a test that alternates on every release ends the search soon, with no boundary", async () => {
  const { attempts, found } = await confirmed(120, (at, nth) => ({ [WHOLE]: (at + nth) % 2 === 0 }));
  expect([found, attempts.length < 30]).toEqual([[], true]);
});

test("whichever way a run goes, the next release was among those to download meanwhile", async () => {
  const { attempts, releases } = await confirmed(120, (at) => ({ [WHOLE]: at < 77 }));
  for (const [at, { version }] of attempts.slice(0, -3).entries()) {
    const likely = likelyAfter({ releases, confirm: true }, attempts.slice(0, at), version);
    expect([likely.includes(attempts[at + 1].version), likely.length <= 2]).toEqual([true, true]);
  }
});
