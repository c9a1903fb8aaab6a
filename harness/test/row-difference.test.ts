import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../recorders/terminals/private-terminal.testkit.js";
import { rowDifference } from "./row-difference.js";
import { createPathRemover } from "./without-paths.js";

const frame = (t, ...rows) => ({ t, type: "frame", ansi: rows.join("\n"), title: null });
const reply = (t) => [
  { t, type: "model.request", request: 1, purpose: "turn" },
  { t, type: "model.end", request: 1 },
];
const run = (version, end, ...events) => ({
  manifest: { agent: { id: "codex", version }, variables: {} },
  timeline: [...events.flat(), { t: end, type: "action" }],
});

test("compares the screen where the failing run stood with the passing run's at the same point", () => {
  const ready = (version, ...more) => [`Codex v${version}`, "› Ask", "model · /tmp/ac-000000/work", ...more];
  const good = run(
    "1.0.0",
    4000,
    frame(0, "Loading", "…"),
    frame(500, ...ready("1.0.0")),
    reply(1500),
    frame(1600, "• Done", ...ready("1.0.0")),
  );
  const bad = run(
    "1.1.0",
    9000,
    frame(0, "Loading", "…"),
    frame(500, ...ready("1.1.0", "? for shortcuts")),
    frame(8900, "Bye", "$"),
  );
  expect(rowDifference(good, bad)).toEqual({
    source: "screen",
    rows: ["  model · /tmp/ac-000000/work", "+ ? for shortcuts"],
    startsMoving: [],
    lastGoodAt: 1,
    firstBadAt: 1,
  });
});

test("a long wait before the reply is not taken for the place of the failure, and times are no difference", () => {
  const screens = (last) => [frame(0, "Starting", "…"), reply(5000), frame(5100, last, "› Ask")];
  expect(
    rowDifference(run("1.0.0", 5200, ...screens("Worked for 1s")), run("1.1.0", 5200, ...screens("Worked for 7s"))),
  ).toMatchObject({
    rows: [],
    firstBadAt: 3,
  });
});

test("a row that starts to blink is named, though its text is the same", () => {
  const dialog = (t, bullet) => frame(t, `${bullet} Running touch a`, "Would you like to run it?");
  const blinking = [0, 1, 2, 3, 4, 5].map((at) => dialog(at * 500, at % 2 ? "◦" : "•"));
  const { rows, startsMoving } = rowDifference(run("1.0.0", 3000, dialog(0, "•")), run("1.1.0", 3000, ...blinking));
  expect([rows, startsMoving]).toEqual([[], ["• Running touch a"]]);
});

test.each([
  [`${process.cwd()}/a/b.py`, "a/b.py"],
  ["/usr/alice/tool ~/work/x ../../alice/y", "…/tool …/x …/y"],
  [
    "--out=/var/ci/out/ PYTHONPATH=src:/etc/acme/lib -I/usr/jane/inc file:///var/jane/x",
    "--out=…/out PYTHONPATH=src:…/lib -I…/inc file://…/x",
  ],
  [
    "/model POST /v1/message https://a.example/usr/c >/dev/null",
    "/model POST /v1/message https://a.example/usr/c >/dev/null",
  ],
])("%s is published as %s", (text, published) => {
  expect(createPathRemover()(text)).toBe(published);
});

test("a path goes whole, whatever its folders are called", () => {
  const folder = join(scratchFolder(), "Jane O'Doe/My Disk");
  mkdirSync(folder, { recursive: true });
  expect(createPathRemover()(`cat ${folder}/a.txt and more`)).toBe("cat …/a.txt and more");
});
