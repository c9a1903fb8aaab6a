import type { Result } from "../../../reports/result.schema.js";
import type { Desk, Ending } from "./desk.js";
import type { Role } from "./roles.js";

/** What an undisturbed recording gave. */
export interface Reference {
  corpus: string;
  results: Result[];
  /** For how long each part of it was there to be hit, in milliseconds. A part that it lacks is absent. */
  lifetimes: Partial<Record<Role, number>>;
}

export interface Trial {
  /** Its corpus starts as a copy of the reference's. */
  desk: Desk;
  reference: Reference;
  /** From 0 up to 1, fixed by the seed, this trial and the name. */
  chance(name: string): number;
  /** Notes a problem unless the condition holds. */
  require(holds: boolean, problem: string): void;
}

export interface Fault {
  name: string;
  about: string;
  /** Gives the desk's folder a name of its own. */
  folder?: string;
  /** False where the release or the terminal has nothing that this fault could hit. */
  applies?(reference: Reference): boolean;
  /** Says what happened. */
  try(trial: Trial): Promise<string>;
}

/** How a command ended, in a line. */
export function describe({ code, error, results }: Ending): string {
  const verdicts = results.map(({ verdict, reason }) => (reason ? `${verdict} (${reason})` : verdict));
  const said = error ? [[error.message, error.cause].filter(Boolean).join(" ")] : verdicts;
  return [`exit ${code}`, ...new Set(said)].join(", ").replace(/\s+/g, " ");
}

/** Opens what a fault says if the recording was safe before it came. Such a trial shows little, and is counted apart. */
export const TOO_LATE = "too late";
