// The site's search, which runs in the browser: `when`, and each match's standing on every release.
import type { Search, Standing } from "../../../reports/site/search.js";
import type { WhenMatch } from "../../../reports/when/when.schema.js";
import { type Fact, type FactIndex, idOf, indexFrom, periodsOfAny, spansOn, statusOn } from "../facts/fact.js";
import type { FactsFile } from "../facts/facts.schema.js";
import { findMatches } from "../when/when.js";

function standingsOf(index: FactIndex, facts: readonly Fact[], { name }: WhenMatch): Standing[] {
  // The row that the match is named for is the best evidence, wherever it is seen.
  const ordered = facts.toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
  const joined = {
    ...(ordered[0] as Fact),
    periods: periodsOfAny(index, facts),
    spans: [...new Set(facts.flatMap(({ spans }) => spans))],
  };
  return index.releases.map(({ version, runs }) => {
    const found = statusOn(index, joined, version);
    const status = found === "partly-gone" ? "gone" : found;
    const fact = status === "seen" && ordered.find((each) => spansOn(index, each, version).length > 0);
    if (!fact) return { version, status };
    const spans = spansOn(index, fact, version).sort((a, b) => Number(!b.intermittent) - Number(!a.intermittent));
    const fixtures = spans.flatMap((span) => index.runSets[span.runs] ?? []).flatMap((run) => runs[run]?.fixture ?? []);
    return { version, status, evidence: { fact: idOf(fact), fixtures } };
  });
}

export function searchOver(files: readonly FactsFile[]): Search {
  const all = files.map(indexFrom);
  return (given, agent) => {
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
  };
}
