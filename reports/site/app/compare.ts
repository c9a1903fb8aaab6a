// Two runs of one scenario side by side, the older release on the left.
import { counted, listed } from "../../wording.js";
import type { IndexData, Located } from "../data.js";
import { column, type Neighbour, type Side } from "./column.js";
import { contrast, differingRows } from "./differences.js";
import { type Child, fill, goForm, h, link, menu, note } from "./dom.js";
import { loadHistory, loadResult, loadRun } from "./load.js";
import { sameStep, truthsOf } from "./moment.js";
import { stepWithKeys } from "./player.js";
import { reveal } from "./reveal.js";
import { current, href, numberIn, openedIn, type Query, rememberSoon } from "./route.js";
import { inOrder, locate, peersOf, runOptions } from "./runs.js";
import { type Narrowed, narrow, narrowedCard } from "./scenario-changes.js";
import { decidedAt } from "./verdict.js";

async function sideOf(here: Located): Promise<Side> {
  const [data, result] = await Promise.all([loadRun(here.run.key), loadResult(here)]);
  return { ...here, data, result };
}

/** Where the run that did not pass failed or was refused, and where the other was at that step. */
function whereDecided(a: Side, b: Side): number[] {
  const [left, right] = [a, b].map(({ result, data }) => result && decidedAt(result, data.timeline.length - 1));
  if (right !== undefined) return [sameStep(b.data.timeline, right, a.data.timeline), right];
  return left === undefined ? [] : [left, sameStep(a.data.timeline, left, b.data.timeline)];
}

function chooser(index: IndexData, a: Located, b: Located): Child {
  const options = runOptions(peersOf(index, b));
  const menus = [menu("Left", options, a.run.key), menu("Right", options, b.run.key)] as const;
  const address = () => {
    const [left, right] = inOrder(index, locate(index, menus[0].select.value), locate(index, menus[1].select.value));
    const { checkpoint, fact, terminal } = current().query;
    return href("compare", { a: left.run.key, b: right.run.key, checkpoint, fact, terminal });
  };
  return goForm(
    "Compare",
    menus.map(({ element }) => element),
    address,
  );
}

/** Such as "Claude Code 2.1.302 and 2.1.358 in tmux 3.3a / send". */
function titleOf(a: Located, b: Located): string {
  const [left, right] = [a, b].map(({ run }) => {
    const terminal = run.terminal === "headless" ? "with no terminal" : `in ${run.terminal}`;
    return a.run.platform === b.run.platform ? terminal : `${terminal} on ${run.platform}`;
  });
  const [older, newer] = [a.release.version, b.release.version];
  const both =
    left === right
      ? `${older} and ${newer} ${right}`
      : `${older} ${left} and ${older === newer ? "" : `${newer} `}${right}`;
  return `${b.release.title} ${both} / ${b.run.scenario}`;
}

/** What to say where the history has no change that these two runs show. It never denies what is marked. */
function withoutChanges(a: Side, b: Side, isCovered: boolean, marked: string[]): string {
  if (a.release.version === b.release.version) {
    const why = marked.length > 0 ? ", so that comes from the terminal or from timing" : "";
    return [...marked, `Both runs are of one release${why}.`].join(" ");
  }
  if (!isCovered) return [...marked, "The history does not have both releases, so it lists no changes here."].join(" ");
  const left =
    "The list leaves out the scenario's own words, what depends on timing, and what both releases show in other runs.";
  return [...marked, "These two runs show none of the changes that are listed between the releases.", left].join(" ");
}

