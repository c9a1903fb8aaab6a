// Changes to a dialog's heading and to its options.
import { type Change, type Phrase, phrase } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { groups } from "../../../reports/wording.js";
import type { Form } from "../facts/facts.schema.js";
import { type FactChange, formIn } from "../history/net.js";
import { replacementOf } from "../history/replacement.js";
import { type Comparison, ofSort } from "./comparison.js";
import { lossInWords } from "./record-changes.js";

type Option = Form & { label: string };

const rowOf = ({ selected, key, label }: Option) => `${selected ? "❯" : " "} ${key ? `[${key}] ` : ""}${label}`;

/** What differs between two lists of options, by the gravest rule that applies. */
function verdictOn(dialog: string, was: Option[], now: Option[]): [RuleId, Phrase] {
  const same = (option: Option | undefined, list: Option[]) => list.find(({ label }) => label === option?.label);
  const [from, to] = [was, now].map((list) => list.find(({ selected }) => selected));
  // A default that is only reworded is on neither of the other side's options.
  if (from && to && from.label !== to.label && (same(from, now) || same(to, was))) {
    return ["dialog-default", phrase`The default in the ${dialog} dialog is ${to.label}, where it was ${from.label}.`];
  }
  const hasKey = ({ key }: Option) => key !== undefined;
  if (was.filter(hasKey).length > 1 && now.length > 0 && !now.some(hasKey)) {
    return [
      "dialog-keys",
      phrase`In the ${dialog} dialog, the options no longer have keys, such as ${was.find(hasKey)?.key ?? ""}.`,
    ];
  }
  for (const before of was) {
    const after = same(before, now);
    if (after && before.key !== undefined && after.key !== before.key) {
      const key = after.key === undefined ? [" has no key"] : phrase` has the key ${after.key}`;
      const taker = now.find((option) => option.key === before.key);
      // A new option may be offered only with some models or settings, and the keys move only where it is.
      const taken =
        taker && !same(taker, was)
          ? phrase` That is wherever the new option ${taker.label} is offered, which takes ${before.key}.`
          : [];
      return [
        "dialog-keys",
        [
          ...phrase`In the ${dialog} dialog, ${before.label}`,
          ...key,
          ...phrase`, where it had ${before.key}.`,
          ...taken,
        ],
      ];
    }
    if (after && after.position !== before.position) {
      const places = ` is option ${(after.position ?? 0) + 1}, where it was option ${(before.position ?? 0) + 1}.`;
      return ["dialog-keys", [...phrase`In the ${dialog} dialog, ${before.label}`, places]];
    }
  }
  // The key of an option that was only reworded still picks one.
  const dropped = was.slice(now.length).find((before) => before.key !== undefined && !same(before, now));
  if (dropped) {
    return [
      "dialog-keys",
      phrase`In the ${dialog} dialog, ${dropped.label} is gone, and with it the key ${dropped.key ?? ""}.`,
    ];
  }
  return ["dialog-options", phrase`The options in the ${dialog} dialog differ.`];
}

function optionChange({ index, from, to, report }: Comparison, dialog: string, changes: FactChange[]): Change[] {
  const facts = index.facts.filter(({ what, kind }) => what === "option" && kind === dialog);
  const optionsIn = (run: string, version: string) =>
    facts
      .flatMap((fact): Option[] => {
        const form = formIn(index, fact, run, version);
        return form ? [{ ...form, label: fact.value ?? "" }] : [];
      })
      .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  const found = [...new Set(changes.flatMap(({ runs }) => runs))].sort().flatMap((scenario) => {
    const [before, after] = [optionsIn(scenario, from), optionsIn(scenario, to)];
    const differs = before.length > 0 && after.length > 0 && before.map(rowOf).join() !== after.map(rowOf).join();
    return differs ? { scenario, before, after, said: verdictOn(dialog, before, after) } : [];
  });
  const gravest = ["dialog-default", "dialog-keys", "dialog-options"]
    .map((rule) => found.find(({ said }) => said[0] === rule))
    .find(Boolean);
  if (!gravest) return [];
  const { scenario, before, after, said } = gravest;
  const [old, fresh] = [before.map(rowOf), after.map(rowOf)];
  const only = (rows: string[], other: string[], sign: string) =>
    rows.flatMap((row, at) => (other[at] === row ? [] : sign + row));
  const rows = [...only(old, fresh, "-"), ...only(fresh, old, "+")];
  const excerpts = [{ scenario, checkpoint: changes[0]?.fact.checkpoint ?? dialog, rows }];
  // The option that the sentence names comes first.
  const isNamed = ({ fact }: FactChange) =>
    Number(said[1].some((part) => typeof part !== "string" && part.code === fact.value));
  return report(
    said[0],
    changes.toSorted((a, b) => isNamed(b) - isNamed(a)),
    said[1],
    { excerpts },
  );
}

/** `isShown` says whether the newer release draws a text anywhere. */
export function dialogChanges(comparison: Comparison, isShown: (text: string) => boolean): Change[] {
  const { index, lost, unseen, added, changed, report } = comparison;
  const options = groups(ofSort([...lost, ...changed, ...added], "option"), ({ fact }) => fact.kind ?? "");
  const headings = ofSort(lost, "heading").filter(({ fact }) => !isShown(fact.value ?? ""));
  return [
    ...options.flatMap(([{ fact }, all]) => optionChange(comparison, fact.kind ?? "", all)),
    ...headings.flatMap((heading) => {
      const { kind = "", value = "" } = heading.fact;
      const others = ofSort(added, "heading").filter(({ fact }) => fact.kind === kind);
      const next = others.find(({ fact }) => fact === replacementOf(index, heading.fact, heading.first)) ?? others[0];
      const summary = next
        ? phrase`The heading of the ${kind} dialog is ${next.fact.value ?? ""}, where it was ${value}.`
        : phrase`The heading of the ${kind} dialog is no longer ${value}.`;
      return report("dialog-heading", next ? [heading, next] : [heading], summary);
    }),
    ...ofSort(unseen, "heading").flatMap((heading) => {
      const { kind = "", value = "" } = heading.fact;
      const summary = [...phrase`The heading ${value} of the ${kind} dialog`, ` is ${lossInWords(heading)}.`];
      return report("no-longer-seen", [heading], summary);
    }),
  ];
}
