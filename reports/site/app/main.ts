import { INDEX, type IndexData } from "../data.js";
import { compareView } from "./compare.js";
import { type Child, fill, h } from "./dom.js";
import { load } from "./load.js";
import { matrixView } from "./matrix.js";
import { releaseView } from "./release.js";
import { current, type Query } from "./route.js";
import { runView } from "./run.js";

/** `signal` aborts when the reader moves on to another view. */
type View = (index: IndexData, query: Query, signal: AbortSignal) => Child | Promise<Child>;

const VIEWS = new Map<string, View>(Object.entries({ release: releaseView, run: runView, compare: compareView }));

const index = load<IndexData>(INDEX);
let showing = new AbortController();

async function show(): Promise<void> {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { view, query } = current();
  let content: Child;
  try {
    content = await (VIEWS.get(view) ?? matrixView)(await index, query, signal);
  } catch (error) {
    content = h("p", { class: "problem", role: "alert" }, error instanceof Error ? error.message : String(error));
  }
  const main = document.querySelector("main");
  if (signal.aborted || !main) return;
  fill(main, content);
  document.title = [main.querySelector("h1")?.textContent, "agent-compat"].filter(Boolean).join(" · ");
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
