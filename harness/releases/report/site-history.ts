// Runs in the browser. It answers the site's questions with the code of `when` and `diff`.
import { CompatError } from "../../../recorders/error.js";
import type { History, Standing } from "../../../reports/site/scripts.js";
import type { WhenMatch } from "../../../reports/when/when.schema.js";
import { diffOf } from "../diff/compare.js";
import {
  type Fact,
  type FactIndex,
  idOf,
  indexFrom,
  periodsOfAny,
  positionOf,
  spansOn,
  statusOn,
} from "../facts/fact.js";
import type { FactsFile } from "../facts/facts.schema.js";
import { recordedRange } from "../range.js";
import { findMatches } from "../when/when.js";

function standingsOf(index: FactIndex, facts: readonly Fact[], { name }: WhenMatch): Standing[] {
  // The row that the match is named for is the best evidence, wherever it is seen.
  const ordered = facts.toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
  const spans = [...new Set(facts.flatMap(({ spans }) => spans))];
  const joined = { ...(ordered[0] as Fact), periods: periodsOfAny(index, facts), spans };
  return index.releases.map(({ version, runs }) => {
    const showing = (fact: Fact) =>
      spansOn(index, fact, version)
        .sort((a, b) => Number(!b.intermittent) - Number(!a.intermittent))
        .flatMap((span) => index.runSets[span.runs] ?? [])
        .flatMap((run) => runs[run]?.fixture ?? []);
    const status = statusOn(index, joined, version);
    if (status === "unobserved") return { version, status };
    const fact = status === "seen" && ordered.find((each) => spansOn(index, each, version).length > 0);
    if (fact) return { version, status, evidence: { fact: idOf(fact), fixtures: showing(fact) } };
    const still = new Set(showing(joined));
    return {
      version,
      status,
      lacking: Object.values(runs).flatMap(({ fixture }) => (still.has(fixture) ? [] : fixture)),
    };
  });
}

export function historyOver(files: readonly FactsFile[]): History {
  const all = files.map(indexFrom);
  const indexOf = (agent: string) => all.find((index) => index.agent === agent);
  return {
    search(given, agent) {
      const indexes = all.filter((index) => index.agent === (agent ?? index.agent));
      const { found, ...answer } = findMatches(indexes, given);
      return {
        ...answer,
        matches: found.map(({ index, facts, match }) => ({
          ...match,
          standings: () => standingsOf(index, facts, match),
        })),
        searched: indexes.map((index) => ({ ...index, versions: index.releases.map(({ version }) => version) })),
      };
    },
    range(agent, text) {
      try {
        return recordedRange(indexOf(agent) ?? { agent, title: agent, releases: [] }, text);
      } catch (error) {
        // The message names a flag, which an address does not have.
        if (!(error instanceof CompatError)) throw error;
        throw new Error(error.message.replace(`--${agent}`, "The range"));
      }
    },
    diff(agent, from, to) {
      const index = indexOf(agent);
      const isRange = index && positionOf(index, from) >= 0 && positionOf(index, from) < positionOf(index, to);
      return isRange ? diffOf(index, from, to) : null;
    },
  };
}
