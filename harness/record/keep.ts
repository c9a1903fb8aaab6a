import { join } from "node:path";
import { fixturePath, storeFixture } from "../../recorders/fixture/corpus.js";
import { eventSchemas } from "../../recorders/fixture/events.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { writeFixture } from "../../recorders/fixture/write.js";
import { loadValidators } from "../../recorders/validate.js";
import type { Result } from "../../reports/result.schema.js";
import { check, type Evidence, quote } from "../checks/evidence.js";
import { resultOf } from "../checks/result.js";
import type { Subject } from "../controller/driver.js";
import { replayFixture } from "../replay/replay.js";

export interface Destination {
  corpus: string;
  /** Where a run that ends in `error` is kept. */
  out: string;
  force?: boolean | undefined;
}

const verdictsOf = ({ verdict, checks }: Result) => [verdict, ...checks.map((each) => `${each.id} ${each.verdict}`)];

/** Loads what reading an archive back needs, for a caller that has a moment to spare. */
export function prepareToKeep(): void {
  loadValidators(["manifest", "scenario", ...eventSchemas().values()]);
}

/** Judges a live run, stores its fixture, and requires the stored archive to replay to the same verdicts. */
export async function keep(fixture: Fixture, evidence: Evidence, subject: Subject, to: Destination): Promise<Result[]> {
  const live = resultOf(fixture, evidence, { evidence: "live", fixture: null });
  const replays = async (path: string) => {
    const archive = await readFixture(path);
    const results = replayFixture(archive, path, subject);
    const replayed = results.slice(0, 1).flatMap(verdictsOf);
    const differing = verdictsOf(live).find((each, index) => each !== replayed[index]);
    return { path, results, differing, contentHash: archive.manifest.contentHash };
  };

  let stored: NonNullable<Result["stored"]> = "set-aside";
  let path = fixturePath(join(to.out, "errors"), fixture.manifest);
  if (live.verdict === "error") await writeFixture(path, fixture);
  else ({ path, stored } = await storeFixture(to.corpus, fixture, { force: to.force ?? false }));
  let replay = await replays(path);
  if (replay.differing && stored === "unchanged") {
    // The behaviour hash leaves the screens out, so the same hash can hide a run that is judged differently.
    ({ stored } = await storeFixture(to.corpus, fixture, { force: true }));
    replay = await replays(path);
  }

  const result: Result = { ...live, fixture: path, stored, contentHash: replay.contentHash };
  if (replay.differing === undefined) return [result, ...replay.results.slice(1)];
  const details = { expected: `${quote(replay.differing)} again`, seen: "another verdict on replay" };
  const checks = [...live.checks, check("replay.same-verdicts", "controller", false, details)];
  return [{ ...result, verdict: "fail", reason: `The archive does not replay to ${replay.differing}.`, checks }];
}
