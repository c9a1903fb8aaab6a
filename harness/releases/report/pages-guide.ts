// An agent's guide. The words are the catalogue's, and the releases of which they are said come from the recordings.
import { type Phrase, phrase, phraseOf, plain } from "../../../reports/diff/change.js";
import type { AgentGuide, Statement } from "../../../reports/pages/guide.js";
import type { ReleaseNote } from "../../../reports/pages/note.js";
import type { Result } from "../../../reports/result.schema.js";
import { counted, groupBy, groups, scenarioOf } from "../../../reports/wording.js";
import { catalogue } from "../../scenario/catalogue.js";
import { applies } from "../../scenario/resolve.js";
import type { GuideNote, Scenario } from "../../scenario/scenario.schema.js";
import { wordingOf } from "../diff/sentences.js";
import { type Fact, type FactIndex, partsOfRun, sightingsOn } from "../facts/fact.js";
import { findingStatements } from "./pages-findings.js";
import { dialogsOf, signsOf } from "./pages-screens.js";
import { allSeen, histories, stretchesOf, versionsOf } from "./pages-stretches.js";

type Placed = Statement & { topic: string };

/** A scenario's own results, by release. */
type Runs = ReadonlyMap<string, readonly Result[]>;

/** Whether one of a scenario's runs bears a note out. */
export const bearsOut = (run: Result, note: GuideNote): boolean =>
  run.verdict === "pass" && run.evidence !== "synthetic" && applies(note, run, run.variant ?? undefined);

/** The fact that a note names, by its area and its name. */
export const factNamed = ({ facts }: FactIndex, named: string): Fact | undefined =>
  facts.find(({ area, name }) => named.startsWith(area) && named === `${area} ${name}`);

const seenOn = (index: FactIndex, fact: Fact) =>
  stretchesOf(versionsOf(index), (version) => allSeen(index, [fact], version));

