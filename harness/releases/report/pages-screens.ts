// What the facts say of an agent's screens: the signs of working and idle, and the dialogs.
import type { AgentGuide, Sign } from "../../../reports/pages/guide.js";
import { byName } from "../../../reports/pages/note.js";
import { groupBy, groups } from "../../../reports/wording.js";
import { selectScenarios } from "../../scenario/select.js";
import { type Fact, type FactIndex, partsOfRun, sightingsOn } from "../facts/fact.js";
import { histories, versionsOf } from "./pages-stretches.js";

/** A footer is a list of hints, of which each comes and goes by itself. */
const BETWEEN_HINTS = / · | {2,}/;
const hasWords = (text: string) => /\p{L}{2}/u.test(text.replace(/‹\w+›/g, ""));

/** How many releases have each run. */
function timesRecorded({ releases }: FactIndex): Map<string, number> {
  const runs = releases.flatMap((release) => Object.keys(release.runs));
  return new Map([...groupBy(runs, (run) => run)].map(([run, all]) => [run, all.length]));
}

const textsOf = ({ value = "" }: Fact, zone?: string) =>
  zone === "footer" ? value.split(BETWEEN_HINTS).filter(hasWords) : [value];

/** The footer's hints that some run of some release shows while working, and some while idle. */
function doubtfulHints(facts: readonly Fact[]): Set<string> {
  const shown = facts.flatMap((fact) =>
    fact.spans.flatMap(({ zone, activity }) =>
      zone === "footer" && activity ? textsOf(fact, zone).map((text) => ({ text, activity })) : [],
    ),
  );
  const mixed = [...groupBy(shown, ({ text }) => text)].filter(([, all]) =>
    ["working", "idle"].every((state) => all.some(({ activity }) => activity === state || activity === "both")),
  );
  return new Set(mixed.map(([text]) => text));
}

/**
 * This goes by the survey's runs in the default look. The quiet look has no spinners, and a run that only some releases
 * have would make its signs seem to come and go.
 */
export function signsOf(index: FactIndex): Sign[] {
  const survey = selectScenarios(["survey"]);
  const inSurvey = (run: string) => {
    const { scenario, variant } = partsOfRun(run);
    const found = survey.find(({ id }) => id === scenario);
    return found !== undefined && (found.variants?.some(({ name }) => variant.startsWith(name)) ?? true);
  };
  const facts = index.facts.filter(({ spans }) => spans.some(({ activity }) => activity));
  const doubtful = doubtfulHints(facts);

  function shown(version: string) {
    const { runs = {} } = index.releases.find((release) => release.version === version) ?? {};
    const usable = Object.keys(runs).filter(
      (run) => runs[run]?.look === "default" && inSurvey(run) && !run.endsWith("]"),
    );
    const found = facts.flatMap((fact) =>
      sightingsOn(index, fact, version).flatMap(({ run, form: { zone = "title", activity } }) =>
        activity && usable.includes(run)
          ? textsOf(fact, zone).map((text) => ({ text, place: zone as Sign["place"], activity }))
          : [],
      ),
    );
    // Runs that stopped early may not have reached both states.
    if (new Set(found.map(({ activity }) => activity)).size < 2) return undefined;
    return groups(found, ({ place, text }) => place + text).flatMap(([first, all]): Omit<Sign, "stretches">[] => {
      if (all.some(({ activity }) => activity === "both" || activity !== first.activity)) {
        return [{ ...first, activity: "both" }];
      }
      return first.place === "footer" && doubtful.has(first.text) ? [] : [first];
    });
  }
  return histories(versionsOf(index), shown).map(({ value, stretches }) => ({ ...value, stretches }));
}

/** Its options depend on what is asked, so each dialog is given as the most widely recorded run shows it. */
export function dialogsOf(index: FactIndex): AgentGuide["dialogs"] {
  const times = timesRecorded(index);
  const dialogs = groupBy(
    index.facts.filter(({ area }) => area === "dialog"),
    ({ kind = "" }) => kind,
  );
  return [...dialogs].sort(byName).map(([name, facts]) => {
    const runs = facts.flatMap(({ spans }) => spans.flatMap((span) => index.runSets[span.runs] ?? []));
    const [chosen] = [...new Set(runs)].sort().sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
    const partsOn = (version: string, what: Fact["what"]) =>
      facts
        .filter((fact) => fact.what === what)
        .flatMap((fact) =>
          sightingsOn(index, fact, version).flatMap(({ run, form }) =>
            run === chosen ? { ...form, label: fact.value ?? "" } : [],
          ),
        )
        .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
    const forms = histories(versionsOf(index), (version) => {
      const headings = partsOn(version, "heading").map(({ label }) => label);
      const options = partsOn(version, "option").map(({ label, key, selected }) => ({ label, key, selected }));
      return headings.length + options.length > 0 ? [{ headings, options }] : undefined;
    });
    return { name, forms: forms.map(({ value, stretches }) => ({ ...value, stretches })) };
  });
}
