import { CompatError } from "../../recorders/error.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Problem } from "../../recorders/validate.js";
import { isCapture } from "../capture/reading.js";
import { quote } from "../checks/evidence.js";
import { partProblems, refuseProblems } from "../library/parts.js";
import { newAllowance } from "../replay/allowance.js";
import { applyFault } from "../replay/faults.js";
import { scenarioOf } from "../replay/replay.js";
import type { Fault } from "../scenario/scenario.schema.js";

export function faultProblems(faults: unknown): Problem[] {
  const synthetic = [{ name: "given", about: "", faults, expect: [{ check: "none", turns: [] }] }];
  return partProblems({ synthetic }, ["synthetic", 0, "faults"]);
}

export function unknownName(what: string, name: unknown, names: string[]): CompatError {
  return new CompatError("usage", `The recording has no ${what} ${quote(name)}.`, {
    hint: names.length > 0 ? `It has: ${names.join(", ")}.` : "It has none.",
  });
}

function faultsOfCase(fixture: Fixture, name: string): Fault[] {
  const cases = isCapture(fixture) ? [] : (scenarioOf(fixture, "The fixture").synthetic ?? []);
  const names = cases.map((each) => each.name);
  const found = cases[names.indexOf(name)];
  if (found) return found.faults;
  throw unknownName("synthetic case", name, names);
}

/** The first agent's events, after the faults of one of the scenario's synthetic cases and then those given. */
export function editedTimeline(fixture: Fixture, synthetic?: string, given: Fault[] = []): TimelineEvent[] {
  if (given.length !== 0) refuseProblems("the faults", faultProblems(given));
  let { timeline } = fixture;
  const allowance = newAllowance();
  for (const fault of [...(synthetic === undefined ? [] : faultsOfCase(fixture, synthetic)), ...given]) {
    const edited = applyFault(timeline, fault, allowance);
    if (!edited) {
      throw new CompatError("usage", `The fault ${quote(fault)} matches no event.`, {
        hint: 'See the events with "agent-compat show --all --json".',
      });
    }
    timeline = edited;
  }
  return timeline.filter((event) => event.instance === undefined);
}
