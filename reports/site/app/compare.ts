import { type IndexData, type ReleaseData, type RunData, releaseKey } from "../data.js";
import { changeCard } from "./changes.js";
import { badge, type Child, choice, fill, h } from "./dom.js";
import { load } from "./load.js";
import { player, stepWithKeys, truthsOf } from "./player.js";
import { readingTable } from "./reading.js";
import { current, href, type Located, labelOf, locate, peersOf, type Query, remember, runHref } from "./route.js";

/** The rows of a checkpoint's frame that the other run lacks at the same checkpoint, once both are masked. */
function differing(own: RunData, other: RunData, frame: number): Set<number> {
  const checkpoint = truthsOf(own.timeline).find(({ event }) => event.frame === frame)?.event.checkpoint;
  const match = truthsOf(other.timeline).find(({ event }) => event.checkpoint === checkpoint);
  if (!match) return new Set();
  const theirs = new Set(Object.values(other.masked[match.event.frame] ?? {}));
  return new Set(Object.entries(own.masked[frame] ?? {}).flatMap(([y, text]) => (theirs.has(text) ? [] : Number(y))));
}

export async function compareView(index: IndexData, query: Query, signal: AbortSignal): Promise<Child> {
  const [a, b] = [locate(index, query.a), locate(index, query.b)];
  const [first, second, { diff }] = await Promise.all([
    load<RunData>(a.run.key),
    load<RunData>(b.run.key),
    load<ReleaseData>(releaseKey(b.release)),
  ]);

  function side(name: "a" | "b", here: Located, own: RunData, other: RunData) {
    const reading = h("div", { class: "card" });
    const frames = player(
      own,
      (moment) => fill(reading, readingTable(own, moment)),
      (frame) => differing(own, other, frame),
    );
    const options = peersOf(index, here).map((peer): [string, string] => [peer.run.key, labelOf(peer)]);
    const swap = (key: string) => location.assign(href("compare", { ...current().query, [name]: key }));
    const top = h(
      "div",
      { class: "controls" },
      choice(name === "a" ? "Left" : "Right", options, here.run.key, swap),
      badge(here.run.verdict),
      h("a", { href: runHref(here.run) }, "timeline"),
    );
    return {
      frames,
      truths: truthsOf(own.timeline),
      element: h("div", { class: `side-${name}` }, top, frames.element, reading),
    };
  }
  const sides = [side("a", a, first, second), side("b", b, second, first)];
  const checkpoints = [...new Set(sides.flatMap(({ truths }) => truths.map(({ event }) => event.checkpoint)))];
  const chips = checkpoints.map((checkpoint) => h("button", { click: () => show(checkpoint) }, checkpoint));

  function show(checkpoint: string | undefined): void {
    // A run that never reached the checkpoint shows where it ended.
    for (const { frames, truths } of sides)
      frames.seek(truths.find(({ event }) => event.checkpoint === checkpoint)?.at ?? Infinity);
    for (const [at, chip] of chips.entries()) chip.ariaPressed = String(checkpoints[at] === checkpoint);
    if (!signal.aborted) remember({ checkpoint });
  }
  show(checkpoints.find((each) => each === query.checkpoint) ?? checkpoints[0]);
  stepWithKeys(
    sides.map(({ frames }) => frames),
    signal,
  );

  const changes =
    diff?.from === a.release.version ? diff.changes.filter(({ scenarios }) => scenarios.includes(b.run.scenario)) : [];
  return [
    h("h1", {}, `${b.release.title} ${a.release.version} and ${b.release.version} / ${b.run.scenario}`),
    chips.length > 0 &&
      h(
        "p",
        { class: "chips" },
        h("span", {}, "Checkpoints"),
        chips,
        h("span", {}, "Rows that differ, times and ids aside, are marked."),
      ),
    h(
      "div",
      { class: "split even" },
      sides.map(({ element }) => element),
    ),
    changes.length > 0 && [h("h2", {}, "Changes seen in this scenario"), changes.map((change) => changeCard(change))],
  ];
}
