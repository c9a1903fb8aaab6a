import { expect, test } from "vitest";
import { awaitStillness, createSettling } from "./settling.js";

/** A screen that has settled once. `looks` then counts how often `finishDrawing` looks at it. */
async function settled(options = {}) {
  const timeline = [{ type: "frame", ansi: "Ready" }];
  let replies = [];
  let count = 0;
  const sync = async () => {
    const { event, busy = false } = replies[count++] ?? {};
    if (event) timeline.push(event);
    return { busy };
  };
  const defaults = {
    timeline,
    sync,
    isIdle: () => false,
    redrawsWithinMs: 3,
    timeoutMs: Number.POSITIVE_INFINITY,
    platform: "linux",
  };
  const settling = createSettling({ ...defaults, ...options });
  await settling.settle(undefined);
  async function looks(given = [], instance?, way = "finishDrawing") {
    [replies, count] = [given, 0];
    await settling[way](instance);
    return count;
  }
  return { timeline, looks };
}

test("a settled screen needs one more look, whatever the runner has noted since", async () => {
  const { timeline, looks } = await settled();
  timeline.push({ type: "step" }, { type: "truth" }, { type: "observation" });
  expect(await looks()).toBe(1);
});

test("it settles anew after input, and if that look finds a change or a busy agent", async () => {
  const { timeline, looks } = await settled();
  expect(await looks([{ event: { type: "frame", ansi: "Late" } }])).toBe(4);
  expect(await looks([{ busy: true }])).toBe(4);
  timeline.push({ type: "input" });
  expect(await looks()).toBe(3);
});

test("a title that spins is at rest during a turn, and not once the turn has ended", async () => {
  const spinning = [..."⠋⠙⠹⠸"].map((title) => ({ busy: true, event: { type: "frame", ansi: "Ready", title } }));
  expect(await (await settled()).looks(spinning, undefined, "settle")).toBe(3);
  expect(await (await settled({ isIdle: () => true })).looks(spinning, undefined, "settle")).toBe(7);
});

test("a turn that starts during the wait may spin the title", async () => {
  const spinning = [..."⠋⠙⠹⠸⠼⠴⠦⠧"].map((title) => ({ busy: true, event: { type: "frame", ansi: "Ready", title } }));
  let isIdle = () => true;
  const { timeline, looks } = await settled({ isIdle: () => isIdle() });
  isIdle = () => timeline.length < 3;
  expect(await looks(spinning, undefined, "settle")).toBe(4);
});

test("a brief rest does not count as a whole one", async () => {
  const { timeline, looks } = await settled();
  expect(await looks([], undefined, "ensureSettled")).toBe(1);
  timeline.push({ type: "input" });
  await looks();
  expect(await looks([], undefined, "ensureSettled")).toBe(3);
});

test("one instance's rest says nothing of another's", async () => {
  expect(await (await settled()).looks([], "second")).toBe(3);
});

test.each([{ platform: "darwin" }, { redrawsWithinMs: undefined }])(
  "with %o there is no short cut",
  async (options) => {
    expect(await (await settled(options)).looks()).toBe(3);
  },
);

test("a screen that never rests fails the step", async () => {
  const settling = createSettling({
    timeline: [],
    sync: async () => ({ busy: true }),
    isIdle: () => false,
    timeoutMs: 50,
  });
  await expect(settling.settle(undefined)).rejects.toThrow("Waited 0.05 s for the screen to settle.");
});

/** How many samples it takes, when each is busy or not and may bring a frame. After the last, the agent rests. */
async function samplesUntilStill(samples) {
  const timeline = [{ type: "frame", ansi: "Working 0" }];
  let taken = 0;
  const sync = async () => {
    const { ansi, busy = false } = samples[taken++] ?? {};
    if (ansi) timeline.push({ type: "frame", ansi });
    return { busy };
  };
  expect(await awaitStillness(timeline, undefined, sync, Number.POSITIVE_INFINITY)).toBe(true);
  return taken;
}

const busy = (frameOf) => Array.from({ length: 8 }, (_, nth) => ({ busy: true, ansi: frameOf(nth) }));

test("a starved agent is not at rest, nor is one whose words change", async () => {
  expect(await samplesUntilStill(busy(() => undefined))).toBe(11);
  expect(await samplesUntilStill(busy((nth) => "word ".repeat(nth + 1)))).toBe(11);
});

test("an agent that is busy only with its spinner is", async () => {
  expect(await samplesUntilStill(busy((nth) => `Working ${nth + 1}`))).toBe(3);
});
