import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { catalogue, catalogueFiles } from "./catalogue.js";
import { loadScenario } from "./load.js";
import { fillIn, runsOf } from "./resolve.js";
import { selectScenarios } from "./select.js";

const GOOD = "id: mine\nabout: Café.\nmodel:\n  - hold: thinking\nsteps:\n  - send: Hello\n  - release: thinking\n";

function saved(content) {
  const folder = mkdtempSync(join(tmpdir(), "agent-compat-scenario-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "mine.yaml"), content);
  return join(folder, "mine.yaml");
}

function refusal(action) {
  try {
    action();
  } catch (error) {
    return `${error.kind}: ${error.message} ${error.cause?.message ?? error.cause ?? ""}`;
  }
  return "accepted";
}

test.each([
  ["CRLF", GOOD.replaceAll("\n", "\r\n")],
  ["CR", GOOD.replaceAll("\n", "\r")],
  ["a byte order mark", `\ufeff${GOOD}`],
  ["UTF-16", Buffer.from(`\ufeff${GOOD}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${GOOD}`, "utf16le").swap16()],
])("a file saved with %s is the same scenario", (_, content) => {
  expect(loadScenario(saved(content))).toEqual(loadScenario(saved(GOOD)));
});

test.each([
  [GOOD.replace("send:", "sned:"), 'line 6: steps.0.sned is not a known key. Did you mean "send"?'],
  [GOOD.replace("release: thinking", "release: thinkin"), 'line 7: steps.1 names "thinkin", which is no hold'],
  [GOOD.replace("- send: Hello", "- { send: Hello, type: x }"), "exactly one action, but has send and type"],
  [GOOD.replace("- send: Hello", "- { send: Hello, only: codx }"), 'Did you mean "codex"?'],
  [GOOD.replace("- send: Hello", "- { send: Hello, only: codex >>1 }"), "has a bad range"],
  [
    GOOD.replace("- send: Hello", "- { send: Hello, only: with status-crad }"),
    'no capability. Did you mean "status-card"?',
  ],
  [`${GOOD}others: [{ instance: b, model: [{ say: x, only: without tea }] }]`, 'others.0.model.0.only names "tea"'],
  [`${GOOD}needs: [{ feature: a, refusedWhen: { type: hook }, missingIn: codex }]`, "needs both missingIn and lacks"],
  [`${GOOD}terminal: false`, "steps.0.send needs a terminal"],
  [GOOD.replace("send: Hello", "spawn: { prompt: Hello }"), "needs `terminal: false`"],
  [`${GOOD.replace("send: Hello", "wait: { exited: true }")}terminal: false`, "exited needs a `spawn` step before it"],
  [`${GOOD.replace("send: Hello", "spawn: { prompt: Hi, resume: c1 }")}terminal: false`, "no earlier child"],
  [`${GOOD.replace("send: Hello", "spawn: {}")}terminal: false`, "needs prompt, session or args"],
  [GOOD.replace("hold: thinking", "{ hold: thinking, status: 500 }"), "status goes only with fail"],
  [GOOD.replace("hold: thinking", "{ hold: thinking, headers: { a b: 1 } }"), "HTTP does not allow"],
  [GOOD.replace("- send: Hello", "- expect: { text: Hello }"), "must have exactly one of notified"],
  [GOOD.replace("- send: Hello", "- keys: [Return]"), "must be one of: Enter"],
  [GOOD.replace("- send: Hello", "- observe: { name: x, type: frame, match: '(' }"), "is not a regular expression"],
  [GOOD.replace("- send: Hello", "- wait: { event: { type: fram } }"), "must be one of: frame"],
  [`${GOOD}  - expect: { agent: { type: input, since: nowhere }, equals: false }`, '"nowhere", which is no checkpoint'],
  [`${GOOD}  - checkpoint: { id: one, session: { sameAs: onr } }`, 'no checkpoint. Did you mean "one"?'],
  [`${GOOD}  - expect: { prompt: Hello, equals: false }`, "line 8: steps.2.expect.equals goes only with agent"],
  [GOOD.replace("hold: thinking", "{ hold: thinking, find: '(' }"), "model.0.find is not a regular expression"],
  [
    `${GOOD}synthetic: [{ name: a, about: b, faults: [{ edit: { type: frame }, replace: { '(': x } }], expect: [{ check: c }] }]`,
    "replace.( is not a regular expression",
  ],
  [`${GOOD}  - observe: { name: x }`, "exactly one of type, shows, moves, rows, but has none"],
  [`${GOOD}  - expect: { quiet: false }`, "quiet can only be true"],
  [`${GOOD}variants: [{ name: a }, { name: a, size: 80x24 }]`, "variants.1 repeats an earlier name"],
  [
    `${GOOD}synthetic: [{ name: a, about: b, faults: [{ drop: { type: frame } }], expect: [{ check: c, notice: {}, turns: [] }] }]`,
    "but has notice and turns",
  ],
  [`${GOOD}files: { ../outside: x }\n`, "must be a path inside the workspace"],
  [`${GOOD}size: 5000x20\n`, "Sizes run from"],
  [GOOD.replace("id: mine", "id: ../mine"), "line 1: id must match"],
  [`${GOOD}\t- x`, "line 8, column 1: Tabs are not allowed"],
  [`${GOOD}${"- ".repeat(50_000)}x\nid: x`, "not a valid scenario"],
  ["", "the scenario must be object"],
  [Buffer.from(GOOD, "latin1"), "It is not valid UTF-8"],
  [`${GOOD}about: Again\n`, 'line 8, column 1: the key "about" is given twice'],
  [`${GOOD}launch:\n  - config: &a { b: [*a] }\n`, "line 9, column 22: *a lies within its own anchor"],
  [`${GOOD}releases: [&a a${", *a".repeat(1001)}]\n`, "1000 aliases at most"],
])("a bad file is refused with its place and cause (%#)", (content, message) => {
  const said = refusal(() => loadScenario(saved(content)));
  expect(said).toMatch(/^usage: /);
  expect(said).toContain(message);
});

test.each([
  ["with status-card", ["codex 0.154.0", "codex 0.159.2"]],
  ["without status-card", ["codex 0.177.3", "claude 2.1.285"]],
  ["codex without status-card", ["codex 0.177.3"]],
  ["with status-card with paging", ["codex 0.159.2"]],
  ["codex >=0.159.0 <0.170.0 with paging", ["codex 0.159.2"]],
  ["[claude, without paging]", ["codex 0.154.0", "claude 2.1.285"]],
])("only: %s", (only, admitted) => {
  const scenario = loadScenario(saved(`${GOOD}only: ${only}`));
  const runsOn = ([agent, version]) => runsOf(scenario, { agent, version }).length > 0;
  const releases = ["codex 0.154.0", "codex 0.159.2", "codex 0.177.3", "claude 2.1.285"];
  expect(releases.filter((release) => runsOn(release.split(" ")))).toEqual(admitted);
});

test("a file of 1 MB is read, and neither one byte more nor a stream that never ends", () => {
  const largest = Buffer.alloc(2 ** 20, "#").fill(GOOD, 0, Buffer.byteLength(GOOD));
  expect(loadScenario(saved(largest))).toEqual(loadScenario(saved(GOOD)));
  for (const file of [saved(`${largest}#`), "/dev/zero"]) {
    expect(refusal(() => loadScenario(file))).toContain("larger than 1 MB");
  }
});

test("ids, globs, files and core select each scenario once, and a mistyped id is an error", () => {
  const ids = (...patterns) => selectScenarios(patterns).map((scenario) => scenario.id);
  expect(ids("core")).toHaveLength(8);
  expect(ids("send,turn-f*", "send", saved(GOOD))).toEqual(["send", "turn-failed", "mine"]);
  expect(refusal(() => ids("interupt"))).toContain('Did you mean "interrupt"?');
  expect(refusal(() => ids("send", saved(GOOD.replace("mine", "send"))))).toContain("Two different scenarios");
});

test("a variant is selected as its fixture is named, and the survey may take several", () => {
  const variantsOf = (pattern, id) =>
    selectScenarios([pattern]).flatMap((each) => (each.id === id ? each.variants.map(({ name }) => name) : []));
  expect(variantsOf("settings.project,settings.user", "settings")).toEqual(["project", "user"]);
  expect(variantsOf("survey", "hook-effects")).toEqual(["headless", "terminal"]);
  expect(() => selectScenarios(["settings.projct"])).toThrow('has no variant "projct". Did you mean "project"?');
});

test("each file of the catalogue is named for its scenario", () => {
  const files = readdirSync(join(import.meta.dirname, "../../scenarios"), { recursive: true });
  const names = files.filter((file) => file.endsWith(".yaml")).map((file) => basename(file, ".yaml"));
  const ids = catalogue().map((scenario) => scenario.id);
  expect(ids.sort()).toEqual(names.sort());
});

test("a run keeps only what is for its agent, version and variant", () => {
  const scenario = {
    id: "mine",
    about: "",
    variants: [
      { name: "narrow", size: "50x29" },
      { name: "theirs", only: "claude" },
    ],
    steps: [
      { type: "all" },
      { type: "new", only: "codex >=0.160.0" },
      { type: "old", only: ["claude", "codex <0.160.0"] },
      { type: "narrow", only: "codex variant narrow" },
    ],
  };
  const [run, ...others] = runsOf(scenario, { agent: "codex", version: "0.159.2" });
  expect(others).toEqual([]);
  expect(run).toMatchObject({ variant: "narrow", scenario: { size: "50x29" } });
  expect(run.scenario.steps).toEqual([{ type: "all" }, { type: "old" }, { type: "narrow" }]);
});

test("variables and long texts are filled in, and a shell's own are left alone", () => {
  const scenario = { texts: { long: { repeat: "ab", length: 5 } }, setup: "${marker} ${long} ${HOME}" };
  expect(fillIn(scenario, { marker: "M" }).setup).toBe("M ababa ${HOME}");
});

test("what the build has parsed of the catalogue is what its files say", () => {
  expect(catalogue()).toEqual([...catalogueFiles().values()].map((file) => loadScenario(file)));
});
