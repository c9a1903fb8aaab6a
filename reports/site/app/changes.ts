import type { Change, Excerpt } from "../../diff/change.js";
import { AREAS, abridged, BRIEF } from "../../diff/wording.js";
import { badge, type Child, h, list, words } from "./dom.js";

const ROW_CLASSES: Record<string, string> = { "-": "removed", "+": "added" };

function excerpt({ scenario, checkpoint, rows }: Excerpt): Child {
  const lines = rows.map((row) => h("div", { class: ROW_CLASSES[row.charAt(0)] }, row));
  return h("figure", {}, h("figcaption", {}, `${scenario}, at ${checkpoint}`), h("div", { class: "excerpt" }, lines));
}

/** `link` gives a scenario's name as it should be shown. */
export function changeCard(change: Change, link?: (scenario: string) => Child): Child {
  const { items, excerpts, omitted } = abridged(change, BRIEF);
  const rest = [list(change.items.slice(items.length).map(words)), change.excerpts.slice(excerpts.length).map(excerpt)];
  const places = link ? change.scenarios.map(link) : [];
  return h(
    "article",
    { class: "card change" },
    h("p", {}, badge(change.grade), h("strong", {}, ` ${AREAS[change.area]}. `), words(change.summary)),
    list(items.map(words)),
    excerpts.map(excerpt),
    omitted && h("details", {}, h("summary", {}, omitted), rest),
    places.length > BRIEF.scenarios
      ? h("details", {}, h("summary", {}, `Seen in ${places.length} scenarios`), h("p", { class: "chips" }, places))
      : places.length > 0 && h("p", { class: "chips" }, h("span", {}, "Seen in"), places),
  );
}
