// Stands in for the screen of an agent with no terminal: the lines to and from it, each of which opens.
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { some } from "../../diff/wording.js";
import { describeEvent } from "../../event-lines.js";
import { oneLine } from "../../printable.js";
import { counted } from "../../wording.js";
import type { Sighting } from "../scripts.js";
import { type Child, h } from "./dom.js";
import { recordFold, recordJson } from "./record.js";
import type { Opened } from "./route.js";

const LINES_SHOWN = 200;
/** A closed line shows its first few rows, which never hold more than this. */
const START_LIMIT = 1000;
const NAMES_SHOWN = 3;
const ARROWS = { stdin: "→", stdout: "←", stderr: "!" };

export interface Lines {
  opened: Opened;
  /** The lines to set apart, by position, each with the facts that the other run lacks. */
  differing?: ReadonlyMap<number, Sighting[]>;
}

/** A new kind brings all its fields, and a new field all that it holds, so only the outermost are named. */
function outermost(sightings: readonly Sighting[]): Sighting[] {
  const holds = (outer: Sighting, inner: Sighting) =>
    inner.name.startsWith(outer.name) && /^[ .[]/.test(inner.name.slice(outer.name.length));
  return sightings.filter((inner) => !sightings.some((outer) => holds(outer, inner)));
}

function line(event: TimelineEvent, at: number, { opened, differing }: Lines): HTMLElement {
  const facts = outermost(differing?.get(at) ?? []);
  const differs = differing?.has(at) ? " differs" : "";
  if (event.type !== "child.line") return h("div", { class: `event${differs}` }, oneLine(describeEvent(event)));
  const { record, pipe } = event;
  const text = typeof record === "string" ? record : JSON.stringify(record);
  const names = facts.map(({ kind = "", path, name, form }) =>
    [path === undefined ? name : name.slice(kind.length + 1), form.type && `(${form.type})`].filter(Boolean).join(" "),
  );
  const summary = h(
    "summary",
    { title: pipe },
    h("span", {}, `${ARROWS[pipe]} ${oneLine(text, START_LIMIT)}`),
    names.length > 0 && h("small", {}, `Only in this run: ${some([...new Set(names)], NAMES_SHOWN)}`),
  );
  const fold = recordFold(at, opened, summary, () =>
    typeof record === "string" ? h("pre", {}, record) : recordJson(record, facts),
  );
  fold.className = pipe + differs;
  return fold;
}

/** The bar and the lines of the child that the last of these events belongs to, up to that event. */
export function pipes(timeline: readonly TimelineEvent[], past: readonly number[], lines: Lines): [Child, Child] {
  const childAt = (at = -1) => {
    const event = timeline[at];
    return event && "child" in event ? event.child : undefined;
  };
  const child = childAt(past.at(-1));
  const own = past.filter((at) => childAt(at) === child);
  const start = own.map((at) => timeline[at]).find((event) => event?.type === "child.start");
  const rest = own.filter((at) => timeline[at] !== start);
  const command = oneLine(start?.args.join(" ") ?? "");
  const earlier = rest.length - LINES_SHOWN;
  return [
    [h("span", { class: "command" }, command), h("span", {}, child)],
    h(
      "div",
      { class: "pipes" },
      earlier > 0 && h("div", { class: "event" }, `Step back for the ${counted(earlier, "line")} before these.`),
      rest.slice(-LINES_SHOWN).map((at) => line(timeline[at] as TimelineEvent, at, lines)),
    ),
  ];
}
