import { CHANGE_GRADES } from "../../diff/change.js";
import { byName, gravest, MARKS } from "../../pages/verdicts.js";
import { counted, groupBy, verdictSentence } from "../../wording.js";
import type { IndexData, ReleaseEntry, RunEntry } from "../data.js";
import { badge, type Child, choice, fill, h, list } from "./dom.js";
import { current, everyRun, type Query, releaseHref, remember, runHref } from "./route.js";

export function matrixView(index: IndexData, query: Query): Child {
  const runs = everyRun(index).map(({ run }) => run);
  const tables = h("div");
  const filter = (changes: Query) => {
    remember(changes);
    fill(tables, matrices(index, current().query));
  };
  const menu = (label: string, name: string, options: Iterable<[string, string]>) =>
    choice(label, [["", "all"], ...options], query[name] ?? "", (value) => filter({ [name]: value }));
  const valuesOf = (field: "verdict" | "terminal") => new Map(runs.map((run) => [run[field], run[field]]));
  const search = h("input", {
    type: "search",
    placeholder: "name or description",
    value: query.q,
    input: () => filter({ q: search.value }),
  });
  fill(tables, matrices(index, query));
  return [
    h("h1", {}, "Compatibility"),
    h("p", { class: "lead" }, `${counted(index.releases.length, "release")}. ${verdictSentence(runs)}`),
    index.unreadable.length > 0 &&
      h("div", { class: "problem" }, "Some fixtures could not be read:", list(index.unreadable)),
    h(
      "div",
      { class: "controls" },
      h("label", {}, "Scenario", search),
      menu("Agent", "agent", new Map(index.releases.map(({ agent, title }) => [agent, title]))),
      menu("Verdict", "verdict", valuesOf("verdict")),
      menu("Terminal", "terminal", valuesOf("terminal")),
      h(
        "span",
        { class: "legend" },
        Object.entries(MARKS)
          .reverse()
          .map(([verdict, mark]) => badge(verdict, `${mark} ${verdict}`)),
      ),
    ),
    tables,
  ];
}

function matrices({ releases, abouts }: IndexData, { q = "", agent, verdict, terminal }: Query): Child {
  const wanted = (run: RunEntry) =>
    `${run.scenario} ${abouts[run.scenario]}`.toLowerCase().includes(q.trim().toLowerCase()) &&
    run.verdict === (verdict ?? run.verdict) &&
    run.terminal === (terminal ?? run.terminal);
  const chosen = releases.filter((release) => release.agent === (agent ?? release.agent)).toReversed();
  const sections = [...groupBy(chosen, (release) => release.title)].sort(byName).flatMap(([title, columns]) => {
    const cells = columns.map((release) => groupBy(release.runs.filter(wanted), (run) => run.scenario));
    const scenarios = [...new Set(cells.flatMap((column) => [...column.keys()]))].sort();
    if (scenarios.length === 0) return [];
    const rows = scenarios.map((scenario) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", title: abouts[scenario] }, scenario),
        cells.map((column) => cell(column.get(scenario) ?? [])),
      ),
    );
    const head = h("tr", {}, h("th", {}, "Scenario"), columns.map(heading));
    const table = h(
      "table",
      { class: "matrix" },
      h(
        "thead",
        {},
        head,
        CHANGE_GRADES.slice(0, 2).map((grade) => changeRow(grade, columns)),
      ),
      h("tbody", {}, rows),
    );
    return h("section", {}, h("h2", {}, title), h("div", { class: "card scroll" }, table));
  });
  return sections.length > 0 ? sections : h("p", { class: "note" }, "No run matches these filters.");
}

const heading = (release: ReleaseEntry) =>
  h("th", { scope: "col" }, h("a", { href: releaseHref(release) }, release.version));

function changeRow(grade: (typeof CHANGE_GRADES)[number], columns: readonly ReleaseEntry[]): Child {
  const counts = columns.map((release) => {
    const count = release.changes?.[grade];
    return h(
      "td",
      {},
      count ? h("a", { href: releaseHref(release) }, badge(grade, String(count))) : count === 0 && "·",
    );
  });
  return h("tr", { class: "changes" }, h("th", { scope: "row" }, `${grade} changes`), counts);
}

function cell(runs: readonly RunEntry[]): Child {
  const shown = runs.find((run) => run.verdict === gravest(runs));
  if (!shown) return h("td");
  const title = runs.map((run) => `${run.verdict} in ${run.terminal}${run.synthetic ? " (synthetic)" : ""}`).join("\n");
  const count = runs.length > 1 && h("small", {}, `×${runs.length}`);
  return h(
    "td",
    {},
    h(
      "a",
      { class: `mark ${shown.verdict}`, href: runHref(shown), title, "aria-label": title },
      MARKS[shown.verdict],
      count,
    ),
  );
}
