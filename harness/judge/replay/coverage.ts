import compare from "semver/functions/compare.js";
import { agentRecorder } from "../../../recorders/agents.js";
import type { Result } from "../../../reports/result.schema.js";
import { groupBy, releaseOf, terminalOf } from "../../../reports/wording.js";
import { catalogue } from "../../scenario/catalogue.js";
import { runsOf } from "../../scenario/resolve.js";

export const ALWAYS = [
  "Logged-in behaviour: the agent ran with no account or a simulated one, against a scripted model.",
  "Vendor-side feature flags and telemetry, which are off. A default, such as the renderer, can depend on them.",
];

const NAMED_AT_MOST = 4;

/** What these results say nothing about, a sentence each. */
export function notCovered(results: Result[]): string[] {
  const releases = groupBy(results, releaseOf);
  const gaps = new Map<string, Result[]>();
  for (const ofRelease of releases.values()) {
    for (const gap of gapsIn(ofRelease)) gaps.set(gap, [...(gaps.get(gap) ?? []), ...ofRelease.slice(0, 1)]);
  }
  const setups = [...new Set(results.map((each) => `${terminalOf(each)} on ${each.platform}`))];
  return [
    ...ALWAYS,
    ...(setups.length > 0 ? [`Terminals and platforms other than ${setups.sort().join(", ")}.`] : []),
    ...[...gaps].map(([gap, where]) => (where.length === releases.size ? gap : `${named(where)}: ${gap}`)),
  ];
}

function named(releases: Result[]): string {
  const byAgent = groupBy(releases, ({ agent }) => agentRecorder(agent).title);
  return [...byAgent]
    .flatMap(([title, its]) => {
      const versions = its.map(({ version }) => version);
      if (versions.length <= NAMED_AT_MOST) return versions.map((version) => `${title} ${version}`);
      versions.sort(compare);
      return `${versions.length} releases of ${title} from ${versions[0]} to ${versions.at(-1)}`;
    })
    .join(", ");
}

function gapsIn(results: Result[]): string[] {
  const [release] = results;
  if (!release) return [];
  const ran = new Set(results.map((result) => result.scenario));
  const applicable = catalogue().flatMap((scenario) => runsOf(scenario, release).slice(0, 1));
  const missing = applicable.filter(({ scenario }) => !ran.has(scenario.id)).map(({ scenario }) => scenario.id);
  return [
    ...(missing.length > 0
      ? [
          `Scenarios not run: ${missing.length > NAMED_AT_MOST ? `${missing.length} of ${applicable.length}` : missing.join(", ")}.`,
        ]
      : []),
    ...applicable
      .filter(({ scenario }) => ran.has(scenario.id))
      .flatMap(({ scenario }) => (scenario.notCovered ?? []).map(({ what }) => `${scenario.id}: ${what}`)),
  ];
}
