import picomatch from "picomatch";
import Range from "semver/classes/range.js";
import type { Entry } from "./baseline.schema.js";

export const isGlob = (entry: Entry) => picomatch.scan(entry.case).isGlob;

/** Whether a baseline's entry names a case, given the case's ids and release. The grade is not compared. */
export function matcherOf(entry: Entry): (ids: readonly string[], version: string | undefined) => boolean {
  const fits = isGlob(entry) ? picomatch(entry.case) : (id: string) => id === entry.case;
  const range = entry.versions && new Range(entry.versions, { includePrerelease: true });
  return (ids, version = "") => ids.some((id) => fits(id)) && (!range || range.test(version));
}
