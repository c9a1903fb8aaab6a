import { existsSync } from "node:fs";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { CompatError } from "../../../recorders/error.js";
import { describePath, fixturePath } from "../../../recorders/fixture/corpus.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { packagePath } from "../../../recorders/package-path.js";
import { withSlashes } from "../../../recorders/slashes.js";
import { countedApart } from "../../../reports/grades.js";
import { groupBy } from "../../../reports/wording.js";
import { isLeftOutOfPackage } from "../../corpus/packaged.js";
import { pathFromHere, pathWithin } from "../../corpus/paths.js";
import { readEach } from "../../corpus/read-each.js";
import type { Selection } from "../../corpus/select.js";
import { hashOfFixtures } from "../../judge/assemble.js";
import { guarded, replayError } from "../../judge/replay/guard.js";
import { expectationsOf } from "../../judge/replay/replay.js";
import { type AdapterOptions, greet } from "../adapter/process.js";
import { READING_METHODS, type ReadingMethod, readerOn } from "../adapter/reader.js";
import { ANY, type Scored } from "./assemble.js";
import { caseOf, findingOf, type MarkedCase, type Probe } from "./case.js";
import { conversationProbes } from "./conversations.js";
import { screenProbes } from "./screens.js";
import { streamProbes } from "./streams.js";

export interface OfflineOptions {
  methods?: readonly ReadingMethod[];
  /** Only recordings in this look. */
  look?: string;
  /** A corpus in which to find the release before, where that was not selected. */
  history?: Selection;
}

/** For each of these fixtures, the same run on the release before it. */
function predecessors(files: string[], history: string[]): string[] {
  const placed = (paths: string[]) =>
    paths.flatMap((file) => {
      const place = describePath(file);
      if (!place || !valid(place.version)) return [];
      return { file, version: place.version, run: [place.agent, place.terminal, place.scenario, place.variant].join() };
    });
  const runs = groupBy(
    placed(history).sort((a, b) => compare(a.version, b.version)),
    ({ run }) => run,
  );
  const found = placed(files).flatMap(
    ({ run, version }) => runs.get(run)?.findLast((each) => compare(each.version, version) < 0)?.file ?? [],
  );
  return [...new Set(found)];
}

function sourceOf(file: string, { manifest }: Fixture): MarkedCase["source"] {
  const bundled = packagePath("fixtures");
  if (pathWithin(bundled, file)) return "bundled";
  if (!describePath(file)) return undefined;
  const isOurs =
    existsSync(fixturePath(bundled, manifest)) || isLeftOutOfPackage(withSlashes(fixturePath("", manifest)));
  return isOurs ? "copy" : undefined;
}

/** Asks an adapter to read every checkpoint and record stream of these fixtures. */
export async function scoreOffline(
  { files, corpus }: Selection,
  options: AdapterOptions,
  { methods: wanted = READING_METHODS, look, history }: OfflineOptions = {},
): Promise<Scored> {
  const { adapter, hello } = await greet(options, wanted);
  const banner = adapter.takeNoise();
  const reader = readerOn(adapter, options);
  const methods = wanted.filter((method) => hello.methods.includes(method));
  const [setups, leftOut] = [new Set<string>(), new Set<string>()];

  const [used, missed] = [new Set<string>(), new Set<string>()];
  const { directory, beneath } = history?.corpus ?? corpus ?? {};

  async function scoreFile(file: string): Promise<MarkedCase[]> {
    const fixture = await readFixture(file);
    if (look !== undefined && fixture.manifest.look !== look) return [];
    used.add(file);
    const { agent, terminal, platform } = fixture.manifest;
    if (hello.agents && !hello.agents.includes(agent.id)) {
      leftOut.add(agent.id);
      return [];
    }
    setups.add(`${terminal ? `${terminal.id} ${terminal.version}` : "headless"} on ${platform}`);
    const cases = await casesOf(file, fixture);
    if (cases.some(({ grade }) => grade !== "right")) missed.add(file);
    return cases;
  }

  async function casesOf(file: string, fixture: Fixture): Promise<MarkedCase[]> {
    // `show` finds a fixture by its path in the corpus, wherever that lies.
    const name =
      (directory && (pathWithin(beneath ?? directory, file) ?? pathWithin(directory, file))) ?? pathFromHere(file);
    const source = sourceOf(file, fixture);
    const cases: MarkedCase[] = [];
    for (const method of methods) {
      for (const probe of guarded(file, () => probesOf(method, file, fixture))) {
        // The schema lets a truth have any value, so marking against it can throw.
        const finding = await findingOf(probe).catch((error) => {
          throw error instanceof TypeError ? replayError(file, error) : error;
        });
        if (finding) cases.push({ topic: method, ...caseOf(method, fixture, name, finding), source });
      }
    }
    return cases;
  }

  function probesOf(method: ReadingMethod, file: string, fixture: Fixture): Probe[] {
    if (method === "screen") return screenProbes(fixture, reader, hello.methods);
    const expected = expectationsOf(fixture, file);
    return [
      ...(method === "stream" ? [] : conversationProbes(fixture, expected, reader, method)),
      ...(method === "transcript" ? [] : streamProbes(fixture, expected, reader, method)),
    ];
  }

  async function scoreAll() {
    const scored = await readEach(files, scoreFile);
    const earlier = predecessors([...missed], history?.files ?? []).filter((file) => !used.has(file));
    const reference = await readEach(earlier, async (file) => casesOf(file, await readFixture(file)));
    return { ...scored, reference: reference.values.flat() };
  }

  const { values, unreadable, reference } = await scoreAll().finally(() => reader.close());
  if (used.size === 0 && unreadable.length === 0) {
    throw new CompatError("usage", `None of these fixtures was recorded in the ${look} look.`, {
      hint: "Leave out --look or --scenario. The scenario screen-tour is recorded in every look.",
    });
  }
  const cases = countedApart(values.flat(), ({ release }) => release);
  if (cases.length === 0 && unreadable.length === 0) {
    throw new CompatError("usage", `These fixtures hold no truth for ${hello.name} to be scored on.`, {
      cause: `It reads ${methods.join(", ")}, of ${hello.agents?.join(", ") ?? "any agent"}.`,
      hint: "Choose other fixtures. One that `capture` wrote has no truth.",
    });
  }
  if (banner) {
    cases.unshift({
      id: "hello",
      method: "hello",
      release: ANY,
      scenario: ANY,
      grade: "error",
      seen: banner.message,
    });
  }
  const unasked = READING_METHODS.filter((method) => !methods.includes(method));
  const notCovered = [
    "Frames between checkpoints, such as one caught in the middle of a redraw.",
    ...(look ? [`Looks other than ${look}.`] : []),
    ...(unasked.length > 0 ? [`Methods that ${hello.name} does not offer: ${unasked.join(", ")}.`] : []),
    ...(leftOut.size > 0 ? [`Agents that ${hello.name} does not list: ${[...leftOut].join(", ")}.`] : []),
  ];
  const sound = [...used].filter((file) => !unreadable.some(({ fixture }) => fixture === file));
  return {
    kind: "offline",
    hello,
    cases,
    reference,
    unreadable,
    setups,
    notCovered,
    fixturesHash: hashOfFixtures(sound),
  };
}
