// What a release's page needs from the catalogue and the facts, beside the release's own note.
import { ofGrade, phraseOf, plain } from "../../../reports/diff/change.js";
import type { ReleaseInContext, ReleaseNote } from "../../../reports/pages/note.js";
import { follows, groups, scenarioOf } from "../../../reports/wording.js";
import { catalogue } from "../../scenario/catalogue.js";
import { wordingOf } from "../diff/sentences.js";
import type { FactIndex } from "../facts/fact.js";
import { bearsOut, factNamed } from "./pages-guide.js";

/** Null if the release is not one of the survey's: it has none of its scenarios, or most of the others too. */
function beyondSurvey({ results }: ReleaseNote): string[] | null {
  const ran = catalogue().filter(({ id }) => results.some(({ scenario }) => scenario === id));
  const surveyed = ran.filter(({ core, survey }) => core || survey);
  const others = [...new Set(results.map(({ scenario }) => scenario))].filter(
    (scenario) => !surveyed.some(({ id }) => id === scenario),
  );
  return others.length < surveyed.length ? others.sort() : null;
}

/** By the name of each fact that a breaking change took away: the later release that has it again. */
function returnsOf({ diff, version }: ReleaseNote, index: FactIndex): Record<string, string> {
  const facts = ofGrade(diff?.changes ?? [], "breaking").flatMap((change) => change.facts);
  return Object.fromEntries(
    facts.flatMap(({ area, name }) => {
      const { ranges = [] } = factNamed(index, `${area} ${name}`) ?? {};
      return ranges.flatMap(({ first }, at) => (ranges[at - 1]?.goneIn === version ? [[name, first]] : []));
    }),
  );
}

export function inContext(note: ReleaseNote, index: FactIndex): ReleaseInContext {
  const { diff, version, results } = note;
  const behaviours = results.flatMap((run) =>
    run.observations.flatMap(({ name, value, stable }) => {
      const wording = stable && run.evidence !== "synthetic" ? wordingOf(index, scenarioOf(run), name) : undefined;
      const sentence = wording?.topic && wording.sentence(value);
      return sentence ? [sentence] : [];
    }),
  );
  const onPairs = catalogue().flatMap(({ id, guide = [] }) =>
    guide.filter((each) => each.topic === "pairs" && results.some((run) => run.scenario === id && bearsOut(run, each))),
  );
  return {
    ...note,
    afterGap: diff !== null && !follows(diff.from, version),
    beyondSurvey: beyondSurvey(note),
    returns: returnsOf(note, index),
    behaviours: groups(behaviours, plain).map(([sentence]) => sentence),
    pairRemarks: onPairs.map(({ says }) => phraseOf(says)),
  };
}
