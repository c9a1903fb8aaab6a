import { diffSentence } from "../../diff/wording.js";
import { verdictSentence } from "../../wording.js";
import { type IndexData, type ReleaseData, releaseKey } from "../data.js";
import { rangeForm } from "./between.js";
import { changeList } from "./changes.js";
import { badge, type Child, h, link, list, note, prose, words } from "./dom.js";
import { load } from "./load.js";
import { numberIn, type Query, releaseHref, remember, runHref } from "./route.js";
import { findRelease, releasesOf } from "./runs.js";

export async function releaseView(index: IndexData, query: Query): Promise<Child> {
  const release = findRelease(index, query.agent, query.version);
  const { identity, diff, terminals, notCovered } = await load<ReleaseData>(releaseKey(release));

  const all = releasesOf(index, release.agent);
  const [previous, next] = [-1, 1].map((by) => all[all.indexOf(release) + by]);
  const real = release.runs.filter(({ synthetic }) => !synthetic);
  const lacks = new Set(real.flatMap(({ verdict, reason }) => (verdict === "unsupported" && reason) || []));
  const runs = release.runs.map((run) =>
    h(
      "tr",
      {},
      h("td", {}, link(runHref(run), run.scenario)),
      h("td", {}, run.synthetic ? "synthetic" : run.terminal),
      h("td", { title: run.reason }, badge(run.verdict)),
    ),
  );
  const chosen = query.from && { from: query.from, to: query.to };
  const stopped = real.filter(({ verdict }) => verdict === "error");
  return [
    h(
      "div",
      { class: "title" },
      h("h1", {}, `${release.title} ${release.version}`),
      h(
        "nav",
        { class: "chips" },
        previous && link(releaseHref(previous), `← ${previous.version}`),
        next && link(releaseHref(next), `${next.version} →`),
      ),
    ),
    h(
      "p",
      { class: "lead" },
      diff ? `Since ${diff.from}: ${diffSentence(diff)}` : "The earliest release in this report.",
    ),
    stopped.length > 0 &&
      h(
        "p",
        { class: "problem" },
        `${stopped.length} of its ${real.length} runs stopped early, so changes may have been missed.`,
        stopped.slice(0, 1).map((run) => [" ", link(runHref(run), run.scenario), `: ${run.reason}`]),
      ),
    diff && rangeForm(index, { agent: release.agent, from: diff.from, to: release.version, ...chosen }, remember),
    h(
      "div",
      { class: "split release" },
      h(
        "div",
        {},
        diff && changeList(index, diff, numberIn(query.change)),
        lacks.size > 0 && [h("h2", {}, "What it lacks"), list([...lacks].map(prose))],
        h("h2", {}, "Not covered"),
        list([...(diff?.notCompared ?? []), ...notCovered].map(prose)),
      ),
      h(
        "aside",
        {},
        h("h2", {}, "What was run"),
        h(
          "dl",
          { class: "card" },
          identity.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
        ),
        terminals.length > 0 && [
          h("h2", {}, "Terminals"),
          terminals.map(({ summary, items }) => [h("p", {}, words(summary)), list(items.map(words))]),
        ],
        h("h2", {}, "Runs"),
        note(`These check our own reader and controller. ${verdictSentence(real)}`),
        h("div", { class: "card" }, h("table", { class: "rows" }, runs)),
      ),
    ),
  ];
}
