import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { problemsIn } from "../../../recorders/validate.js";
import { diffDocument } from "../../../reports/diff/json.js";
import { CONTROL, HOSTILE } from "../../../reports/samples.testkit.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { checkpoint, observed, row, writeRun } from "./corpus.testkit.js";
import { diffReleases } from "./diff.js";

async function diffOf(before, after, agent = "claude") {
  const corpus = scratchFolder();
  for (const run of [before].flat()) await writeRun(corpus, { agent, version: "1.0.0", ...run });
  for (const run of [after].flat()) await writeRun(corpus, { agent, version: "1.1.0", ...run });
  return diffDocument((await diffReleases({ agent, range: "1.0.0..1.1.0", corpus })).diff);
}

const lines = async (before, after, agent?) =>
  (await diffOf(before, after, agent)).changes.map(({ grade, area, summary, items }) =>
    [`${grade} ${area}: ${summary}`, ...items].join(" | "),
  );

const screen = (...args) => ({ events: checkpoint(...args) });
const RULE = "─".repeat(20);

describe("screens", () => {
  test.each([
    ["claude", ["v1.0.0 Done MKAAAAAA at 9:05 AM, in 1m 3s"], ["v1.1.0 Done MKBBBBBB at 11:48 PM, in <1s"]],
    [
      "claude",
      ["01a2ad71-228b-7362-a701-7de08fb810ad 127.0.0.1:4000"],
      ["f685d1cd-c851-4448-a8e3-f8d08f335858 127.0.0.1:51234"],
    ],
    [
      "claude",
      ["✻ Baking… (3s)", "  ⎿  Tip: one", "     wrapped", "✻ Baked for 2s"],
      ["· Musing…", "  ⎿  Tip: two", "✻ Brewed for 9s"],
    ],
    ["claude", ["    a hint", RULE, '❯ Try "this"'], ["", RULE, '❯ Try "that"']],
    [
      "codex",
      ["  >_ OpenAI Codex (v1.0.0)", "     /w", "", "  Hello."],
      ["  >_ OpenAI Codex (v1.1.0)", "     /w", "", "  Shall we?"],
    ],
    ["codex", ["  Hello.", "", "› Go"], ["", "  Shall we,", "  then?", "", "› Go"]],
    ["codex", ["a3ec-55f69b3b3d68) 711.sock"], ["89b1-1c1e644c90aa) 20417.sock"]],
    ["claude", ["● Bash(ls)", "  on · ← for ag…", "  on   ● high · /effort"], ["  Bash(ls)", "  on · ← for agents"]],
    ["claude", [" tmux detected · scroll with… ▔"], ["▔▔▔▔▔▔▔▔▔ ◐ medium · /effort ▔"]],
    ["codex", ["› Explain this codebase", "  work ⠋"], ["› Implement {feature}", "  work"]],
  ])("%s: %j and %j differ in nothing", async (agent, before, after) => {
    expect(await lines(screen(before), { ...screen(after), marker: "MKBBBBBB" }, agent)).toEqual([]);
  });

  test("a glyph of another set is a change, and one of the same set is not", async () => {
    const titled = (title) => ({
      events: checkpoint([">"]).map((each) => ("ansi" in each ? { ...each, title } : each)),
    });
    expect(await lines(titled("⠂ Work"), titled("⠐ Work"))).toEqual([]);
    expect(await lines(titled("⠂ Work"), titled("◐ Work"))).toEqual([
      "notable title: The terminal's title lost `‹⠂|⠐› Work`, and gained `‹◐|◑› Work`.",
    ]);
  });

  test("Codex's warning about the machine's bubblewrap is no change", async () => {
    const message = { method: "configWarning", params: { summary: "Codex could not find bubblewrap on PATH." } };
    const warning = { type: "rpc", peer: "tui", connection: 1, direction: "from-server", message };
    const warned = { events: [warning, ...checkpoint(["? for shortcuts    ⚠ 1 warning · f2 to view"])] };
    expect(await lines(screen(["? for shortcuts"]), warned, "codex")).toEqual([]);
  });

  test("a row that the other release shows at another moment is no change", async () => {
    const [passing] = checkpoint(["Starting up", "> "]);
    expect(await lines(screen(["Starting up", "> "]), { events: [passing, ...checkpoint(["> "])] })).toEqual([]);
  });

  const footer = (rows, running) => {
    const [frame, truth] = checkpoint([">", ...rows]);
    const fields = { ...truth.fields, running: { value: running, source: "scenario" } };
    return [
      { ...frame, cursor: { ...frame.cursor, y: 0 } },
      { ...truth, checkpoint: String(running), fields },
    ];
  };
  const footers = (idle, working) => ({ events: [...footer(idle, false), ...footer(working, true)] });

  test.each([
    [
      screen(["Card", ">"]),
      screen(["Card"], "panel"),
      "breaking screen: At the checkpoint `ready`, keys now go to `panel`, where they went to `composer`.",
    ],
    [
      screen(["1. Yes"], "menu"),
      screen(["  1. Yes"], "menu"),
      "cosmetic screen: 1 row is indented differently. | `1. Yes`: from `0` to `2`",
    ],
    [screen(["a", "b", ">"]), screen(["a", "b", "»"]), "notable screen: The composer lost `>`, and gained `»`."],
    [
      screen(["Ran", "b", ">"]),
      screen(["Did", "b", ">"]),
      "notable screen: The output above the composer lost `Ran`, and gained `Did`.",
    ],
    [
      screen(["│ Model: big │", "b", ">"]),
      screen(["Model: big", "b", ">"]),
      "cosmetic screen: The same words are boxed, padded or wrapped differently.",
    ],
    [
      screen(["hi"]),
      screen(["\x1b[1;31mhi"]),
      "cosmetic screen: 1 row is in other colours or styles. | `hi`: from `plain` to `bold colour 1`",
    ],
    [
      footers(["mode"], ["mode · esc to stop"]),
      footers(["mode"], ["mode"]),
      "breaking screen: The footer's sign that the agent is working, `esc to stop`, is gone.",
    ],
    [
      footers(["mode"], ["mode"]),
      footers(["mode", "help"], ["mode", "help"]),
      "breaking screen: The footer has 2 rows, where it had 1. That is with default settings.",
    ],
  ])("grades a change: %#", async (before, after, expected) => {
    expect((await lines(before, after))[0]).toEqual(expected);
  });

  test("the scenario's own words are no fact, wrapped or whole", async () => {
    const typed = (text, rows) => ({
      events: [{ type: "input", by: "person", input: { paste: text } }, ...checkpoint([...rows, "b", ">"])],
    });
    const before = typed("Paint the old fence", ["› Paint the", "  old fence"]);
    expect(await lines(before, typed("Mend a new gate", ["› Mend a new gate"]))).toEqual([]);
  });

  test("a banner that changed everywhere is not blamed on a dialog, and is shown once", async () => {
    const run = (banner) => ({
      events: [...checkpoint([banner, "b", ">"]), ...checkpoint([banner, "1. Yes"], "question", "asked")],
    });
    const { changes } = await diffOf(run("Old"), run("New"));
    expect(changes).toMatchObject([{ rule: "wording", excerpts: [{ checkpoint: "ready", rows: ["-Old", "+New"] }] }]);
  });
});

