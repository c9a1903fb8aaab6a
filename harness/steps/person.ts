// What the scenario does in the place of a person at the terminal.
import type { Input, Key } from "../../profiles/screen/keys.js";
import type { LiveRun } from "../record/live-run.js";
import { listOf, select } from "../scenario/query.js";
import { screenShows } from "./conditions.js";
import type { StepKind } from "./step.js";

/**
 * What follows the step's last key, chosen before it is pressed. Stillness is the only sign that a key has had its
 * effect, unless the next step waits for something that has not happened yet.
 */
function afterLastKey(run: LiveRun): () => Promise<void> {
  const [step, [next]] = [run.step(), run.stepsAhead()];
  const { checkpoint, wait } = (next?.instance === step?.instance && next) || {};
  const awaitsText = listOf((checkpoint ?? wait)?.shows).some((text) => !screenShows(run, text));
  const awaitsEvent = wait?.event !== undefined && select(run.scope().timeline, wait.event).length === 0;
  if (step?.settle === false || (checkpoint && awaitsText)) return async () => {};
  return awaitsText || awaitsEvent ? () => run.finishDrawing() : () => run.settle();
}

async function enter(run: LiveRun, input: Input): Promise<void> {
  await run.input(input, "person");
  if (run.step()?.settle !== false) await run.settle();
}

async function enterLast(run: LiveRun, input: Input): Promise<void> {
  const after = afterLastKey(run);
  await run.input(input, "person");
  await after();
}

export const keys: StepKind<Key[]> = {
  async perform(run, names) {
    for (const [index, key] of names.entries()) await (index < names.length - 1 ? enter : enterLast)(run, { key });
  },
};

/** An agent takes several characters at once for a paste, and for a moment an Enter for a part of it. */
export const type: StepKind<string> = {
  perform: (run, text) => (text.length > 1 ? enter : enterLast)(run, { type: text }),
};

export const paste: StepKind<string> = { perform: (run, text) => enter(run, { paste: text }) };

export const wheel: StepKind<"up" | "down"> = { perform: (run, direction) => enter(run, { wheel: direction }) };

export const submit: StepKind<string> = {
  async perform(run, text) {
    const before = run.framePosition();
    await run.input({ paste: text }, "person");
    await run.until(() => (run.framePosition() === before ? "the pasted text to show" : null));
    await run.settle();
    await enterLast(run, { key: "Enter" });
  },
};

export const gesture: StepKind<string> = {
  async perform(run, name) {
    const after = afterLastKey(run);
    if (await run.gesture(name, "person")) await after();
  },
};
