import { existsSync } from "node:fs";
import { json } from "node:stream/consumers";
import picomatch from "picomatch";
import { CompatError } from "../../recorders/error.js";
import { writeAtomically } from "../../recorders/fixture/atomic.js";
import { problemsIn } from "../../recorders/validate.js";
import type { Case } from "../../reports/score/score.schema.js";
import { isMiss } from "../../reports/score/wording.js";
import { openSource, utf8Chunks } from "../parse/source.js";
import type { Baseline, Entry } from "./baseline.schema.js";

/** `mayBeNew`: a file that is not there is an empty baseline. */
export async function readBaseline(path: string, mayBeNew = false): Promise<Baseline> {
  if (!existsSync(path)) {
    if (mayBeNew) return { accepted: [] };
    throw new CompatError("usage", `There is no baseline at ${path}.`, { hint: "Add --update-baseline to write it." });
  }
  const refusal = (cause: unknown) =>
    new CompatError("usage", `${path} is not a baseline.`, {
      cause,
      hint: 'It is JSON like {"accepted":[{"case":"screen/**/working","grade":"unsafe"}]}.',
    });
  const baseline = await json(utf8Chunks(openSource(path))).catch((error) => {
    throw refusal(error instanceof CompatError ? error.cause : error);
  });
  const [problem] = problemsIn("baseline", baseline);
  if (problem) throw refusal(`${problem.path.join(".")} ${problem.message}`.trim());
  return baseline as Baseline;
}

export interface Comparison {
  accepted: Set<Case>;
  stale: Entry[];
}

/**
 * `whole`: an offline score of the whole corpus, the only one that can tell that an entry matches nothing. Any other
 * finds stale only an exact entry whose case it scored, since a glob may still match a miss elsewhere.
 */
export function compare({ accepted: entries }: Baseline, cases: readonly Case[], whole: boolean): Comparison {
  const ids = new Set(cases.map(({ id }) => id));
  const misses = cases.filter(isMiss);
  const accepted = new Set<Case>();
  const stale = entries.filter((entry) => {
    const matches = picomatch.scan(entry.case).isGlob ? picomatch(entry.case) : (id: string) => id === entry.case;
    const met = misses.filter(({ id, grade }) => grade === entry.grade && matches(id));
    for (const miss of met) accepted.add(miss);
    return met.length === 0 && (ids.has(entry.case) || (whole && !entry.case.startsWith("live/")));
  });
  return { accepted, stale };
}

/** Adds the new misses and drops the stale entries. All others stay, with their reasons. */
export async function updateBaseline(path: string, before: Baseline, cases: readonly Case[], whole: boolean) {
  const { accepted, stale } = compare(before, cases, whole);
  const fresh = cases.filter((each) => isMiss(each) && !accepted.has(each));
  const added = new Map(fresh.map(({ id, grade }) => [`${id} ${grade}`, { case: id, grade } as Entry]));
  const baseline = {
    ...before,
    accepted: [...before.accepted.filter((each) => !stale.includes(each)), ...added.values()],
  };
  await writeAtomically(path, `${JSON.stringify(baseline, null, 2)}\n`);
  return { baseline, added: added.size, dropped: stale.length };
}