describe("records", () => {
  const rows = (...records) => ({ events: records.map(row) });
  const hook = (name, fields = {}) => ({ type: "hook", payload: { hook_event_name: name, ...fields } });

  test("a lost field is breaking and a new one cosmetic, each named by its outermost path", async () => {
    expect(
      await lines(rows({ type: "assistant", old: { a: 1, b: 2 } }), rows({ type: "assistant", fresh: [{ c: 1 }] })),
    ).toEqual([
      "breaking transcript: The field `old` of `assistant` is no longer written by default.",
      "cosmetic transcript: The field `fresh` of `assistant` is new. | `fresh` (array) in `assistant`",
    ]);
  });

  test("a field that becomes null has another type, and has not lost its own fields", async () => {
    expect(
      await lines(rows({ type: "assistant", error: { code: 1 } }), rows({ type: "assistant", error: null })),
    ).toEqual(["breaking transcript: The field `error` of `assistant` is now of the type null, where it was object."]);
  });

  test.each([
    ["command", "notable transcript: The field `payload.code` of `ended:command` is now seen to be null at times"],
    ["search", "breaking transcript: The field `payload.code` of `ended:command` is now of the type null or number"],
  ])("a field gains null, which it had in a record about a %s", async (sort, expected) => {
    const record = (type, about, code) => ({ type, payload: { type: about, code } });
    const before = [record("started", sort, null), record("ended", "command", 0)];
    expect(await lines(rows(...before), rows(...before, record("ended", "command", null)), "codex")).toEqual([
      expect.stringContaining(expected),
    ]);
  });

  test.each([
    [
      "codex",
      (key) => ({ type: "event_msg", payload: { type: "patch", changes: { [key]: { type: "add" } } } }),
      "/tmp/ac-0/a",
      "/private/tmp/ac-0/a",
    ],
    [
      "codex",
      (key) => ({ type: "event_msg", payload: { type: "patch", changes: { [key]: { type: "add" } } } }),
      "Makefile",
      "README",
    ],
    ["claude", (key) => ({ type: "user", unheardOf: { [key]: { size: 1 } } }), "/tmp/a.txt", "/private/tmp/a.txt"],
    ["claude", (key) => ({ type: "user", unheardOf: { [key]: true } }), "a1b2c3d4e5f6", "f6e5d4c3b2a1"],
  ])("%s: a key that is data is no field: %#", async (agent, record, before, after) => {
    expect(await lines(rows(record(before)), rows(record(after)), agent)).toEqual([]);
  });

  test("a kind that some scenarios lose is found, though another keeps it", async () => {
    const ending = rows({ type: "system", subtype: "turn_duration" });
    const runs = (events) =>
      ["denied", "failed"].map((scenario) => ({ scenario, events: [row({ type: "user" }), ...events] }));
    const { changes } = await diffOf([ending, ...runs(ending.events)], [ending, ...runs([])]);
    expect(changes).toMatchObject([
      {
        grade: "breaking",
        summary: expect.stringContaining(
          "`system/turn_duration` is no longer written by default in the scenarios denied and failed, but still there",
        ),
        scenarios: ["denied", "failed"],
      },
    ]);
  });

  test("kinds come and go, and a new wrapper is breaking", async () => {
    const user = (content) => ({ type: "user", message: { content } });
    expect(await lines(rows(user("hi"), { type: "mode" }), rows(user("<wrap>hi</wrap>"), { type: "tag" }))).toEqual([
      "breaking transcript: The record `mode` is no longer written by default in interactive sessions.",
      "breaking transcript: A user's message may now open with the tag `<wrap>`.",
      "notable transcript: The record `tag` is new.",
    ]);
  });

  test("of a hook that races with the run's end, only the fields count", async () => {
    const [before, after] = [[hook("SessionStart", { source: 1 }), hook("SessionEnd")], [hook("SessionStart")]];
    expect(await lines({ events: before }, { events: after })).toEqual([
      "breaking hook: The field `source` of `SessionStart` is no longer written by default.",
    ]);
  });
});

