// A run's screen or pipes, and the controls that step through them.
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { groupBy } from "../../wording.js";
import { TITLE_ROW } from "../scripts.js";
import { type Child, fill, h, note } from "./dom.js";
import { type Moment, momentAt } from "./moment.js";
import { type Lines, pipes } from "./pipes.js";
import { screen } from "./screen.js";

/** One agent's terminal, or its pipes. */
interface Pane {
  name: string;
  instance: string | undefined;
  unit: "frame" | "line";
  /** The positions of its frames, or of its lines. */
  stops: number[];
}

/** Terminals come first. */
function panesOf(timeline: readonly TimelineEvent[]): Pane[] {
  const stopsOf = (isStop: (event: TimelineEvent) => boolean) =>
    groupBy(
      timeline.flatMap((event, at) => (isStop(event) ? at : [])),
      (at) => timeline[at]?.instance ?? "",
    );
  const [frames, lines] = [stopsOf(({ type }) => type === "frame"), stopsOf((event) => "child" in event)];
  const pane = (unit: Pane["unit"], [instance, stops]: [string, number[]]): Pane => {
    const name = `${instance || "main"}${unit === "line" && frames.size > 0 ? " (pipes)" : ""}`;
    return { name, instance: instance || undefined, unit, stops };
  };
  return [...[...frames].map((each) => pane("frame", each)), ...[...lines].map((each) => pane("line", each))];
}

export interface Player {
  element: HTMLElement;
  moment(): Moment;
  /** The name of the terminal or pipes on show, in a run that has several. */
  terminal(): string | undefined;
  /** Shows the timeline as it stood just after this event, in the named terminal or else in the event's own. */
  seek(at: number, terminal?: string): void;
  /** Turns to another terminal, if the run has one of that name. */
  choose(terminal: string): void;
  /** Moves by one frame, or on pipes by one line. */
  step(by: 1 | -1): void;
  /** Draws the same moment again, when the rows to set apart have changed. */
  redraw(): void;
}

export interface Hooks extends Lines {
  onMove(moment: Moment): void;
  /** The reader chose another terminal. */
  onChoose?(terminal: string): void;
  /** The classes that set a frame's rows apart, by row. */
  classesOf(frame: number): (y: number) => string | undefined;
}

export function player(timeline: readonly TimelineEvent[], hooks: Hooks): Player {
  const panes = panesOf(timeline);
  const [bar, position] = [h("div", { class: "bar" }), h("output")];
  const viewport = h("div", { class: "scroll", tabindex: 0 });
  let pane: Pane = panes[0] ?? { name: "", instance: undefined, unit: "frame", stops: [] };
  let now: Moment = { at: 0, frame: -1 };

  const shown = () => pane.stops.findLastIndex((each) => each <= (pane.unit === "frame" ? now.frame : now.at));

  /** The window's title bar, and what is in the window. */
  function picture(): [bar: Child, body: Child] {
    const frame = timeline[now.frame];
    if (pane.unit === "line" && shown() >= 0) return pipes(timeline, pane.stops.slice(0, shown() + 1), hooks);
    if (frame?.type !== "frame") {
      const text = pane.unit === "line" ? "The agent has not been started yet." : "Nothing has been drawn yet.";
      return [null, h("div", { class: "empty" }, text)];
    }
    const classOf = hooks.classesOf(now.frame);
    return [
      [h("span", { class: classOf(TITLE_ROW) }, frame.title), h("span", {}, `${frame.cols}×${frame.rows}`)],
      screen(frame, classOf),
    ];
  }
  function redraw(): void {
    const [title, body] = picture();
    fill(bar, title);
    fill(viewport, body);
  }
  function move(to: number, next: Pane): void {
    pane = next;
    now = momentAt(timeline, Math.max(0, Math.min(timeline.length - 1, to)), pane.instance);
    const { unit, stops } = pane;
    if (unit === "line") now.frame = -1;
    redraw();
    slider.value = String(now.at);
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(panes[at] === pane);
    for (const [button, name] of arrows)
      Object.assign(button, { ariaLabel: `${name} ${unit}`, title: `${name} ${unit}` });
    const seconds = ((timeline[now.at]?.t ?? 0) / 1000).toFixed(2);
    const place = shown() < 0 ? `no ${unit} yet` : `${unit} ${shown() + 1} of ${stops.length}`;
    fill(position, `${place} · event ${now.at} · ${seconds} s`);
    hooks.onMove(now);
    // The box has no size until it is on the page.
    if (unit === "line") requestAnimationFrame(showLatestLine);
  }
  function showLatestLine(): void {
    const latest = viewport.querySelector(".pipes > [open]") ?? viewport.querySelector(".pipes > :last-child");
    if (latest instanceof HTMLElement) viewport.scrollTop = latest.offsetTop;
  }
  function seek(to: number, terminal?: string): void {
    const at = Math.min(to, timeline.length - 1);
    const own = panes.filter(({ instance }) => instance === timeline[at]?.instance);
    const named = panes.find(({ name }) => name === terminal);
    move(to, named ?? own.find(({ stops }) => stops.includes(at)) ?? (own.includes(pane) ? pane : own[0]) ?? pane);
  }
  const step = (by: 1 | -1) => move(pane.stops[shown() + by] ?? (by > 0 ? timeline.length : now.at), pane);
  function choose(terminal: string): void {
    const next = panes.find(({ name }) => name === terminal);
    // An agent that starts later would have nothing to show yet.
    if (next) move(Math.max(now.at, next.stops[0] ?? 0), next);
  }

  const tabs = panes.map((each) => {
    const click = () => {
      choose(each.name);
      hooks.onChoose?.(each.name);
    };
    return h("button", { click }, each.name);
  });
  const arrows = [
    [h("button", { click: () => step(-1) }, "←"), "Previous"],
    [h("button", { click: () => step(1) }, "→"), "Next"],
  ] as const;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: timeline.length - 1,
    "aria-label": "Position on the timeline",
    input: () => move(Number(slider.value), pane),
  });
  const label = panes.every(({ unit }) => unit === "frame") ? "Terminal" : "Agent";
  const content =
    panes.length === 0
      ? note("This run has no screen and no lines on pipes. Its events hold all that was recorded.")
      : [
          tabs.length > 1 && h("p", { class: "chips terminals" }, h("span", {}, label), tabs),
          h("div", { class: "window" }, bar, viewport),
          h(
            "div",
            { class: "transport" },
            arrows.map(([button]) => button),
            slider,
            position,
          ),
        ];
  const terminal = () => (panes.length > 1 ? pane.name : undefined);
  return { element: h("div", {}, content), moment: () => now, terminal, seek, choose, step, redraw };
}

/** The arrow keys step every player on the page, unless a control or a box that scrolls has use for them. */
export function stepWithKeys(players: readonly Player[], signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const { target } = event;
    const scrolls = target instanceof Element && target.matches(".scroll") && target.scrollWidth > target.clientWidth;
    const busy = scrolls || (target instanceof Element && target.matches("input, select"));
    if (busy || event.altKey || event.metaKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    for (const each of players) each.step(event.key === "ArrowLeft" ? -1 : 1);
  };
  document.addEventListener("keydown", onKey, { signal });
}
