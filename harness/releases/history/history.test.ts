import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { plain } from "../../../reports/diff/change.js";
import { diffOf } from "../diff/compare.js";
import { row, writeRun } from "../diff/corpus.testkit.js";
import { idOf, statusOn } from "../facts/fact.js";
import { releaseFacts } from "../facts/release-facts.js";
import { releaseNotes } from "../report/notes.js";
import { when } from "../when/when.js";
import { historyBuilder } from "./build.js";

const kind = (name, form = {}) => ({ identity: { area: "transcript", what: "kind", kind: name }, form });
const field = (path, type = "string") => ({
  identity: { area: "transcript", what: "field", kind: "user", path },
  form: { type },
});
const text = (value, form = { zone: "output" }) => ({ identity: { area: "screen", what: "row", value }, form });
const colour = (value) => ({ identity: { area: "behaviour", what: "observation", kind: "colour" }, form: { value } });
const [user, mode] = [kind("user"), kind("mode")];

/** Each release is its runs' sightings, by the run's name. An item with no identity gives the run's conditions. */
function historyOf(releases, base?) {
  const builder = historyBuilder("claude", "Claude Code", base);
  for (const [patch, runs] of releases.entries()) {
    const recordings = Object.entries(runs ?? {}).map(([name, items]) => ({
      name,
      run: Object.assign(
        { fixture: `${patch}/${name}.tar.gz`, terminal: "tmux 3" },
        ...items.filter((each) => !each.identity),
      ),
      facts: new Map([user, ...items].flatMap((each) => (each.identity ? [[idOf(each.identity), each]] : []))),
    }));
    if (runs) builder.add(releaseFacts(`1.0.${patch}`, recordings));
  }
  return builder.finish();
}

function statuses(releases, name = "mode") {
  const index = historyOf(releases);
  const fact = index.facts.find((each) => each.name === name);
  return index.releases.map(({ version }) => statusOn(index, fact, version)).join(" ");
}

const pty = { terminal: "pty 6" };
const headless = { terminal: undefined };
const each = (names, items) => Object.fromEntries([...names].map((name) => [name, items]));

describe("a fact's status", () => {
  test.each([
    ["abcdefg", ["seen"]],
    ["abcdefgh", ["seen", "no-longer-seen"]],
  ])("is never gone if it depends on timing, and no longer seen only if many runs lose it: %s", (runs, expected) => {
    const { facts } = historyOf([each(runs, [kind("mode", { intermittent: true })]), each(runs, [])]);
    expect(facts.find(({ name }) => name === "mode").periods.map(({ status }) => status)).toEqual(expected);
  });

  test.each([
    ["‹model› is retired", "small", "small", "seen gone"],
    ["‹model› is retired", "small", "large", "seen unobserved"],
    ["‹model› is retired", undefined, undefined, "seen unobserved"],
    ["Trust this?", "small", "large", "seen gone"],
  ])("of the heading %j, with the models %s and %s, is: %s", (text, before, after, expected) => {
    const heading = (value) => ({ identity: { area: "dialog", what: "heading", kind: "start", value }, form: {} });
    const releases = [{ a: [heading(text), { model: before }] }, { a: [heading("Hello"), { model: after }] }];
    expect(statuses(releases, `start: ${text}`)).toBe(expected);
  });

  test.each([
    ["is gone once its run lacks it", [{ a: [mode] }, { a: [] }], "seen gone"],
    ["waits for its run to be recorded again", [{ a: [mode] }, { b: [] }, { a: [] }], "seen unobserved gone"],
    ["is not gone from a run that stopped", [{ a: [mode] }, { a: [{ stopped: true }] }], "seen unobserved"],
    ["may come back", [{ a: [mode] }, { a: [] }, { a: [mode] }], "seen gone seen"],
    [
      "is not gone if it depends on timing",
      [{ a: [kind("mode", { intermittent: true })] }, { a: [] }],
      "seen unobserved",
    ],
    [
      "was never gone if a run that was skipped still has it",
      [each("ab", [mode]), { a: [] }, { b: [mode] }],
      "seen unobserved seen",
    ],
    ["is not gone if it only turned up by the way", [{ a: [mode], b: [], c: [] }, each("abc", [])], "seen unobserved"],
    [
      "is gone, though few runs had it, if a kind of a like name takes its place",
      [
        { a: [mode], b: [], c: [] },
        { a: [kind("item:mode")], b: [], c: [] },
      ],
      "seen gone",
    ],
    [
      "is not gone if it went with a permission mode",
      [{ a: [mode, { permissionMode: "auto" }] }, { a: [{ permissionMode: "default" }] }],
      "seen unobserved",
    ],
    [
      "is partly gone if another terminal has it later",
      [{ a: [mode] }, { a: [] }, { a: [], "a [pty]": [mode, pty] }, { a: [] }],
      "seen partly-gone partly-gone partly-gone",
    ],
    [
      "is not gone on the word of another platform",
      [{ a: [mode] }, { "a [darwin-arm64]": [{ platform: "darwin-arm64" }] }],
      "seen unobserved",
    ],
    [
      "is partly gone until headless runs lose it too",
      [
        { a: [mode], b: [mode, headless] },
        { a: [], b: [mode, headless] },
        { a: [], b: [headless] },
      ],
      "seen partly-gone gone",
    ],
  ])("%s", (_, releases, expected) => {
    expect(statuses(releases)).toBe(expected);
  });

  test("is gone, though few runs had it, if its scenario says that it causes it", () => {
    const limit = kind("event_msg:user_message");
    const releases = (name) => [
      { [name]: [limit], b: [], c: [] },
      { [name]: [], b: [], c: [] },
    ];
    expect([statuses(releases("send"), limit.identity.kind), statuses(releases("a"), limit.identity.kind)]).toEqual([
      "seen gone",
      "seen unobserved",
    ]);
  });

  test("of a row is not gone on the evidence of scenarios that were not run", () => {
    const shown = { ...each("abc", [text("Running")]), ...each("defg", [text("Hello")]) };
    expect(statuses([shown, { a: [] }], "Running")).toBe("seen unobserved");
    expect(statuses([shown, each("abc", [])], "Running")).toBe("seen gone");
  });

  test("an empty list says nothing of its items' fields", () => {
    const [list, item] = [field("list", "array"), field("list[]", "object")];
    const releases = [{ a: [list, item, field("list[].id")] }, { a: [list] }, { a: [list, item] }];
    expect(statuses(releases, "user list[].id")).toBe("seen unobserved gone");
  });

  test("is the same whether a release is added to a history or built with it", () => {
    const releases = [each("ab", [mode]), { a: [] }, { a: [mode, text("Hello")], b: [mode] }];
    const added = historyOf([undefined, releases[1]], historyOf([releases[0], undefined, releases[2]]));
    expect(added).toEqual(historyOf(releases));
  });

  test("a second recording of a run changes nothing", () => {
    const base = historyOf([{ a: [mode] }, { a: [mode] }]);
    expect(historyOf([undefined, { a: [text("Warning")] }], base)).toEqual(base);
  });
});

