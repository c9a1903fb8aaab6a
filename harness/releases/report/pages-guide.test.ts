import { expect, test } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { plain } from "../../../reports/diff/change.js";
import { agentPage } from "../../../reports/pages/agent-page.js";
import { catalogue } from "../../scenario/catalogue.js";
import { runsOf } from "../../scenario/resolve.js";
import { observed, row, writeRun } from "../diff/corpus.testkit.js";
import { wordingOf } from "../diff/sentences.js";
import { agents } from "../history/data.js";
import { releaseNotes } from "./notes.js";
import { pagesOf } from "./pages.js";
import { factNamed, guideOf } from "./pages-guide.js";

/** A release for each run, from 1.0.0 on. A null stands for a release that has only another scenario. */
async function releasesWith(scenario: string, runs: (object[] | null)[]) {
  const corpus = scratchFolder();
  for (const [minor, events] of runs.entries()) {
    await writeRun(corpus, { version: `1.${minor}.0`, ...(events && { scenario, events }) });
  }
  return releaseNotes(findFixtures([corpus]));
}

test("a range says how many of its releases were checked, and ends with the last that was", async () => {
  const wrapped = (value) => [observed("paste-wrapped", value)];
  const releases = await releasesWith("send-texts", [wrapped(false), null, wrapped(false), null, wrapped(true), null]);
  expect(pagesOf(releases)["claude/README.md"]).toContain(
    [
      "- The transcript has a long paste inside a `<pasted_content>` tag. _(1.4.0)_",
      "- **Formerly:** The transcript has a long paste as it was sent, with no tag around it. _(1.0.0 to 1.2.0, 2 of 3 checked, not in 1.4.0)_",
    ].join("\n"),
  );
});

test("a note is said only of releases on which its scenario passed and its facts were seen", async () => {
  const error = [row({ type: "assistant", isApiErrorMessage: true })];
  const releases = await releasesWith("turn-failed", [error, error, error, [row({ type: "assistant" })]]);
  for (const [at, { results }] of releases.notes.entries()) results[0].verdict = at === 0 ? "fail" : "pass";
  const page = pagesOf(releases)["claude/README.md"];
  expect(page).toContain("with `isApiErrorMessage: true`. _(1.1.0 to 1.2.0, not in 1.3.0)_");
  expect(page).not.toContain("turn_duration");
});

test("a note is not borne out by a fact that only another scenario shows", async () => {
  const corpus = scratchFolder();
  await writeRun(corpus, { version: "1.0.0", scenario: "turn-failed" });
  await writeRun(corpus, { version: "1.0.0", events: [row({ type: "assistant", isApiErrorMessage: true })] });
  const releases = await releaseNotes(findFixtures([corpus]));
  for (const result of releases.notes[0].results) result.verdict = "pass";
  expect(pagesOf(releases)["claude/README.md"]).not.toContain("isApiErrorMessage");
});

test("what timing decides is given as a share of the runs, and not as a change", async () => {
  const runs = [false, true, false].map((value) => [observed("typed-0ms-submits", value, false)]);
  const page = pagesOf(await releasesWith("paste-window", runs))["claude/README.md"];
  expect(page).toContain("typed text does not submit it. This depends on timing, and held in 2 of 3 runs.");
  expect(page).not.toContain("Formerly");
});

test.each([
  [
    "headless-approval default.permission-mode",
    ["default", "auto"],
    "With no permission mode and no model given, a headless run is in the mode `auto`. Before, it was `default`.",
  ],
  [
    "hook-payloads hooks.on-esc",
    [[], ["Interrupt"]],
    "Esc during a turn fires `Interrupt`. Before: Esc during a turn fires no hook.",
  ],
  [
    "delivery-after-esc rows.after-rewind",
    [["idle-row-1"], ["idle-row-1", "command-row-1", "command-row-2"]],
    "New: After `/rewind`, the model still sees some of what a plugin added: text that was added to the transcript once Esc had stopped a shell command.",
  ],
])("a change to %s is a sentence", async (where, values, sentence) => {
  const [scenario, name] = where.split(" ");
  const { notes } = await releasesWith(
    scenario,
    values.map((value) => [observed(name, value)]),
  );
  expect(notes[1].diff.changes.map(({ summary }) => plain(summary))).toEqual([sentence]);
});

test("the catalogue's sentences name observations and facts that exist, and stay out of what is recorded", () => {
  const indexes = Object.values(agents);
  const unknown = catalogue().flatMap(({ id, steps, observations = {}, guide = [] }) => [
    ...Object.keys(observations).filter((name) => !steps.some(({ observe }) => observe?.name === name)),
    ...guide
      .flatMap(({ facts = [], lists = [] }) => facts.concat(lists))
      .filter((named) => !indexes.some((index) => factNamed(index, named)))
      .map((named) => `${id}: ${named}`),
  ]);
  expect(unknown).toEqual([]);
  const worded = catalogue().find(({ id }) => id === "hook-payloads");
  const [{ scenario }] = runsOf(worded, { agent: "codex", version: "0.159.2" });
  expect(Object.keys(worded)).toEqual(expect.arrayContaining(["guide", "observations"]));
  expect([scenario.guide, scenario.observations]).toEqual([undefined, undefined]);
});

test("every observation that has changed between two releases has a sentence", () => {
  const unworded = Object.values(agents).flatMap(({ facts, runSets, wordings }) =>
    facts
      .filter(({ what, spans }) => what === "observation" && new Set(spans.map(({ value }) => `${value}`)).size > 1)
      .filter(({ name, spans }) =>
        spans.some(({ runs, value }) => !wordingOf({ wordings }, runSets[runs][0], name)?.sentence(value)),
      )
      .map(({ name }) => name),
  );
  expect(unworded).toEqual([]);
});

test("the published facts give the signs and the dialogs' keys, and no hint of a rare screen", () => {
  const [claude, codex] = [agents.claude, agents.codex].map((index) => agentPage(guideOf(index, [])));
  expect(claude).toContain("| Working | `esc to interrupt` in the footer |");
  expect(claude).toMatch(/\| 2\.1\.218 to .* \| \*\*1\*\* `Yes, I trust this folder` ←<br>\*\*2\*\* `No, exit` \|/);
  expect(claude).not.toContain("↓ to manage");
  expect(codex).toContain("| Both, so it tells nothing | `? for shortcuts` in the footer | 0.15");
  expect(codex).not.toContain("| Working | `Plan mode`");
});
