import { agentRecorder } from "../../recorders/agents.js";
import { CHANGE_GRADES, ofGrade, type ReleaseDiff } from "../../reports/diff/change.js";
import { some } from "../../reports/diff/wording.js";
import { observationChanges, preemptionChanges, requestChanges, tagChanges } from "./behaviour-changes.js";
import { pairRuns, ranThrough, scenariosOf } from "./pairs.js";
import type { Release } from "./release.js";
import { schemaChanges } from "./schema-changes.js";
import { screenChanges } from "./screen-changes.js";
import { shapeChanges } from "./shape-changes.js";
import { verdictChanges } from "./verdict-changes.js";

const FINDERS = [screenChanges, preemptionChanges, observationChanges, tagChanges, shapeChanges, requestChanges];
const NAMES_LISTED = 8;

const remark = (lead: string, names: readonly string[]) =>
  names.length > 0 ? [`${lead}: ${some(names, NAMES_LISTED)}.`] : [];

/** What differs between two releases, gravest first. It knows nothing of any release but what was recorded. */
export function compareReleases(before: Release, after: Release): ReleaseDiff {
  const pairs = pairRuns(before.runs, after.runs);
  const whole = pairs.filter(ranThrough);
  const changes = [
    ...verdictChanges(pairs),
    ...FINDERS.flatMap((find) => find(whole)),
    ...[...after.schemas].flatMap(([name, now]) => {
      const was = before.schemas.get(name);
      return was ? schemaChanges(was, now) : [];
    }),
  ];
  const compared = scenariosOf(pairs);
  const alone = (side: Release, other: Release, ordinal: string) =>
    remark(`Not compared, being only in ${side.version === other.version ? `the ${ordinal} corpus` : side.version}`, [
      ...scenariosOf(side.runs).filter((scenario) => !compared.includes(scenario)),
      ...[...side.schemas.keys()].filter((name) => !other.schemas.has(name)),
    ]);
  return {
    agent: after.agent,
    title: agentRecorder(after.agent).title,
    from: before.version,
    to: after.version,
    compared,
    notCompared: [
      ...alone(before, after, "first"),
      ...alone(after, before, "second"),
      ...remark(
        "Compared by verdict alone, since a run stopped early",
        scenariosOf(pairs.filter((pair) => !ranThrough(pair))),
      ),
      ...remark(
        "Compared across different terminals",
        scenariosOf(pairs.filter((pair) => pair.before.terminal !== pair.after.terminal)),
      ),
    ],
    changes: CHANGE_GRADES.flatMap((grade) => ofGrade(changes, grade)),
  };
}
