// What the scenario does in the place of a person at the terminal.
import type { Input, Key } from "../../profiles/screen/keys.js";
import type { LiveRun } from "../record/live-run.js";
import type { StepKind } from "./step.js";

async function enter(run: LiveRun, inputs: Input[]): Promise<void> {
  for (const input of inputs) {
    await run.input(input, "person");
    if (run.step()?.settle !== false) await run.settle();
  }
}

export const keys: StepKind<Key[]> = {
  perform: (run, names) =>
    enter(
      run,
      names.map((key) => ({ key })),
    ),
};

export const type: StepKind<string> = { perform: (run, text) => enter(run, [{ type: text }]) };

export const paste: StepKind<string> = { perform: (run, text) => enter(run, [{ paste: text }]) };

export const wheel: StepKind<"up" | "down"> = { perform: (run, direction) => enter(run, [{ wheel: direction }]) };

export const submit: StepKind<string> = {
  async perform(run, text) {
    const before = run.framePosition();
    await run.input({ paste: text }, "person");
    await run.until(() => (run.framePosition() === before ? "the pasted text to show" : null));
    await run.settle();
    await enter(run, [{ key: "Enter" }]);
  },
};

export const gesture: StepKind<string> = {
  async perform(run, name) {
    const made = await run.gesture(name, "person");
    if (made && run.step()?.settle !== false) await run.settle();
  },
};
