// The part of each change that two runs of one scenario show. A change may gather facts from many scenarios.
import type { Change, ChangedFact, ReleaseDiff } from "../../diff/change.js";
import { oneLine } from "../../printable.js";
import { counted, groupBy, listed } from "../../wording.js";
import type { IndexData } from "../data.js";
import { changeCard, ROW_CLASSES } from "./changes.js";
import type { Side } from "./column.js";
import { contrast, formDifferences } from "./differences.js";
import { type Child, fold, h, link, list, words } from "./dom.js";
import { href } from "./route.js";

const FACTS_SHOWN = 8;
const FORM_LIMIT = 60;
const VERBS: Record<string, string> = { "-": "lost", "+": "gained", "~": "differs in" };

interface ShownFact {
  id: string;
  what: string;
  /** `-` if only the left run has it, `+` if only the right, and `~` if both have it, in different forms. */
  sign: string;
  label: string;
}

export interface Narrowed {
  change: Change;
  facts: ShownFact[];
  diff: ReleaseDiff;
}

function shownIn({ id, what, name, before, after }: ChangedFact, a: Side, b: Side): ShownFact[] {
  const {
    sightings: [left, right],
    differs,
  } = contrast(id, a.data, b.data);
  if (!differs) return [];
  if (!left || !right)
    return (left ? before && !after : after && !before) ? [{ id, what, sign: left ? "-" : "+", label: name }] : [];
  const forms = formDifferences(left, right).map(
    ([key, was, now]) => `${key}: ${oneLine(was, FORM_LIMIT)} to ${oneLine(now, FORM_LIMIT)}`,
  );
  return before && after ? [{ id, what, sign: "~", label: `${name}  (${forms.join("; ")})` }] : [];
}

/** In the diff's order. */
export function narrow(diff: ReleaseDiff | null, a: Side, b: Side): Narrowed[] {
  if (!diff) return [];
  return [...diff.changes, ...diff.possible].flatMap((change) => {
    const facts = [
      ...new Map(change.facts.flatMap((fact) => shownIn(fact, a, b)).map((fact) => [fact.id, fact])).values(),
    ];
    // A verdict is of a run as a whole, so no event shows it.
    const shows = change.area === "verdict" ? change.scenarios.includes(b.run.name ?? "") : facts.length > 0;
    return shows ? { change, facts, diff } : [];
  });
}

/** Such as "This scenario lost 1 row and gained 2 rows. " */
function sentenceOn(facts: readonly ShownFact[]): string {
  const parts = [...groupBy(facts, ({ what, sign }) => sign + what)].map(
    ([key, alike]) => `${VERBS[key.charAt(0)]} ${counted(alike.length, key.slice(1).replace("-", " "))}`,
  );
  return `This scenario ${listed(parts)}. `;
}

/** `open` shows a fact in both runs. A change that the reader came for keeps the words by which they know it. */
export function narrowedCard(
  index: IndexData,
  { change, facts, diff }: Narrowed,
  isNamed: boolean,
  open: (fact: string) => void,
): HTMLElement {
  const isWhole = facts.length === 0 || facts.length >= new Set(change.facts.map(({ id }) => id)).size;
  const rows = (some: ShownFact[]): Child =>
    h(
      "div",
      { class: "excerpt" },
      some.map(({ id, sign, label }) =>
        h("button", { class: ROW_CLASSES[sign], click: () => open(id) }, `${sign} ${label}`),
      ),
    );
  const whole = href("changes", { agent: diff.agent, from: diff.from, to: diff.to });
  const summary =
    isWhole || isNamed ? words(change.summary) : [sentenceOn(facts), link(whole, "Part of a wider change"), "."];
  return changeCard(index, diff, change, summary, [
    facts.length === 0 ? list(change.items.map(words)) : rows(facts.slice(0, FACTS_SHOWN)),
    facts.length > FACTS_SHOWN && fold(`${facts.length - FACTS_SHOWN} more`, () => rows(facts.slice(FACTS_SHOWN))),
  ]);
}