export async function compareView(index: IndexData, query: Query, signal: AbortSignal): Promise<Child> {
  const [older, newer] = inOrder(index, locate(index, query.a), locate(index, query.b));
  if (older.release.agent !== newer.release.agent) throw new Error("Only two runs of one agent can be compared.");
  const [a, b, history] = await Promise.all([sideOf(older), sideOf(newer), loadHistory()]);
  const diff = history.diff(b.release.agent, a.release.version, b.release.version);
  const changes = narrow(diff, a, b);
  const holding = (id?: string) => changes.find(({ change }) => change.facts.some((each) => each.id === id));
  const named = holding(query.fact);

  const neighbour = ({ data }: Side, at: 0 | 1): Neighbour => ({
    data,
    frame: () => columns[at].frames.moment().frame,
    onMove: moved,
    onChoose: (terminal) => columns[at].frames.choose(terminal),
  });
  const columns: [ReturnType<typeof column>, ReturnType<typeof column>] = [
    column(index, a, neighbour(b, 1), openedIn(query, "left-line", signal)),
    column(index, b, neighbour(a, 0), openedIn(query, "right-line", signal)),
  ];
  const [left, right] = columns;
  const split = h(
    "div",
    { class: "split even" },
    columns.map(({ content }, at) => h("div", { class: at === 0 ? "side-a" : "side-b" }, content)),
  );
  const checkpoints = [
    ...new Set([a, b].flatMap(({ data }) => truthsOf(data.timeline).map(({ event }) => event.checkpoint))),
  ];
  const differing = checkpoints.filter((checkpoint) => {
    const [one, other] = [left.frameAt(checkpoint), right.frameAt(checkpoint)];
    if (one < 0 || other < 0) return false;
    return differingRows(a.data, one, b.data, other).length + differingRows(b.data, other, a.data, one).length > 0;
  });
  const chips = checkpoints.map((checkpoint) => {
    const marks = differing.includes(checkpoint) ? { class: "has-marks", title: "Rows differ here" } : {};
    return h("button", { ...marks, click: () => showCheckpoint(checkpoint) }, checkpoint);
  });
  const legend = h("span");
  let fact: string | undefined;

  function press(checkpoint: string | undefined): void {
    for (const [at, chip] of chips.entries()) chip.ariaPressed = String(checkpoints[at] === checkpoint);
  }
  function moved(): void {
    for (const { frames } of columns) frames.redraw();
    const [one, other] = [left.frames.moment(), right.frames.moment()];
    const differs = split.querySelector(".differs");
    const rows = `${differs ? "Rows that differ are marked" : "No row differs"}, apart from times, ids, tips and the like.`;
    const lines = `${differs ? "A line is marked if it" : "No line here"} has a kind, a field or a type that the other run lacks.`;
    const said = split.querySelector(".pipes") ? lines : one.frame >= 0 && other.frame >= 0 && rows;
    // Above two records, a remark on the screens would be taken for one on them.
    fill(legend, !split.querySelector(".record") && said);
    press(one.truth?.checkpoint === other.truth?.checkpoint ? one.truth?.checkpoint : undefined);
    keep({ left: String(one.at), right: String(other.at), terminal: right.frames.terminal() });
  }
  function keep(position: Query): void {
    const unset = { checkpoint: undefined, left: undefined, right: undefined, terminal: undefined };
    rememberSoon({ a: a.run.key, b: b.run.key, fact, ...unset, ...position }, signal);
  }
  function showCheckpoint(checkpoint: string | undefined): void {
    fact = undefined;
    for (const each of columns) each.showCheckpoint(checkpoint);
    press(checkpoint);
    keep({ checkpoint });
  }
  function showFact(id: string): void {
    fact = id;
    const [one, other] = contrast(id, a.data, b.data).sightings;
    const related = holding(id)?.facts.flatMap((each) => (each.id === id ? [] : each.id)) ?? [];
    const { area, what, replacement } = holding(id)?.change.facts.find((each) => each.id === id) ?? {};
    const chosen = { id, related, replacement: replacement && `${area} ${what} ${replacement}` };
    left.showFact(chosen, one, other);
    right.showFact(chosen, other, one);
    moved();
    keep({});
  }

  // A change may gather facts from many scenarios, and these two runs need not differ in the one that the link names.
  const wanted =
    named?.facts.find(({ id }) => id === query.fact)?.id ?? (query.fact && (named?.facts[0]?.id ?? query.fact));
  if (wanted && contrast(wanted, a.data, b.data).sightings.some(Boolean)) showFact(wanted);
  else showCheckpoint(checkpoints.find((each) => each === query.checkpoint) ?? differing[0] ?? checkpoints[0]);
  const isVerdict = named?.change.area === "verdict" && !query.checkpoint;
  const start = isVerdict ? whereDecided(a, b) : [];
  for (const [at, position] of [numberIn(query.left) ?? start[0], numberIn(query.right) ?? start[1]].entries())
    if (position !== undefined) columns[at]?.frames.seek(position, query.terminal);
  if (isVerdict) for (const each of split.querySelectorAll(".verdict > p")) each.classList.add("shows");
  stepWithKeys([left.frames, right.frames], signal);

  const card = (change: Narrowed) =>
    narrowedCard(index, change, change === named, (id) => {
      showFact(id);
      split.scrollIntoView();
      reveal(split);
    });
  const others = changes.filter((change) => change !== named);
  const lines = left.differingLines.length + right.differingLines.length;
  const marked = [
    ...(differing.length > 0 ? [`Rows differ at ${listed(differing.map((each) => `"${each}"`))}.`] : []),
    ...(lines > 0 ? [`${counted(lines, "line is", "lines are")} marked on the pipes.`] : []),
  ];
  return [
    h("div", { class: "title" }, h("h1", {}, titleOf(a, b)), chooser(index, a, b)),
    named && card(named),
    h("p", { class: "chips" }, chips.length > 0 && [h("span", {}, "Checkpoints"), chips], legend),
    split,
    others.length > 0 && [
      h("h2", {}, `${named ? "Other changes" : "Changes"} that these two runs show`),
      note(
        "Choose a row to see it in both runs. Only the left has - rows, only the right has + rows, and ~ rows differ in form.",
      ),
      others.map(card),
    ],
    changes.length === 0 && note(withoutChanges(a, b, diff !== null, marked)),
    diff &&
      h(
        "p",
        {},
        link(
          href("changes", { agent: diff.agent, from: diff.from, to: diff.to }),
          `All changes from ${diff.from} to ${diff.to}`,
        ),
      ),
  ];
}
