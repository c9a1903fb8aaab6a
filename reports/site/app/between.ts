// "From my version": the net difference between two releases, as `diff` gives it.
import { diffSentence } from "../../diff/wording.js";
import type { IndexData } from "../data.js";
import { changeList } from "./changes.js";
import { type Child, fold, goForm, h, list, menu, note, type Options, prose } from "./dom.js";
import { loadHistory } from "./load.js";
import { href, type Query } from "./route.js";

/** With no `to`, the range ends at the newest release, so that a saved address stays current. */
export function rangeForm(index: IndexData, { agent, from, to }: Query, onChoose?: (ends: Query) => void): Child {
  const versions = index.agents.find((each) => each.agent === agent)?.versions ?? [];
  if (versions.length < 2) return null;
  const options: Options = versions.toReversed().map((version) => [version, version]);
  const ends = (): Query => ({ from: mine.select.value, to: wanted.select.value });
  const choose = () => onChoose?.(ends());
  const mine = menu("From my version", options, from ?? versions.at(-2), choose);
  const wanted = menu("to", [["", "the newest"], ...options], to ?? "", choose);
  return goForm("List the changes", [mine.element, wanted.element], () => href("changes", { agent, ...ends() }));
}

export async function betweenView(index: IndexData, query: Query): Promise<Child> {
  const agent = index.agents.find((each) => each.agent === query.agent);
  if (!agent) throw new Error("This report has no such agent.");
  const history = await loadHistory();
  const { versions, title } = agent;
  const isBack =
    versions.includes(query.to ?? "") && versions.indexOf(query.from ?? "") > versions.indexOf(query.to ?? "");
  const given = isBack ? [query.to, query.from] : [query.from, query.to];
  const [from, to] = history.range(agent.agent, given.map((end) => end ?? "").join(".."));
  const diff = history.diff(agent.agent, from, to);
  const isRecorded = given[0] === undefined || versions.includes(given[0]);
  return h(
    "div",
    { class: "column" },
    h("h1", {}, `${title} from ${from} to ${to}`),
    h(
      "p",
      { class: "lead" },
      diff
        ? diffSentence(diff)
        : to === versions.at(-1)
          ? `${to} is the newest recorded release.`
          : "Choose two different releases.",
      isBack && ` Going back to ${from} undoes them.`,
    ),
    !isRecorded &&
      note(`${given[0]} was not recorded, so the list starts from ${from}, the recorded release before it.`),
    rangeForm(index, isBack ? query : { agent: agent.agent, from, to: query.to && to }),
    diff && [
      changeList(index, diff),
      diff.notCompared.length > 0 &&
        fold("What was not compared", () => list(diff.notCompared.map((each) => prose(each)))),
    ],
  );
}
