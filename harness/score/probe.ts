import { AdapterFault } from "../adapter/process.js";
import type { Finding, Mark } from "./case.js";

/** A point of a timeline at which the truth is known, with the way to put it to the adapter. */
export interface Probe extends Omit<Finding, keyof Mark> {
  mark(): Promise<Mark>;
}

/** A fault of the adapter's is this probe's finding, and no other's. */
export async function findingOf({ mark, ...place }: Probe): Promise<Finding> {
  try {
    return { ...place, ...(await mark()) };
  } catch (fault) {
    if (fault instanceof AdapterFault) return { ...place, grade: "error", seen: fault.message };
    throw fault;
  }
}