/** The values of a field, and the fields inside a field or kind with their types. */
function partsOf(index: FactIndex, { area, kind, path: outer = "" }: Fact): Statement[] {
  return index.facts.flatMap((fact) => {
    const { what, path = "", value = "", spans } = fact;
    const isInside = outer === "" ? path !== "" : path.startsWith(`${outer}.`);
    if (fact.area !== area || fact.kind !== kind || !(isInside || (path === outer && what === "value"))) return [];
    const inner = outer === "" ? path : path.slice(outer.length + 1);
    const types = [...new Set(spans.flatMap(({ type }) => type?.split("|") ?? []))].sort().join(" or ");
    // What holds other things is shown by them.
    const holds = (other: Fact) =>
      other.area === area &&
      other.kind === kind &&
      other.path?.startsWith(path) &&
      other !== fact &&
      (other.path === path ? other.what === "value" : /^[.[]/.test(other.path.slice(path.length)));
    if (what === "field" && index.facts.some(holds)) return [];
    const says: Phrase =
      what === "value" ? phrase`${inner ? `${inner} = ${value}` : value}` : [{ code: inner }, types && `: ${types}`];
    return { says, stretches: seenOn(index, fact) };
  });
}

/** Of a fact that comes and goes with timing, the index does not keep every run. */
function isShownBy(scenario: string, index: FactIndex, fact: Fact, version: string): boolean {
  const steady = sightingsOn(index, fact, version);
  return steady.length === 0 || steady.some(({ run }) => partsOfRun(run).scenario === scenario);
}

function notesIn({ id, guide = [] }: Scenario, index: FactIndex, runs: Runs): Placed[] {
  return guide.flatMap((note) => {
    const facts = [note.lists ?? [], note.facts ?? []].flat().map((named) => factNamed(index, named));
    if (!facts.every((fact) => fact !== undefined)) return [];
    const stretches = stretchesOf(versionsOf(index), (version) => {
      const seen = allSeen(index, facts, version);
      if (!seen) return seen;
      const passed = runs.get(version)?.some((run) => bearsOut(run, note));
      return (passed && facts.every((fact) => isShownBy(id, index, fact, version))) || undefined;
    });
    const parts = note.lists && facts[0] ? partsOf(index, facts[0]) : undefined;
    return { topic: note.topic, says: phraseOf(note.says), stretches, parts };
  });
}

interface Observed {
  version: string;
  run: string;
  value: unknown;
}

/** The sentences that the observations come to, in a group for each thing that they are about. */
function worded(index: FactIndex, name: string, observed: readonly Observed[]) {
  const all = observed.flatMap(({ version, run, value }) => {
    const { topic, subject = "", sentence } = wordingOf(index, run, name) ?? {};
    const says = sentence?.(value);
    return topic && says ? { version, subject, statement: { topic, says } } : [];
  });
  return [...groupBy(all, ({ subject }) => subject).values()];
}
type Worded = ReturnType<typeof worded>[number];

function byRelease(index: FactIndex, alike: Worded): Placed[] {
  const byVersion = groupBy(alike, ({ version }) => version);
  const all = histories(versionsOf(index), (version) => byVersion.get(version)?.map(({ statement }) => statement));
  return all.map(({ value, stretches }) => ({ ...value, stretches }));
}

/** What timing decides says little of any one release, so this gives the commonest outcome over all of them. */
function commonest(index: FactIndex, alike: Worded): Placed[] {
  const outcomes = groups(alike, ({ statement }) => plain(statement.says)).sort(([, a], [, b]) => b.length - a.length);
  const stretches = stretchesOf(
    versionsOf(index),
    (each) => alike.some(({ version }) => version === each) || undefined,
  );
  return outcomes.slice(0, 1).map(([{ statement }, same]) => ({
    ...statement,
    says: [
      ...statement.says,
      ` This depends on timing, and held in ${same.length} of ${counted(alike.length, "run")}.`,
    ],
    stretches,
  }));
}

function observationsIn({ id, observations = {} }: Scenario, index: FactIndex, runs: Runs): Placed[] {
  return Object.keys(observations).flatMap((name) => {
    const fact = index.facts.find((each) => each.what === "observation" && each.name === name);
    const stable = versionsOf(index).flatMap((version) =>
      (fact ? sightingsOn(index, fact, version) : []).flatMap(({ run, form }) =>
        partsOfRun(run).scenario === id ? { version, run, value: form.value } : [],
      ),
    );
    // What timing decides is no fact, so it comes from the results.
    const timed = [...runs].flatMap(([version, results]) =>
      results.flatMap((run) =>
        run.observations.flatMap((each) =>
          each.name === name && !each.stable ? { version, run: scenarioOf(run), value: each.value } : [],
        ),
      ),
    );
    return [
      ...worded(index, name, stable).flatMap((alike) => byRelease(index, alike)),
      ...worded(index, name, timed).flatMap((alike) => commonest(index, alike)),
    ];
  });
}

/** `notes` are those of the index's agent. */
export function guideOf(index: FactIndex, notes: readonly ReleaseNote[]): AgentGuide {
  // The everyday cases come first: those of the survey, and then the scenarios that have most to say.
  const inSurvey = ({ core, survey }: Scenario) => Number(Boolean(core || survey));
  const placed = catalogue()
    .toSorted((a, b) => inSurvey(b) - inSurvey(a) || (b.guide?.length ?? 0) - (a.guide?.length ?? 0))
    .flatMap((scenario) => {
      const own = ({ results }: ReleaseNote) =>
        results.filter((run) => run.scenario === scenario.id && run.evidence !== "synthetic");
      const runs = new Map(notes.map((note) => [note.version, own(note)]));
      return [...notesIn(scenario, index, runs), ...observationsIn(scenario, index, runs)];
    })
    .filter(({ stretches }) => stretches.length > 0);
  const opensRow = ({ area, what, value = "", spans }: Fact) =>
    area === "transcript" &&
    what === "tag" &&
    (value.startsWith("[") || spans.some((span) => span.value === "opening"));
  return {
    agent: index.agent,
    title: index.title,
    versions: versionsOf(index),
    statements: Object.fromEntries(groupBy([...placed, ...findingStatements(index)], ({ topic }) => topic)),
    signs: signsOf(index),
    dialogs: dialogsOf(index),
    tags: index.facts
      .filter(opensRow)
      .map((fact) => ({ says: phrase`${fact.value ?? ""}`, stretches: seenOn(index, fact) })),
  };
}
