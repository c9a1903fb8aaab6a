import picomatch from "picomatch";
import { CompatError } from "../../../recorders/error.js";
import { DISKS } from "./disks.js";
import { DOWNLOADS } from "./downloads.js";
import type { Fault } from "./fault.js";
import { KILLS } from "./kills.js";
import { SURROUNDINGS } from "./surroundings.js";

export const FAULTS: Fault[] = [...KILLS, ...DOWNLOADS, ...DISKS, ...SURROUNDINGS];

export function selectFaults(only: string): Fault[] {
  const matching = (patterns: string | string[]) => FAULTS.filter(({ name }) => picomatch.isMatch(name, patterns));
  const unknown = only.split(",").find((pattern) => pattern === "" || matching(pattern).length === 0);
  if (unknown === undefined) return matching(only.split(","));
  throw new CompatError("usage", `No fault matches "${unknown}".`, {
    hint: `The faults are ${FAULTS.map(({ name }) => name).join(", ")}.`,
  });
}
