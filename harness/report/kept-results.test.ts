import { expect, test } from "vitest";
import { renderSummary } from "../../reports/summary.js";
import { alwaysIdle } from "../checks/wrong-subjects.testkit.js";
import { recorded } from "../replay/corpus.testkit.js";
import { replayFixture } from "../replay/replay.js";
import { abridger, packedResults } from "./kept-results.js";

const { fixture, path, ours } = await recorded("codex", "send-while-working");
const [passed] = replayFixture(fixture, path);
const [failed] = replayFixture(fixture, path, alwaysIdle(ours));

test.each([0, 1, 100, 250])("%i packed results come back whole and in order", (length) => {
  const results = Array.from({ length }, (_, durationMs) => ({ ...passed, durationMs }));
  const packed = packedResults();
  for (const result of results) packed.add(result);
  expect([...packed]).toEqual(results);
});

test("abridged results give the same summary", () => {
  const results = [passed, failed, { ...passed, scenario: "other" }];
  const abridged = results.map(abridger());
  expect(abridged.map(({ verdict, checks }) => [verdict, checks.length > 0])).toEqual([
    ["pass", false],
    ["fail", true],
    ["pass", false],
  ]);
  expect(renderSummary({ results: abridged, notCovered: [] })).toBe(renderSummary({ results, notCovered: [] }));
});
