import { diffSentence } from "../../diff/wording.js";
import { verdictSentence } from "../../wording.js";
import { type IndexData, type ReleaseData, releaseKey } from "../data.js";
import { changeCard } from "./changes.js";
import { badge, type Child, h, list, words } from "./dom.js";
import { load } from "./load.js";
import { href, peersOf, type Query, runHref } from "./route.js";

export async function releaseView(index: IndexData, { agent, version }: Query): Promise<Child> {
  const release = index.releases.find((each) => each.agent === agent && each.version === version);
  if (!release) throw new Error("This report has no such release.");
  const { identity, diff, terminals, notCovered } = await load<ReleaseData>(releaseKey(release));

  function sideBySide(scenario: string): Child {
    const pairs = (release?.runs ?? []).flatMap((run) => {
      const peers = release && run.scenario === scenario ? peersOf(index, { release, run }) : [];
      return peers.flatMap((peer) => (peer.release.version === diff?.from ? { a: peer.run, b: run } : []));
    });
    const pair = pairs.find(({ a, b }) => a.terminal === b.terminal) ?? pairs[0];
    return pair
      ? h("a", { href: href("compare", { a: pair.a.key, b: pair.b.key }) }, scenario)
      : h("span", {}, scenario);
  }
  const runs = release.runs.map((run) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: runHref(run) }, run.scenario)),
      h("td", {}, run.synthetic ? "synthetic" : run.terminal),
      h("td", {}, badge(run.verdict)),
    ),
  );
  const changes = diff
    ? [
        h("h2", {}, `What changed since ${diff.from}`),
        h("p", { class: "note" }, [diffSentence(diff), ...diff.notCompared].join(" ")),
        diff.changes.map((change) => changeCard(change, sideBySide)),
      ]
    : [h("h2", {}, "What changed"), h("p", { class: "note" }, "This is the earliest release in the report.")];
  return [
    h("h1", {}, `${release.title} ${release.version}`),
    h("p", { class: "lead" }, verdictSentence(release.runs)),
    h(
      "div",
      { class: "split" },
      h("div", {}, changes),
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
        h("h2", {}, "Not covered"),
        list(notCovered),
        h("h2", {}, "Runs"),
        h("div", { class: "card" }, h("table", { class: "rows" }, runs)),
      ),
    ),
  ];
}
