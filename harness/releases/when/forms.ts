// What a match was like on each release: a field's types, an observed value, or what a setting or a method did.
import { plain } from "../../../reports/diff/change.js";
import type { WhenMatch } from "../../../reports/when/when.schema.js";
import { groups } from "../../../reports/wording.js";
import { wordingOf } from "../diff/sentences.js";
import { type Fact, type FactIndex, positionOf, sightingsOn, spansOn } from "../facts/fact.js";
import type { Span } from "../facts/facts.schema.js";
import { findingSentence, isFinding, subjectOf } from "../facts/findings.js";

export const hasValue = ({ what, spans }: Fact): boolean =>
  what !== "kind" && what !== "tag" && spans.some(({ value }) => value !== undefined);

/** A type that was seen before still counts on a release where no run that showed it was recorded. */
function typesOn(index: FactIndex, fact: Fact, version: string, earlier: Span[]): Span[] {
  const spans = spansOn(index, fact, version);
  const recorded = index.releases[positionOf(index, version)]?.runs ?? {};
  const untried = earlier.filter(({ runs }) => !index.runSets[runs]?.some((run) => Object.hasOwn(recorded, run)));
  return spans.some((span) => earlier.some(({ type }) => type === span.type)) ? [...spans, ...untried] : spans;
}

/** One for each stretch of releases with the same. A finding's is its bare result. */
export function formsOf(index: FactIndex, fact: Fact): WhenMatch["forms"] {
  const forms: WhenMatch["forms"] = [];
  const isValued = hasValue(fact);
  let typed: Span[] = [];
  for (const { version } of fact.what === "field" || isValued ? index.releases : []) {
    const spans = isValued ? [] : typesOn(index, fact, version, typed);
    if (spans.length > 0) typed = spans;
    const said = isValued
      ? sightingsOn(index, fact, version).map(({ run, form: { value } }) => {
          if (isFinding(fact)) return String(value ?? "");
          const sentence = wordingOf(index, run, fact.name)?.sentence(value);
          return sentence ? plain(sentence) : JSON.stringify(value);
        })
      : spans.flatMap(({ type }) => type?.split("|") ?? []);
    const form = [...new Set(said)].sort().join(" or ");
    const last = forms.at(-1);
    if (last?.form === form) last.last = version;
    else if (form !== "") forms.push({ first: version, last: version, form });
  }
  return forms;
}

/** The results of findings about one name, as sentences. Those that changed come first, and like conditions share one. */
export function findingForms(index: FactIndex, facts: readonly Fact[]): WhenMatch["forms"] {
  const all = facts.flatMap((fact) => (isFinding(fact) ? { fact, forms: formsOf(index, fact) } : []));
  return groups(all, ({ fact, forms }) => subjectOf(fact) + JSON.stringify(forms))
    .sort(([a], [b]) => b.forms.length - a.forms.length)
    .flatMap(([{ fact, forms }, alike]) => {
      const conditions = alike.map((each) => each.fact.path);
      return forms.map((each) => ({ ...each, form: findingSentence(fact, each.form, conditions) }));
    });
}
