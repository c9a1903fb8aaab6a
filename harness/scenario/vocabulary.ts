// The keys that say what a step does. The schema lists them too, but cannot say "exactly one" in a readable error.
import type { ModelStep } from "../../recorders/model/script.schema.js";
import type { Fault } from "./scenario.schema.js";
import type { Step } from "./steps.schema.js";

const STEP_MODIFIERS = ["only", "instance", "settle"] as const;
const MODEL_MODIFIERS = [
  "only",
  "optional",
  "repeat",
  "when",
  "find",
  "lane",
  "prompt",
  "more",
  "end",
  "usage",
  "headers",
  "status",
  "error",
] as const;

export type StepAction = Exclude<keyof Step, (typeof STEP_MODIFIERS)[number]>;

export const EXPECTATION_KINDS = [
  "notified",
  "receipt",
  "dispatched",
  "accepted",
  "quiet",
  "turns",
  "child",
  "stream",
  "prompt",
  "result",
  "file",
  "agent",
] as const;

export const FAULT_KINDS = ["drop", "delay", "duplicate", "edit"] as const satisfies (keyof Fault)[];

const keysBut = (value: object, modifiers: readonly string[]) =>
  Object.keys(value).filter((key) => !modifiers.includes(key));

export const stepActions = (step: Step) => keysBut(step, STEP_MODIFIERS) as StepAction[];

export const modelActions = (step: ModelStep) => keysBut(step, MODEL_MODIFIERS);

export const kindsIn = <Kind extends string>(value: object, kinds: readonly Kind[]) =>
  kinds.filter((kind) => kind in value);