test("only stable observations are compared", async () => {
  const run = (value) => ({ events: [observed("wrapped", value), observed("took", Number(value), false)] });
  expect(await lines(run(false), run(true))).toEqual(["notable behaviour: `wrapped` is `true`, where it was `false`."]);
});

test("a response dropped within its turn is a preemption; one dropped with its turn is not", async () => {
  const request = (request, turnId, prompts) => ({
    type: "model.request",
    request,
    turnId,
    prompts,
    purpose: "turn",
    path: "/",
    tools: [],
    results: [],
    fresh: [],
  });
  const run = (outcome, nextTurn) => ({
    events: [
      request(1, "a", ["go"]),
      { type: "model.step", request: 1, step: 0, action: "say" },
      { type: "model.end", request: 1, outcome, text: "" },
      request(2, nextTurn, ["go", "steer"]),
    ],
  });
  expect(await lines(run("final", "a"), run("abandoned", "a"))).toEqual([
    expect.stringMatching(/^breaking .* now cuts that answer short/),
  ]);
  expect(await lines(run("final", "a"), run("abandoned", "b"))).toEqual([]);
});

test("a run that stopped lacks nothing, and what one side lacks is named", async () => {
  const diff = await diffOf([{ events: [row({ type: "assistant" })] }, { scenario: "old" }], { stops: true });
  expect(diff.changes).toMatchObject([
    { grade: "breaking", summary: "The scenario `tour` has the verdict `error`, where it was `pass`." },
  ]);
  expect(diff.notCompared).toEqual([
    "Not recorded on 1.1.0: old.",
    "Compared only in part, since a run stopped early: tour.",
  ]);
});

