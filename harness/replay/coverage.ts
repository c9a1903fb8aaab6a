import { agentRecorder } from "../../recorders/agents.js";
import type { Result } from "../../reports/result.schema.js";
import { catalogue } from "../scenario/catalogue.js";
import { runsOf } from "../scenario/resolve.js";

export const ALWAYS = [
  "Logged-in behaviour: the agent ran with no account, against a scripted model.",
  "Vendor-side feature flags, which a scripted model cannot trigger.",
];

/** What these results say nothing about, a sentence each. */
export function notCovered(results: Result[]): string[] {
  const releases = new Map<string, Result[]>();
  for (const result of results) {
    const name = `${agentRecorder(result.agent).title} ${result.version}`;
    const ofRelease = releases.get(name) ?? [];
    releases.set(name, ofRelease);
    ofRelease.push(result);
  }
  const gaps = new Map<string, string[]>();
  for (const [name, ofRelease] of releases) {
    for (const gap of gapsIn(ofRelease)) gaps.set(gap, [...(gaps.get(gap) ?? []), name]);
  }
  const setups = [...new Set(results.map((each) => `${each.terminal} ${each.terminalVersion} on ${each.platform}`))];
  return [
    ...ALWAYS,
    ...(setups.length > 0 ? [`Terminals and platforms other than ${setups.sort().join(", ")}.`] : []),
    ...[...gaps].map(([gap, names]) => (names.length === releases.size ? gap : `${names.join(", ")}: ${gap}`)),
  ];
}

function gapsIn(results: Result[]): string[] {
  const [release] = results;
  if (!release) return [];
  const ran = new Set(results.map((result) => result.scenario));
  const applicable = catalogue().flatMap((scenario) => runsOf(scenario, release).slice(0, 1));
  const missing = applicable.filter(({ scenario }) => !ran.has(scenario.id)).map(({ scenario }) => scenario.id);
  return [
    ...(missing.length > 0 ? [`Scenarios not run: ${missing.join(", ")}.`] : []),
    ...applicable
      .filter(({ scenario }) => ran.has(scenario.id))
      .flatMap(({ scenario }) => (scenario.notCovered ?? []).map(({ what }) => `${scenario.id}: ${what}`)),
  ];
}
