// Changes to the command line, to what the agent offers, to what the scenarios observe, and to their verdicts.
import { canonicalize } from "json-canonicalize";
import { type Change, type Phrase, phrase, plain } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { naming, overflow } from "../../../reports/diff/wording.js";
import { groups } from "../../../reports/wording.js";
import { type Fact, type FactIndex, PREEMPTS } from "../facts/fact.js";
import type { FactChange } from "../history/net.js";
import { type Comparison, ofSort } from "./comparison.js";
import { lossInWords } from "./record-changes.js";
import { wordingOf } from "./sentences.js";
import { VALUE_RULES } from "./value-rules.js";

const SHORT_VALUE = 70;

const namesOf = (changes: readonly FactChange[]) => [...new Set(changes.map(({ fact }) => fact.name))];

const json = (value: unknown) => canonicalize(value ?? null);

function lostAndGained(lost: readonly string[], gained: readonly string[]): Phrase[] {
  return [...(lost.length > 0 ? [phrase`lost ${lost}`] : []), ...(gained.length > 0 ? [phrase`gained ${gained}`] : [])];
}

/** What an observed list lost and gained. Both are empty for any other value, or for another order. */
function listChange({ before, after }: Pick<FactChange, "before" | "after">): [lost: string[], gained: string[]] {
  const [was, now] = [before?.value, after?.value];
  const only = (list: unknown[], other: unknown[]) => {
    const others = new Set(other.map(json));
    return list.flatMap((item) => (others.has(json(item)) ? [] : typeof item === "string" ? item : json(item)));
  };
  return Array.isArray(was) && Array.isArray(now) ? [only(was, now), only(now, was)] : [[], []];
}

const isShort = (value: unknown) => (Array.isArray(value) ? value.length <= 1 : json(value).length <= SHORT_VALUE);

/** The earlier sentence, without an opening clause that the later one has too. */
function withoutSharedOpening(before: Phrase, after: Phrase): Phrase {
  const at = before.findIndex((part) => typeof part === "string" && part.includes(", "));
  const [opening, ...rest] = String(before[at]).split(", ");
  const isShared = at >= 0 && plain(after).startsWith(`${plain(before.slice(0, at))}${opening}, `);
  return isShared ? [rest.join(", "), ...before.slice(at + 1)] : before;
}

/** What is so now and what was so before, for each run that has a sentence for the observation. */
function inWords(index: FactIndex, change: FactChange): Phrase[] {
  const [was, now] = [change.before?.value, change.after?.value];
  // A long text, such as a row of names, is compared word by word.
  const inParts = (value: unknown) => (typeof value === "string" ? value.split(" ") : value);
  const [lost, gained] = listChange({ before: { value: inParts(was) }, after: { value: inParts(now) } });
  return change.runs.flatMap((run) => {
    const wording = wordingOf(index, run, change.fact.name);
    const [before, after] = [wording?.sentence(was), wording?.sentence(now)];
    if (!wording || !before || !after) return [];
    if (wording.hasOwnSentence(was) || wording.hasOwnSentence(now))
      return [[...after, " Before: ", ...withoutSharedOpening(before, after)]];
    if (lost.length + gained.length === 0 || [was, now].every(isShort)) {
      return [[...after, " Before, it was ", ...wording.value(was), "."]];
    }
    const part = (lead: string, items: string[]) =>
      items.length > 0 ? [lead, ...(wording.sentence(items) ?? [])] : [];
    return [[...part("New: ", gained), ...part(gained.length > 0 ? " No longer so: " : "No longer so: ", lost)]];
  });
}

export function valueChanges({ index, lost, added, changed, report }: Comparison): Change[] {
  // An observation that only lists fields or kinds which are themselves gone or new says nothing more.
  const names = new Set(namesOf([...lost, ...added]));
  const isSaid = (change: FactChange) => {
    const items = listChange(change).flat();
    const kind = change.fact.name.split(".").at(-1);
    return items.length > 0 && items.every((item) => names.has(item) || names.has(`${kind} ${item}`));
  };
  const observed = ofSort(changed, "observation").filter(
    (change) => json(change.before?.value) !== json(change.after?.value) && !isSaid(change),
  );
  const ruleOf = ({ fact, before, after }: FactChange) =>
    VALUE_RULES[fact.area]?.(fact.name, before?.value, after?.value) ?? "behaviour";
  const keyOf = (change: FactChange) =>
    json(
      listChange(change).flat().length > 0
        ? listChange(change)
        : [change.fact.name, change.before?.value, change.after?.value],
    );
  return groups(observed, (change) => ruleOf(change) + change.fact.area + keyOf(change)).flatMap(([first, alike]) => {
    const rule = ruleOf(first);
    const [summary, ...others] = groups(
      alike.flatMap((change) => inWords(index, change)),
      plain,
    ).map(([sentence]) => sentence);
    if (summary) return report(rule, alike, summary, { items: others });
    // The catalogue has no sentence for it, as with a scenario of the user's.
    const subjects = namesOf(alike);
    const [was, now] = [json(first.before?.value), json(first.after?.value)];
    if (subjects.length === 1 && Math.max(was.length, now.length) <= SHORT_VALUE) {
      return report(rule, alike, phrase`${subjects} is ${now}, where it was ${was}.`);
    }
    const listed = lostAndGained(...listChange(first));
    const items = listed.length > 0 ? listed : [phrase`was ${was}`, phrase`is ${now}`];
    return report(rule, alike, phrase`${subjects} changed.`, { items });
  });
}

