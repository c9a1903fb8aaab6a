// What an agent's page tells a gateway, a hook, an MCP server and a cost tracker, from the sweeps' findings.
import { type FindingKind, SETTING_RESULTS, UNEXPLAINED_SPAN } from "../../../recorders/around/finding.js";
import { phraseOf } from "../../../reports/diff/change.js";
import type { Statement } from "../../../reports/pages/guide.js";
import { groups, listed } from "../../../reports/wording.js";
import { type Fact, type FactIndex, sightingsOn, statusOn } from "../facts/fact.js";
import { findingSentence, isFinding, subjectOf } from "../facts/findings.js";
import { histories, versionsOf } from "./pages-stretches.js";

/** The kinds that the page has, in order, each with its topic. The bulky ones are left to `when`. */
const TOPICS: Partial<Record<FindingKind, string>> = {
  credential: "gateway",
  "request-path": "gateway",
  "request-beta": "gateway",
  setting: "settings",
  "resume-option": "settings",
  "hook-firing": "hook-effects",
  "hook-return": "hook-effects",
  "hook-matcher": "hook-effects",
  "mcp-effect": "mcp",
  "mcp-message": "mcp",
  "usage-field": "cost",
  "signal-effect": "cost",
  method: "methods",
  file: "files",
  process: "files",
  sharing: "files",
};

const { ineffective, fatal } = SETTING_RESULTS;

/** Of settings, methods and MCP fields, the page has only what would surprise. */
function isWorthSaying({ what, value, spans }: Fact, result: unknown): boolean {
  // A value that every release refuses was probably not given in the form that it needs.
  const isAlwaysRefused = spans.every((span) => String(span.value).startsWith(fatal));
  if (what === "setting")
    return !isAlwaysRefused && [ineffective, fatal].some((each) => String(result).startsWith(each));
  if (what === "usage-field") return result !== UNEXPLAINED_SPAN;
  if (what === "method") return result !== "accepted" && spans.some((span) => span.value === "accepted");
  return what !== "mcp-message" || value === undefined || result !== undefined;
}

export function findingStatements(index: FactIndex): (Statement & { topic: string })[] {
  const versions = versionsOf(index);
  return Object.entries(TOPICS).flatMap(([what, topic]) => {
    const held = index.facts.flatMap((fact) => {
      if (fact.what !== what || !isFinding(fact)) return [];
      const resultsOn = (version: string) => {
        const results = sightingsOn(index, fact, version).map(({ form }) => form.value ?? null);
        return results.length > 0 || statusOn(index, fact, version) === "gone" ? results : undefined;
      };
      return histories(versions, resultsOn)
        .filter(({ value }) => isWorthSaying(fact, value ?? undefined))
        .map(({ value: result, stretches }) => ({ fact, result, stretches }));
    });
    // The shortest name leads its sentence: `total_cost_usd`, and not one of the counts by model.
    if (what === "usage-field") held.sort((a, b) => subjectOf(a.fact).length - subjectOf(b.fact).length);
    // One sentence stands for a subject under all its conditions, and then for the like parts of the same name.
    const subjects = groups(held, ({ fact, result, stretches }) =>
      JSON.stringify([subjectOf(fact), result, stretches]),
    ).map(([first, all]) => ({ ...first, conditions: all.map(({ fact }) => fact.path) }));
    const isPart = ({ fact }: (typeof subjects)[number]) => (what === "hook-matcher" ? fact.value : fact.kind);
    return groups(subjects, (each) => JSON.stringify([isPart(each), each.result, each.stretches, each.conditions])).map(
      ([{ fact, result, stretches, conditions }, [, ...others]]) => {
        const names = others.map((other) => (what === "hook-matcher" ? other.fact.kind : other.fact.value) ?? "");
        const asCode = (name: string) => (what === "hook-firing" || what === "signal-effect" ? name : `\`${name}\``);
        const rest = names.length > 0 ? ` The same goes for ${listed(names.map(asCode))}.` : "";
        return { topic, stretches, says: phraseOf(findingSentence(fact, result, conditions) + rest) };
      },
    );
  });
}