test.each([
  ["1.0.0...1.1.0", "is not a range"],
  ["1.1.0..1.0.0", "runs backwards"],
  ["1.0..1.1", "is not a range"],
  ["1.0.0..2.0.0", "is not recorded"],
  ["1.0.0", "no earlier release"],
  ["0.9.0..1.0.0", "no earlier release"],
  ["..1.0.0", "no earlier release"],
])("refuses the range %s", async (range, message) => {
  const corpus = scratchFolder();
  await writeRun(corpus, { version: "1.0.0" });
  await expect(diffReleases({ agent: "claude", range, corpus })).rejects.toMatchObject({
    kind: "usage",
    message: expect.stringContaining(message),
  });
});

test("the command prints recorded text inertly, and fails only on the grade asked for or on damage", async () => {
  const { cwd, run } = sandboxedCli();
  await writeRun(join(cwd, "fixtures"), { version: "1.0.0", events: [observed("title", "x")] });
  const newer = await writeRun(join(cwd, "fixtures"), { version: "1.1.0", events: [observed("title", HOSTILE)] });
  await writeRun(join(cwd, "again"), { version: "1.0.0", events: [observed("title", "x")] });
  const { code, stdout } = await run("diff --claude latest --corpus fixtures --fail-on breaking");
  expect([code, stdout]).toEqual([0, expect.stringContaining("1.0.0 → 1.1.0\nNothing breaking: 1 notable change")]);
  expect(stdout).not.toMatch(CONTROL);
  expect(await run("diff --claude v1.0.0..1.1.0 --fail-on notable --format markdown")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("## Notable"),
  });
  const inArea = async (area) => JSON.parse((await run(`diff --claude 1.0.0..1.1.0 --area ${area} --json`)).stdout);
  const document = await inArea("screen,behaviour");
  expect(problemsIn("diff", document)).toEqual([]);
  expect(document.changes).toMatchObject([{ area: "behaviour", facts: [{ name: "title", before: { value: "x" } }] }]);
  expect((await inArea("screen")).changes).toEqual([]);
  expect(await run("diff --claude 1.1.0 --area screens")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Choose from"),
  });
  expect(JSON.parse((await run("diff --claude 1.0.0 --against again --json")).stdout)).toMatchObject({
    changes: [],
    compared: ["tour"],
  });
  writeFileSync(newer, "damaged");
  expect(await run("diff --claude 1.1.0")).toMatchObject({ code: 1, stderr: expect.stringContaining("is damaged") });
});