describe("a range's changes", () => {
  const [old, fresh] = [[field("a")], []];
  const said = ({ rule, since, first }) => `${rule} ${since}..${first}`;

  function changesOver(releases) {
    const index = historyOf(releases);
    return index.releases.slice(1).flatMap(({ version }, at) => {
      const { changes, possible } = diffOf(index, index.releases[at].version, version);
      return [...changes.map(said), ...possible.map((change) => `perhaps in ${version}: ${said(change)}`)];
    });
  }

  test.each([
    [
      "a loss is said where it is first seen, and not again by a run that comes later",
      [{ often: old, rare: old }, { often: fresh }, { often: fresh, rare: fresh }],
      ["field-gone 1.0.0..1.0.1"],
    ],
    [
      "so is a gain",
      [{ often: fresh, rare: fresh }, { often: old }, { often: old, rare: old }],
      ["field-new 1.0.0..1.0.1"],
    ],
    [
      "so is a new value",
      [
        each(["often", "rare"], [colour("red")]),
        { often: [colour("blue")] },
        each(["often", "rare"], [colour("blue")]),
      ],
      ["behaviour 1.0.0..1.0.1"],
    ],
    [
      "what only a rare run shows is credited to no one release",
      [{ often: [], rare: [colour("red")] }, { often: [] }, { often: [], rare: [colour("blue")] }],
      ["perhaps in 1.0.1: behaviour 1.0.0..1.0.2", "perhaps in 1.0.2: behaviour 1.0.0..1.0.2"],
    ],
    [
      "a field is not gone while a rare run still has it",
      [{ often: old, rare: old }, { often: fresh }, { often: fresh, rare: old }],
      [],
    ],
    ["what a new scenario shows is not new", [{ a: [] }, { a: [], b: [mode] }], []],
  ])("%s", (_, releases, expected) => {
    expect(changesOver(releases)).toEqual(expected);
  });

  test("are the net difference between its ends", () => {
    const index = historyOf([
      { a: [mode, colour("red")] },
      { a: [field("a"), colour("blue")] },
      { a: [mode, colour("red")] },
    ]);
    expect(diffOf(index, "1.0.0", "1.0.1").changes).toHaveLength(3);
    expect(diffOf(index, "1.0.0", "1.0.2")).toMatchObject({ changes: [], possible: [], compared: ["a"] });
  });

  test("say where a fact is partly gone, as `when` does", () => {
    const index = historyOf([{ a: [mode] }, { a: [], "a [pty]": [mode, pty] }]);
    expect(diffOf(index, "1.0.0", "1.0.1").changes.map(({ summary }) => plain(summary))).toEqual([
      "The record `mode` is no longer written by default in tmux, but still there in pty.",
    ]);
    expect(when([index], "mode").answer).toEqual([
      "Claude Code: `mode` is partly gone: lost in tmux in 1.0.1, but still there in pty on 1.0.1; seen in 1.0.0.",
      "That is with default settings, and another setting may bring it back.",
    ]);
  });
});

test("only a release that changed is read again, and a damaged cache costs nothing but time", async () => {
  vi.stubEnv("AGENT_COMPAT_CACHE", scratchFolder());
  const corpus = scratchFolder();
  const cached = (version) => {
    const folder = join(process.env.AGENT_COMPAT_CACHE, "releases", `claude-${version}`);
    return readdirSync(folder).map((name) => ({ path: join(folder, name), file: statSync(join(folder, name)).ino }));
  };
  const record = (version, fields) => writeRun(corpus, { version, events: [row({ type: "mode", ...fields })] });
  const rules = async () => (await releaseNotes(findFixtures([corpus]))).notes[1].diff.changes.map(({ rule }) => rule);
  await record("1.0.0", { a: 1 });
  await record("1.0.1", { a: 1 });
  expect(await rules()).toEqual([]);
  const first = cached("1.0.0");
  await record("1.0.1", {});
  expect(await rules()).toEqual(["field-gone"]);
  expect([cached("1.0.0"), cached("1.0.1").length]).toEqual([first, 2]);
  writeFileSync(first[0].path, "damaged");
  expect(await rules()).toEqual(["field-gone"]);
  vi.unstubAllEnvs();
});
