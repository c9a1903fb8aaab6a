import { INDEX, type IndexData } from "../data.js";
import { betweenView } from "./between.js";
import { compareView } from "./compare.js";
import { type Child, fill } from "./dom.js";
import { frontView } from "./front.js";
import { load } from "./load.js";
import { leavePlace, returnToPlace } from "./place.js";
import { releaseView } from "./release.js";
import { reveal } from "./reveal.js";
import { current, type Query } from "./route.js";
import { runView } from "./run.js";
import { attempt } from "./status.js";

/** `signal` aborts when the reader moves on to another view. */
type View = (index: IndexData, query: Query, signal: AbortSignal) => Promise<Child>;

const VIEWS = new Map<string, View>(
  Object.entries({ release: releaseView, changes: betweenView, run: runView, compare: compareView }),
);

let index: IndexData | undefined;
let showing = new AbortController();

/** The focus stays on a control that the new view has too, and otherwise goes to what the address names. */
function arrive(main: HTMLElement, focused: string): void {
  const target = main.querySelector<HTMLElement>(".target");
  const start = target ?? main.querySelector<HTMLElement>("h1, [role=alert]");
  start?.setAttribute("tabindex", "-1");
  (document.getElementsByName(focused)[0] ?? start)?.focus({ preventScroll: true });
  scrollTo(0, 0);
  target?.scrollIntoView();
  reveal(main);
}

async function show(): Promise<void> {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { view, query } = current();
  const focused = document.activeElement?.getAttribute("name") ?? "";
  leavePlace();
  const content = await attempt(async () => {
    index ??= await load<IndexData>(INDEX);
    return (VIEWS.get(view) ?? frontView)(index, query, signal);
  }, show);
  const main = document.querySelector("main");
  if (signal.aborted || !main) return;
  fill(main, content);
  document.title = [main.querySelector("h1")?.textContent, "agent-compat"].filter(Boolean).join(" · ");
  if (!returnToPlace()) arrive(main, focused);
}

addEventListener("hashchange", show);
show();
