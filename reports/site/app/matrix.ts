import { CHANGE_GRADES } from "../../diff/change.js";
import { gravest, MARKS } from "../../pages/note.js";
import type { Verdict } from "../../result.schema.js";
import { groupBy, verdictSentence } from "../../wording.js";
import type { IndexData, JudgedRun, ReleaseEntry } from "../data.js";
import { badge, type Child, fill, h, link, menu, note, type Options } from "./dom.js";
import { current, type Query, releaseHref, remember, runHref } from "./route.js";
import { agentsOf } from "./runs.js";

const MEANINGS: Record<Verdict, string> = {
  pass: "every check held",
  fail: "a check failed",
  error: "the run stopped early",
  "known-failure": "a failure that the scenario lists",
  unsupported: "the release lacks the feature",
};

/** The runs of the scenarios that match the search, if there is one. Nothing if none does. */
export function matrixSection(index: IndexData, query: Query): Child {
  const text = query.q?.trim().toLowerCase() ?? "";
  const matches = ({ scenario }: JudgedRun) => `${scenario} ${index.abouts[scenario]}`.toLowerCase().includes(text);
  const runs = agentsOf(index, query.agent).flatMap(({ releases }) =>
    releases.flatMap((each) => each.runs.filter(matches)),
  );
  if (runs.length === 0) return null;
  const tables = h("div", {}, matrices(index, query, matches));
  const filter = (label: string, name: string, options: Options) =>
    menu(label, [["", "all"], ...options], query[name], (value) => {
      remember({ [name]: value });
      fill(tables, matrices(index, current().query, matches));
    }).element;
  const valuesOf = (field: "verdict" | "terminal"): Options =>
    [...new Set([...runs.map((run) => run[field]), query[field] ?? []].flat())].sort().map((each) => [each, each]);
  const judged = runs.map(
    ({ verdict, synthetic }) => ({ verdict, evidence: synthetic ? "synthetic" : "replayed" }) as const,
  );
  return [
    h("h2", {}, text ? "Scenarios that match" : "Every run"),
    note(
      "A run checks our own reader and controller, so it can pass on a release that breaks your tool. ",
      verdictSentence(judged),
    ),
    h(
      "div",
      { class: "controls" },
      filter("Releases", "releases", [["breaking", "with breaking changes"]]),
      filter("Verdict", "verdict", valuesOf("verdict")),
      filter("Terminal", "terminal", valuesOf("terminal")),
    ),
    legend(),
    tables,
  ];
}

function legend(): Child {
  const entry = (sign: Child, meaning: string) => h("span", {}, sign, meaning);
  const mark = (kind: string, ...sign: Child[]) => h("b", { class: `mark ${kind}` }, sign);
  return h(
    "p",
    { class: "legend" },
    (Object.keys(MEANINGS) as Verdict[]).map((verdict) =>
      entry(mark(verdict, MARKS[verdict]), `${verdict}: ${MEANINGS[verdict]}`),
    ),
    entry(mark("absent"), "not recorded"),
    entry(mark("pass", MARKS.pass, h("small", {}, "2")), "two runs, of which the worse is shown"),
    entry([badge("breaking", "3"), badge("notable", "3")], "changes that came with the release"),
    entry(mark("none", "·"), "no such change"),
  );
}

function matrices(index: IndexData, query: Query, matches: (run: JudgedRun) => boolean): Child {
  const { agent, verdict, terminal } = query;
  const wanted = (run: JudgedRun) =>
    matches(run) && run.verdict === (verdict ?? run.verdict) && run.terminal === (terminal ?? run.terminal);
  const sections = agentsOf(index, agent).flatMap(({ title, releases }) => {
    const columns = releases.filter(
      ({ runs, breaking }) => runs.some(wanted) && (query.releases !== "breaking" || breaking.length > 0),
    );
    if (columns.length === 0) return [];
    const cells = columns.map((release) => groupBy(release.runs.filter(wanted), (run) => run.scenario));
    const isRare = (scenario: string) => cells.filter((column) => column.has(scenario)).length * 2 < cells.length;
    const scenarios = [...new Set(cells.flatMap((column) => [...column.keys()]))].sort();
    // The scenarios that most releases have come first, or they would be lost among rows that are mostly empty.
    const rows = [...scenarios.filter((each) => !isRare(each)), ...scenarios.filter(isRare)].map((scenario) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", title: `${scenario}: ${index.abouts[scenario]}` }, h("div", {}, scenario)),
        cells.map((column, at) => cell(column.get(scenario) ?? [], columns[at]?.version)),
      ),
    );
    const headings = columns.map((release) => h("th", { scope: "col" }, link(releaseHref(release), release.version)));
    const head = [
      h("tr", {}, h("th", {}, "Scenario"), headings),
      CHANGE_GRADES.slice(0, 2).map((grade) => changeRow(grade, columns)),
    ];
    const table = h("table", { class: "matrix" }, h("thead", {}, head), h("tbody", {}, rows));
    return h("section", {}, h("h3", {}, title), h("div", { class: "card scroll" }, table));
  });
  return sections.length > 0 ? sections : note("No run matches these filters.");
}

function changeRow(grade: (typeof CHANGE_GRADES)[number], columns: readonly ReleaseEntry[]): Child {
  const counts = columns.map((release) => {
    const count = release.changes?.[grade];
    return h("td", {}, count ? link(releaseHref(release), badge(grade, String(count))) : count === 0 && "·");
  });
  return h("tr", {}, h("th", { scope: "row" }, `${grade} changes`), counts);
}

function cell(runs: readonly JudgedRun[], version?: string): Child {
  const shown = runs.find((run) => run.verdict === gravest(runs));
  if (!shown) return h("td");
  const lines = runs.map(
    ({ verdict, terminal, synthetic, reason }) =>
      `${verdict} in ${terminal}${synthetic ? " (synthetic)" : ""}${reason ? `: ${reason}` : ""}`,
  );
  const title = [`${shown.scenario} on ${version}`, ...lines].join("\n");
  const count = runs.length > 1 && h("small", {}, String(runs.length));
  const attributes = { class: `mark ${shown.verdict}`, href: runHref(shown), title, "aria-label": title };
  return h("td", {}, h("a", attributes, MARKS[shown.verdict], count));
}
