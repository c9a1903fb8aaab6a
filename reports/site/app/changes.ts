// The cards of a list of changes, each of which leads to the two runs that show it.
import { AREAS, CHANGE_GRADES, type Change, type Excerpt, ofGrade, type ReleaseDiff } from "../../diff/change.js";
import { RULES } from "../../diff/rules.js";
import { abridged, BRIEF, capitalised, inUse, possibleRemark, sinceRemark, unusedRemark } from "../../diff/wording.js";
import { follows } from "../../wording.js";
import type { IndexData } from "../data.js";
import { badge, type Child, fold, h, link, list, note, prose, words } from "./dom.js";
import { releaseLink } from "./runs.js";
import { placesOf } from "./seen-in.js";

/** More changes than this, of a grade that breaks nothing, are folded away. */
const SHOWN_AT_ONCE = 20;

/** More breaking changes than this do not fit in a window, so a line for each comes first. */
const IN_ONE_VIEW = 3;

export const ROW_CLASSES: Record<string, string> = { "-": "removed", "+": "added" };

function excerpt({ scenario, checkpoint, rows }: Excerpt): Child {
  const lines = rows.map((row) => h("div", { class: ROW_CLASSES[row.charAt(0)] }, row));
  const caption = checkpoint ? `${scenario}, at ${checkpoint}` : scenario;
  return h("figure", {}, h("figcaption", {}, caption), h("div", { class: "excerpt" }, lines));
}

/** A card that says what changed, when, whom it breaks and what to do. `body` shows it. */
export function changeCard(
  index: IndexData,
  diff: ReleaseDiff,
  change: Change,
  summary: Child,
  body: Child,
): HTMLElement {
  const { grade, area, rule, first } = change;
  const isExact = follows(change.since, first);
  const since = isExact ? [] : sinceRemark(change, diff);
  return h(
    "article",
    { class: "card change" },
    h(
      "p",
      {},
      h("span", { class: "version" }, !isExact && "by ", releaseLink(index, { ...diff, version: first })),
      badge(grade),
      h("strong", {}, ` ${AREAS[area]}. `),
      h("span", { class: "summary" }, summary),
    ),
    since.length > 0 && h("p", { class: "since" }, words(since)),
    grade === "breaking" && [
      note(prose(RULES[rule].affects)),
      h("p", {}, h("b", {}, "What to do. "), prose(RULES[rule].advice)),
    ],
    body,
  );
}

function wholeChange(index: IndexData, diff: ReleaseDiff, change: Change): HTMLElement {
  const { items, excerpts, omitted } = abridged(change, { ...BRIEF, rows: Infinity });
  const rest = () => [
    list(change.items.slice(items.length).map(words)),
    change.excerpts.slice(excerpts.length).map(excerpt),
  ];
  const places = placesOf(index, diff.agent, change).map(({ name, address }) =>
    address ? link(address, name) : h("span", {}, name),
  );
  const [first, others] = [places.slice(0, BRIEF.scenarios), places.slice(BRIEF.scenarios)];
  return changeCard(index, diff, change, words(change.summary), [
    list(items.map(words)),
    excerpts.map(excerpt),
    omitted && fold(omitted, rest),
    first.length > 0 && h("p", { class: "chips seen-in" }, h("span", {}, "Seen in"), first),
    others.length > 0 && fold(`and in ${others.length} more`, () => h("p", { class: "chips" }, others)),
  ]);
}

/** A diff's changes by grade, in its own order. `target` is the place of the one that the reader came for. */
export function changeList(index: IndexData, diff: ReleaseDiff, target?: number): Child {
  const wanted = [...diff.changes, ...diff.possible][target ?? -1];
  const drawn = new Map<Change, HTMLElement>();
  const card = (change: Change) => {
    const element = wholeChange(index, diff, change);
    element.classList.toggle("target", change === wanted);
    drawn.set(change, element);
    return element;
  };
  function cards(changes: readonly Change[], open: boolean, label: string): Child {
    const isOpen = open || changes.some((change) => change === wanted);
    return changes.length > 0 && (isOpen ? changes.map(card) : fold(label, () => changes.map(card)));
  }
  function section(title: string, changes: readonly Change[], open: boolean, remark?: Child): Child {
    const [used, unused] = [inUse(changes), changes.filter((each) => each.unused)];
    return (
      changes.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, title),
        remark,
        cards(used, open || used.length <= SHOWN_AT_ONCE, `Show all ${used.length}`),
        cards(unused, false, unusedRemark(unused).join("")),
      )
    );
  }
  const heads = inUse(ofGrade(diff.changes, "breaking")).map((change) => {
    const click = () => drawn.get(change)?.scrollIntoView();
    return h("button", { click }, h("strong", {}, `${AREAS[change.area]}. `), words(change.summary));
  });
  const digest =
    heads.length > IN_ONE_VIEW &&
    h(
      "nav",
      { class: "card digest" },
      heads,
      unusedRemark(ofGrade(diff.changes, "breaking")).map((line) => note(line)),
    );
  const [breaking, ...lesser] = CHANGE_GRADES.map((grade) =>
    section(capitalised(grade), ofGrade(diff.changes, grade), grade === "breaking", grade === "breaking" && digest),
  );
  return [breaking, section("Perhaps also", diff.possible, false, note(possibleRemark(diff.possible))), lesser];
}
