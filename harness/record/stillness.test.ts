import { expect, test } from "vitest";
import { awaitStillness } from "./stillness.js";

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