export function preemptionChanges({ lost, added, report }: Comparison): Change[] {
  const preempts = (changes: FactChange[]) => changes.filter(({ fact, still }) => fact.kind === PREEMPTS && !still);
  const subject = "A message that is sent while the model is answering";
  return [
    ...report("promise-behaviour", preempts(added), [
      `${subject} now cuts that answer short: the agent drops it and asks the model again.`,
    ]),
    ...report("promise-behaviour", preempts(lost), [`${subject} no longer cuts that answer short.`]),
  ];
}

export function verdictChanges({ changed, report }: Comparison): Change[] {
  const fails = (verdict: unknown) => verdict === "fail" || verdict === "error";
  return groups(ofSort(changed, "verdict"), ({ before, after }) => `${before?.value} ${after?.value}`).flatMap(
    ([{ before, after }, alike]) => {
      const items = groups(alike, (change) => change.after?.reason ?? "").flatMap(([{ after }, same]) =>
        after?.reason ? [phrase`${namesOf(same)}: ${after.reason}`] : [],
      );
      const outcome = phrase` the verdict ${String(after?.value)}, where it was ${String(before?.value)}.`;
      const summary = [
        ...naming("scenario", namesOf(alike), null),
        namesOf(alike).length > 1 ? " have" : " has",
        ...outcome,
      ];
      return report(fails(after?.value) && !fails(before?.value) ? "verdict-worse" : "verdict-other", alike, summary, {
        items,
      });
    },
  );
}

/** For each sort of name: what it is called, and the rules for one that is gone and one that is new. */
const NAMED: [Fact["what"], noun: string, gone: RuleId, added: RuleId][] = [
  ["command", "command", "command-gone", "command-new"],
  ["flag", "flag", "command-gone", "command-new"],
  ["flag-value", "flag value", "command-gone", "command-new"],
  ["tool", "tool", "tool-gone", "tool-new"],
  ["slash-command", "slash command", "tool-gone", "tool-new"],
  ["hook-event", "hook event", "tool-gone", "tool-new"],
  ["feature", "feature", "feature-switch", "feature-switch"],
];

export function nameChanges({ lost, unseen, added, report }: Comparison): Change[] {
  // What lies inside a command or flag that is itself gone or new is not said again.
  const only = (changes: FactChange[], sort: Fact["what"]) => {
    const outers = namesOf(ofSort(changes, "command", "flag"));
    return ofSort(changes, sort).filter(({ fact }) => !outers.some((outer) => fact.name.startsWith(`${outer} `)));
  };
  const each = (rule: RuleId, noun: string, state: (change: FactChange) => string, changes: FactChange[]) =>
    groups(changes, state).flatMap(([first, all]) =>
      report(rule, all, naming(noun, namesOf(all), state(first)), { items: overflow(namesOf(all)) }),
    );
  /** Those that were not also added or removed outright. */
  const switched = (changes: FactChange[], sort: Fact["what"], outright: Fact["what"]) =>
    ofSort(changes, sort).filter(({ fact }) => !namesOf(ofSort(changes, outright)).includes(fact.name));
  const [from, to] = [ofSort(lost, "model"), ofSort(added, "model")];
  const model = phrase`The model asked for is ${namesOf(to)}, where it was ${namesOf(from)}.`;
  return [
    ...NAMED.flatMap(([what, noun, ifGone, ifNew]) => [
      // A flag or a setting may still turn a tool on, as `--tools TaskCreate` does.
      ...each(
        ifGone,
        noun,
        (change) => lossInWords(change, what === "tool" ? "no longer offered by default" : "gone"),
        only(lost, what),
      ),
      ...each("no-longer-seen", noun, (change) => lossInWords(change), only(unseen, what)),
      ...each(ifNew, noun, () => "new", only(added, what)),
    ]),
    ...each("feature-switch", "feature", () => "now off by default", switched(lost, "default-feature", "feature")),
    ...each("feature-switch", "feature", () => "now on by default", switched(added, "default-feature", "feature")),
    ...report("default-model", from.length > 0 && to.length > 0 ? [...from, ...to] : [], model),
    ...each(
      "tools-offered",
      "tool",
      () => "left out of the first request to the model",
      switched(lost, "offered-tool", "tool"),
    ),
    ...each(
      "tools-offered",
      "tool",
      () => "now in the first request to the model",
      switched(added, "offered-tool", "tool"),
    ),
  ];
}
