// Finds the exact release of each breaking change that lies somewhere among several. It bisects with one run that
// shows the change, and adds to the corpus only the recordings on either side of it.
import { statSync } from "node:fs";
import { join } from "node:path";
import compare from "semver/functions/compare.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { describePath, findFixtures } from "../../../recorders/fixture/corpus.js";
import { HEADLESS } from "../../../recorders/fixture/fixture.js";
import { locateTerminal } from "../../../recorders/terminals/drivers.js";
import type { Pin, Trial } from "../../../reports/command-output.schema.js";
import { type Change, ofGrade, plain } from "../../../reports/diff/change.js";
import { groups } from "../../../reports/wording.js";
import type { BatchOptions } from "../../live/batch.js";
import { nameRuns } from "../../live/plan.js";
import { catalogueFiles } from "../../scenario/catalogue.js";
import { selectScenarios } from "../../scenario/select.js";
import { findChange } from "../bisect/run-search.js";
import { compareReleases } from "../diff/pair.js";
import { runName } from "../facts/fact.js";
import { loadRelease } from "../facts/release.js";
import { recordsScenario } from "../matrix/cells.js";
import { recordRelease } from "../matrix/matrix.js";
import { mergeShards } from "../matrix/merge.js";
import { releasesIn } from "../matrix/versions.js";
import { releaseNotes } from "../report/notes.js";

export interface PinOptions extends Omit<BatchOptions, "force"> {
  agent: string;
  /** The fixtures to go by. New ones go to `corpus`, and every trial is kept under `out` for a later search. */
  files: readonly string[];
  /** Only the changes that may lie in this range, `A..B`. */
  range: string;
  onPin?(pin: Pin): void;
}

/** What a change is about. Its facts may have changed in different releases, so each is searched for by itself. */
const subjectsOf = ({ rule, facts, scenarios }: Change): string[] =>
  facts.length > 0 ? facts.map(({ area, name }) => `${area} ${name}`) : scenarios.map((each) => `${rule} ${each}`);

/** One run's recordings on any release: from the corpus, from an earlier search, or made now. */
function recordings(options: PinOptions) {
  const { agent, files, out } = options;
  const scratch = join(out, "fixtures");
  const errors = join(out, "errors");
  const stored = [...files, ...findFixtures([out]).filter((path) => !path.startsWith(errors))].flatMap((path) => {
    const place = describePath(path);
    return place?.agent === agent ? { path, ...place, run: runName(place) } : [];
  });
  type Stored = (typeof stored)[number];
  const find = (run: string, version: string) => stored.find((each) => each.run === run && each.version === version);

  async function obtain(like: Stored, version: string): Promise<string> {
    const known = find(like.run, version);
    if (known && files.includes(known.path)) return known.path;
    const scenarios = catalogueFiles().has(like.scenario) ? selectScenarios([like.scenario, "survey"]) : [];
    const run = nameRuns({ agent, version }, scenarios).find(
      ({ scenario, variant }) => runName({ ...like, scenario: scenario.id, variant }) === like.run,
    );
    // A trial that an earlier search left may be of an older scenario.
    if (known && (!run || (await recordsScenario(known.path, run.scenario)))) return known.path;
    if (!run) throw new CompatError("check", `The catalogue has no ${like.run} for ${version}.`);
    const terminal = await locateTerminal(like.terminal === HEADLESS ? undefined : like.terminal);
    const [result] = await recordRelease(agent, version, [{ ...run, agent, version, terminal }], {
      ...options,
      corpus: scratch,
    });
    if (!result?.fixture || result.stored === "set-aside") {
      throw new CompatError("check", `${like.run} did not finish on ${version}: ${result?.reason}`);
    }
    if (!known) stored.push({ ...like, version, path: result.fixture });
    return result.fixture;
  }

  /** Those recorded on both releases, shortest first. */
  const shared = (from: string, to: string) =>
    stored
      .filter((each) => each === find(each.run, from) && find(each.run, to))
      .sort((a, b) => statSync(a.path).size - statSync(b.path).size);
  return { find, obtain, shared };
}

export async function pinChanges(options: PinOptions): Promise<Pin[]> {
  const { agent, files, corpus, signal } = options;
  const published = await releasesIn(agentRecorder(agent), "..");
  const wanted = new Set(await releasesIn(agentRecorder(agent), options.range));
  const { find, obtain, shared } = recordings(options);
  type Run = ReturnType<typeof shared>[number];
  const compared = new Map<string, Set<string>>();

  /** The subjects of all that differs in this one run, between its own release and a later one. */
  async function changedIn(run: Run, version: string): Promise<Set<string>> {
    const key = `${run.path} ${version}`;
    const alone = async (each: string) => loadRelease({ agent, version: each, files: [await obtain(run, each)] });
    const subjects =
      compared.get(key) ??
      new Set(compareReleases(await alone(run.version), await alone(version)).changes.flatMap(subjectsOf));
    compared.set(key, subjects);
    return subjects;
  }

  const used = new Set<string>();
  async function search(subject: string, change: Change, releases: string[]) {
    const [from = "", to = ""] = [releases[0], releases.at(-1)];
    // A run that an earlier search has recorded costs nothing.
    const runs = shared(from, to)
      .filter(({ run }) => change.scenarios.length === 0 || change.scenarios.includes(run))
      .sort((a, b) => Number(used.has(b.run)) - Number(used.has(a.run)));
    for (const run of runs) {
      if (!(await changedIn(run, to)).has(subject)) continue;
      used.add(run.run);
      const trialOn = async (version: string): Promise<Trial> => {
        try {
          return { version, outcome: (await changedIn(run, version)).has(subject) ? "fail" : "pass" };
        } catch (error) {
          if (signal?.aborted || !(error instanceof CompatError) || error.kind === "usage") throw error;
          return { version, outcome: null, note: error.message };
        }
      };
      const downloads = { agent: agentRecorder(agent), signal, isNeeded: (each: string) => !find(run.run, each) };
      const { lastGood, firstBad, skipped, trials } = await findChange(releases, trialOn, downloads);
      const [lastWithout, firstWith] = [lastGood ?? from, firstBad ?? to];
      const proof = [await obtain(run, lastWithout), await obtain(run, firstWith)];
      await mergeShards(
        proof.filter((path) => !files.includes(path)),
        corpus,
      );
      const reasons = trials.flatMap(({ version, note }) => (skipped.includes(version) && note ? note : []));
      return { lastWithout, firstWith, scenario: run.run, reason: reasons[0] ?? null };
    }
    return { lastWithout: from, firstWith: to, scenario: null, reason: "No one run shows it by itself." };
  }

  const pins: Pin[] = [];
  for (const { version, diff } of (await releaseNotes(files)).notes) {
    for (const change of ofGrade(diff ? [...diff.changes, ...diff.possible] : [], "breaking")) {
      const from = change.since;
      const between = published.filter((each) => compare(each, from) > 0 && compare(each, version) < 0);
      if (between.length === 0 || ![...between, version].some((each) => wanted.has(each))) continue;
      const found = [];
      for (const subject of new Set(subjectsOf(change))) {
        found.push({ subject, ...(await search(subject, change, [from, ...between, version])) });
      }
      for (const [{ subject, ...place }, alike] of groups(found, (each) => `${each.lastWithout} ${each.firstWith}`)) {
        const facts = alike.map((each) => each.subject);
        const pin = { agent, rule: change.rule, summary: plain(change.summary), facts, ...place };
        options.onPin?.(pin);
        pins.push(pin);
      }
    }
  }
  return pins;
}
