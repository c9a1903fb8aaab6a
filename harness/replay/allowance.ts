import { CompatError } from "../../recorders/error.js";
import { MEGABYTE } from "../../recorders/fixture/fixture.js";

/** Faults feed on one another's output, so that thirty which each double a text or an event would fill any memory. */
const MOST_WRITTEN = 64 * MEGABYTE;
/** About what a value takes in memory beside its text. */
const VALUE_BYTES = 32;

/** How much one list of faults may still write. */
export interface Allowance {
  left: number;
}

export const newAllowance = (): Allowance => ({ left: MOST_WRITTEN });

function spend(allowance: Allowance, amount: number): void {
  allowance.left -= amount;
  if (allowance.left >= 0) return;
  throw new CompatError("usage", `The faults write more than ${MOST_WRITTEN / MEGABYTE} MB of events.`, {
    hint: "Give them fewer events, with `where` or `nth`, or less to add.",
  });
}

/** Stops as soon as nothing is left, since a value whose parts are shared may be far larger than its memory. */
export function spendOnValue(allowance: Allowance, value: unknown): void {
  spend(allowance, VALUE_BYTES + (typeof value === "string" ? value.length : 0));
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    spend(allowance, key.length);
    spendOnValue(allowance, item);
  }
}

/** Pays for the most that a replacement can add, before it is made. */
export function spendOnReplacing(allowance: Allowance, text: string, pattern: RegExp, replacement: string): void {
  const references = replacement.split("$").length - 1;
  const takesSurroundings = /\$[`']/.test(replacement);
  for (const groups of text.matchAll(pattern)) {
    const longest = takesSurroundings ? text.length : Math.max(...groups.map((group) => group?.length ?? 0));
    spend(allowance, VALUE_BYTES + replacement.length + references * longest);
  }
}
