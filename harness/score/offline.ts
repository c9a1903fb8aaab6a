import { CompatError } from "../../recorders/error.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { countedApart } from "../../reports/grades.js";
import { greet } from "../adapter/greet.js";
import type { AdapterOptions } from "../adapter/process.js";
import { READING_METHODS, type ReadingMethod, readerOn } from "../adapter/reader.js";
import { pathFromHere, pathWithin } from "../corpus/paths.js";
import { readEach } from "../corpus/read-each.js";
import type { Selection } from "../corpus/select.js";
import { contained, unusable } from "../replay/contained.js";
import { hashOfFixtures } from "../report/assemble.js";
import type { Scored } from "./assemble.js";
import { caseOf, type MarkedCase } from "./case.js";
import { conversationProbes } from "./conversations.js";
import { findingOf } from "./probe.js";
import { screenProbes } from "./screens.js";

/** Puts every checkpoint and record stream of these fixtures to an adapter's readers. */
export async function scoreOffline(
  { files, corpus }: Selection,
  options: AdapterOptions,
  wanted: readonly ReadingMethod[] = READING_METHODS,
): Promise<Scored> {
  const { adapter, hello } = await greet(options, wanted);
  const banner = adapter.takeNoise();
  const reader = readerOn(adapter, options);
  const methods = wanted.filter((method) => hello.methods.includes(method));
  const [setups, leftOut] = [new Set<string>(), new Set<string>()];

  async function casesOf(file: string): Promise<MarkedCase[]> {
    const fixture = await readFixture(file);
    const { agent, terminal, platform } = fixture.manifest;
    if (hello.agents && !hello.agents.includes(agent.id)) {
      leftOut.add(agent.id);
      return [];
    }
    setups.add(`${terminal.id} ${terminal.version} on ${platform}`);
    // `show` finds a fixture by its path in the corpus, wherever that lies.
    const name = (corpus && pathWithin(corpus.directory, file)) ?? pathFromHere(file);
    const cases: MarkedCase[] = [];
    for (const method of methods) {
      const probes = contained(file, () =>
        method === "screen" ? screenProbes(fixture, reader) : conversationProbes(fixture, reader, method),
      );
      for (const probe of probes) {
        // The schema lets a truth have any value, so marking against it can throw.
        const finding = await findingOf(probe).catch((error) => {
          throw error instanceof TypeError ? unusable(file, error) : error;
        });
        cases.push(caseOf(method, fixture, name, finding));
      }
    }
    return cases;
  }

  const { values, unreadable } = await readEach(files, casesOf).finally(() => reader.close());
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
      release: "any",
      scenario: "any",
      grade: "error",
      seen: banner.message,
    });
  }
  const unasked = READING_METHODS.filter((method) => !methods.includes(method));
  const notCovered = [
    "Frames between checkpoints, such as one caught in the middle of a redraw.",
    ...(unasked.length > 0 ? [`Methods that ${hello.name} does not offer: ${unasked.join(", ")}.`] : []),
    ...(leftOut.size > 0 ? [`Agents that ${hello.name} does not list: ${[...leftOut].join(", ")}.`] : []),
  ];
  const sound = files.filter((file) => !unreadable.some(({ fixture }) => fixture === file));
  return { kind: "offline", hello, cases, unreadable, setups, notCovered, fixturesHash: hashOfFixtures(sound) };
}
