import { EXIT_CODES } from "../../recorders/error.js";
import type { Result } from "../../reports/result.schema.js";
import { isFailure } from "../../reports/wording.js";
import type { Unreadable } from "../corpus/read-each.js";

/** A failed check or a damaged fixture outranks a fixture that this release merely cannot open. */
export function exitCodeFor(results: readonly Result[], unreadable: readonly Unreadable[] = []): number {
  if (results.some(isFailure) || unreadable.some(({ kind }) => kind === "check")) return EXIT_CODES.check;
  return unreadable[0] ? EXIT_CODES[unreadable[0].kind] : 0;
}
