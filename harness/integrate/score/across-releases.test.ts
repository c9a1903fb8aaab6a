import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../recorders/terminals/private-terminal.testkit.js";
import { compare, readBaseline, staleThroughTool, updateBaseline } from "./baseline.js";
import { missesBeyond } from "./baseline-scope.js";
import { withBlindMarked } from "./blind.js";
import { idOf, withUniqueIds } from "./case.js";
import { findRegressions } from "./regressions.js";

const GRADES = {
  r: { grade: "right" },
  a: { grade: "abstained" },
  i: { grade: "indistinguishable" },
  u: { grade: "unsafe" },
  // A frame with a spinner: right, and unsafe in the phase that was caught.
  s: { grade: "right", animated: true },
  p: { grade: "unsafe", animated: true, inOnePhase: true },
};

/** One case on the releases 1.8.0, 1.9.0, 1.10.0 and so on, with a letter for each grade and `-` for none. */
function history(letters, differences = {}) {
  return [...letters].flatMap((letter, index) => {
    const where = { method: "screen", agent: "a", version: `1.${index + 8}.0`, terminal: "tmux", run: "s", name: "n" };
    const place = { ...where, terminalVersion: "3", platform: "linux", ...differences };
    const each = { id: idOf(place), method: "screen", release: `a ${place.version}`, scenario: "s", place };
    return letter === "-" ? [] : { ...each, ...GRADES[letter], topic: "idle screens", source: "copy" };
  });
}

const updated = async (accepted, cases, extent = "all") =>
  (await updateBaseline(join(scratchFolder(), "baseline.json"), { accepted }, cases, extent)).baseline.accepted;

test.each([
  ["rrr", []],
  ["uur", []],
  ["rruu", ["1.9.0 1.10.0 null"]],
  ["spsp", []],
  ["spu", ["1.9.0 1.10.0 null"]],
  ["r-a", ["1.8.0 1.10.0 null"]],
  ["riru", ["1.10.0 1.11.0 null", "1.8.0 1.9.0 1.10.0"]],
])("the regressions of %s are %j", async (letters, expected) => {
  const found = await findRegressions(history(letters));
  expect(found.map(({ from, to, rightAgainIn }) => `${from} ${to} ${rightAgainIn}`)).toEqual(expected);
});

test.each([
  ["rruu", "r--u", ["1.9.0 1.10.0 2"]],
  ["rrru", "ru--", ["1.8.0 1.9.0 1", "1.10.0 1.11.0 1"]],
  ["ruuu", "-r-u", ["1.8.0 1.9.0 1", "1.9.0 1.11.0 1"]],
])("a case that is recorded on fewer releases joins a step within its own: %s and %s", async (one, other, expected) => {
  const found = await findRegressions([...history(other, { name: "rare" }), ...history(one)]);
  expect(found.map(({ from, to, cases }) => `${from} ${to} ${cases.length}`)).toEqual(expected);
});

test("regressions on one release are grouped by cause, the largest first", async () => {
  const of = (name, cause) => history("ru", { name }).map((each) => ({ ...each, cause }));
  const found = await findRegressions([...of("one", "rare"), ...of("two", "common"), ...of("three", "common")]);
  expect(found.map(({ cause, cases }) => `${cause} ${cases.length}`)).toEqual(["common 2", "rare 1"]);
});

test("a regression names the change that sets its cases apart, before a graver one that every case has", async () => {
  const showing = (letters, name, texts) =>
    history(letters, { name }).map((each, index) => ({ ...each, shown: texts[index] }));
  const cases = [...showing("ra", "busy", ["Logoesctostop(3s)", ""]), ...showing("rr", "idle", ["Logo", ""])];
  const change = (name, grade, area = "screen") => ({
    area,
    grade,
    summary: [name],
    scenarios: ["s"],
    facts: [{ area, name, what: "row", after: null }],
  });
  const changes = [
    change("Logo", "breaking"),
    change("Elsewhere", "breaking"),
    change("kind", "breaking", "transcript"),
    change("esc to stop (‹time›)", "notable"),
  ];
  const [regression] = await findRegressions(cases, [], async () => changes);
  expect(regression.changes.map(({ gone }) => gone)).toEqual([["esc to stop (‹time›)"], ["Logo"]]);
});

test.each([
  ["uuu", undefined],
  ["ruu", ">=1.9.0"],
  ["uur", "<1.10.0"],
  ["spsp", undefined],
  ["uraur", "<1.9.0 || >=1.11.0 <1.12.0"],
])("the misses of %s are accepted on %s", async (letters, versions) => {
  expect(await updated([], history(letters))).toEqual([{ case: "screen/a/*/*/s/n", versions, grade: "unsafe" }]);
});

test("a pattern accepts neither a miss that comes back, nor one in a variant or terminal that was right", async () => {
  const cases = (grades) => [
    ...history(grades[0], { run: "s.wide" }),
    ...history(grades[1], { run: "s.narrow" }),
    ...history(grades[2], { run: "s.narrow", terminal: "pty" }),
  ];
  const accepted = await updated([], cases(["rr", "ur", "uu"]));
  const next = compare({ accepted }, cases(["--u", "--u", "--u"]), "part");
  expect([...next.accepted].map(({ id }) => id)).toEqual(["screen/a/1.10.0/pty/s.narrow/n"]);
});

test("variants that miss alike share an entry, and a name is never read as a glob", async () => {
  const cases = ["s", "s.wide"].flatMap((run) => history("u", { run, name: "(a|b)*" }));
  const accepted = await updated([], cases);
  expect(accepted).toHaveLength(1);
  expect(compare({ accepted }, [...cases, ...history("u", { name: "a" })], "all").accepted).toEqual(new Set(cases));
});

