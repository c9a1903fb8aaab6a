import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { Case } from "../../reports/score/score.schema.js";
import { screenAt } from "../checks/evidence.js";
import type { Graded } from "../checks/grade.js";

export interface Mark extends Pick<Case, "grade" | "seen">, Pick<Graded, "blindness"> {
  /** Right by saying or doing nothing, which earns no credit for a tool that never says or does anything. */
  passive?: boolean;
}

/** A graded point of one timeline. */
export interface Finding extends Mark, Pick<Case, "expected" | "at"> {
  name: string;
  instance?: string | undefined;
}

export type MarkedCase = Case & Pick<Mark, "passive" | "blindness">;

const GRAVITY: Case["grade"][] = ["right", "indistinguishable", "abstained", "wrong", "unsafe", "error"];

export function worstOf<T extends Mark>(first: T, ...others: T[]): T {
  return others.reduce(
    (worst, each) => (GRAVITY.indexOf(each.grade) > GRAVITY.indexOf(worst.grade) ? each : worst),
    first,
  );
}

export function caseOf(
  method: string,
  { manifest, timeline }: Fixture,
  file: string | undefined,
  found: Finding,
): MarkedCase {
  const { agent, terminal, scenario, variant } = manifest;
  const { name, instance, grade, passive, blindness, expected, seen, at } = found;
  const run = variant ? `${scenario.id}.${variant}` : scenario.id;
  const id = [method, agent.id, agent.version, terminal.id, run, instance ? `${instance}.${name}` : name].join("/");
  const marked = {
    id,
    method,
    release: `${agent.id} ${agent.version}`,
    scenario: scenario.id,
    grade,
    passive,
    ...(blindness && { blindness }),
  };
  if (grade === "right") return marked;
  return { ...marked, expected, seen, fixture: file, at, screen: screenAt(timeline, at ?? timeline.length, instance) };
}
