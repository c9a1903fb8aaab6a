import type { Result } from "./result.schema.js";

export type GradedCheckpoint = Result["checkpoints"][number] & { result: Result };

const releaseKey = ({ agent, version }: Result) => `${agent} ${version}`;

/** The releases whose own recordings show one frame both while a reply streams and after it has ended. */
export function blindReleases(results: readonly Result[]): Set<string> {
  const blind = results.filter(({ checkpoints }) => checkpoints.some((each) => each.blindness === "same-frame"));
  return new Set(blind.map(releaseKey));
}

/**
 * Every checkpoint, with the grade that reports count. To abstain on a screen that ends in a reply is counted apart
 * only where these same results prove that the release draws a finished reply as it draws an unfinished one.
 */
export function gradedCheckpoints(results: readonly Result[]): GradedCheckpoint[] {
  const blind = blindReleases(results);
  return results.flatMap((result) =>
    result.checkpoints.map((checkpoint) => {
      const apart = checkpoint.grade === "abstained" && checkpoint.blindness && blind.has(releaseKey(result));
      return { ...checkpoint, grade: apart ? "indistinguishable" : checkpoint.grade, result };
    }),
  );
}