test("an update turns exact ids into a pattern, and keeps an entry that has a reason", async () => {
  const cases = [...history("uu"), ...history("u", { name: "other" })];
  const [first, second, third] = cases.map(({ id }) => ({ case: id, grade: "unsafe" }));
  const explained = { ...third, reason: "Known." };
  const accepted = await updated([first, second, explained], cases);
  expect(accepted).toEqual([explained, { case: "screen/a/*/*/s/n", grade: "unsafe" }]);
  expect(await updated(accepted, cases)).toEqual(accepted);
});

test("a glob is stale only in a score of the whole corpus, and no entry accepts a graver miss", () => {
  const cases = [{ id: "screen/a/one", grade: "unsafe" }];
  const entries = [
    { case: "screen/*/one", grade: "wrong" },
    { case: "screen/b/one", grade: "unsafe" },
    { case: "live/a/one", grade: "unsafe" },
  ];
  expect(compare({ accepted: entries }, cases, "part")).toEqual({ accepted: new Set(), stale: [] });
  expect(compare({ accepted: entries }, cases, "all").stale).toEqual(entries.slice(0, 2));
  expect(compare({ accepted: [{ case: "**/one", grade: "unsafe" }] }, cases, "all").accepted).toEqual(new Set(cases));
});

test.each([
  ["rra", "rr!"],
  ["raar", "r!!r"],
  ["aar", "aar"],
  ["rri", "rri"],
  ["aa", "a!"],
  ["a", "!"],
])("a tool that reads idle screens as %s is blind at %s", (letters, expected) => {
  const marked = withBlindMarked(history(letters));
  expect(marked.map(({ blind }, at) => (blind ? "!" : letters[at])).join("")).toBe(expected);
});

test.each([
  [["open-1"], 0],
  [["open-1", "open-2"], 2],
])("of running turns %j that are no longer found, %d are blind", (names, count) => {
  const lost = names.flatMap((name) => history("rar", { name })).map((each) => ({ ...each, method: "transcript" }));
  expect(withBlindMarked(lost).filter(({ blind }) => blind)).toHaveLength(count);
});

test("a tool is not blind for leaving a few idle screens, another agent or a kind of record unread", () => {
  const cases = [
    ...["r", "r", "a"].flatMap((letter, at) => history(letter, { name: `n${at}` })),
    ...history("aa", { agent: "b" }),
    ...history("aa", { method: "transcript" }).map((each) => ({ ...each, method: "transcript" })),
  ];
  expect(withBlindMarked(cases).filter(({ blind }) => blind)).toEqual([]);
});

/** The baseline that a score of `earlier` writes, and the misses among `later` that fail with it. */
async function failingAfter(earlier, later) {
  const file = join(scratchFolder(), "baseline.json");
  await updateBaseline(file, { accepted: [] }, withBlindMarked(earlier), "all");
  const [baseline, cases] = [readBaseline(file), withBlindMarked(later)];
  const { accepted, stale } = compare(baseline, cases, "all");
  const beyond = missesBeyond(baseline, cases, accepted, { reference: [], overBundled: false });
  const failing = cases.filter(
    (each) => (each.grade === "unsafe" || each.blind) && !accepted.has(each) && !beyond.has(each),
  );
  return [...failing.map(({ place }) => place.version), ...staleThroughTool(baseline, stale, cases).map(() => "stale")];
}

test.each([
  ["the tool gets a known case wrong", "rrr", "rur", ["1.9.0"]],
  ["a new release breaks it", "rr", "rru", ["1.10.0"]],
  ["a new release blinds it", "rr", "rra", ["1.10.0"]],
  ["it mends a listed miss", "ru", "rr", ["stale"]],
  ["a new release has a listed miss", "ru", "ruu", []],
  ["a new release is as blind as the last", "ra", "raa", []],
  ["a release is filled in before a listed miss", "r-u", "ruu", []],
  ["an older release is added", "-rr", "urr", []],
  ["a recording is made again in another phase", "spsr", "pspr", []],
])("with a baseline, when %s", async (_, earlier, later, failing) => {
  expect(await failingAfter(history(earlier), history(later))).toEqual(failing);
});

test.each([
  ["uu", []],
  ["ru", []],
  ["ra", []],
  ["uuu", []],
  ["rru", ["1.10.0"]],
])("a checkpoint that is newer than the baseline, read as %s, fails on %j", async (letters, failing) => {
  expect(await failingAfter(history("rr"), [...history("rr"), ...history(letters, { name: "new" })])).toEqual(failing);
});

test("a miss in the user's own new recording fails, and an entry whose recording is gone does not", async () => {
  const own = history("u", { name: "own" }).map(({ source, ...each }) => each);
  expect(await failingAfter([...history("r"), ...history("u", { name: "gone" })], [...history("r"), ...own])).toEqual([
    "1.8.0",
  ]);
});

test("ids stay unique across terminal versions, platforms and copies", () => {
  const cases = [{}, { terminalVersion: "4" }, { terminalVersion: "4", platform: "mac" }, {}, {}, {}];
  const ids = withUniqueIds(cases.flatMap((each) => history("r", each))).map(({ id }) => id.split("1.8.0/")[1]);
  expect(ids.join(" ")).toBe("tmux/s/n tmux-4/s/n tmux-4-mac/s/n tmux-3/s/n tmux-3-linux/s/n tmux/s/n#2");
});

test("a range that is no range is refused", () => {
  const file = join(scratchFolder(), "baseline.json");
  writeFileSync(file, JSON.stringify({ accepted: [{ case: "**", versions: "newer", grade: "wrong" }] }));
  expect(() => readBaseline(file)).toThrow(expect.objectContaining({ cause: expect.stringContaining("not a range") }));
});
