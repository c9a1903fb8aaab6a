// All state is in the address, so that any view can be linked to.
import type { ReleaseName, RunEntry } from "../data.js";

export type Query = Record<string, string | undefined>;

/** Safari refuses more than a hundred changes of address in ten seconds, which a dragged slider would make. */
const SETTLE_MS = 150;

/** The changes that are not in the address yet, and the address that they belong to. */
let waiting: { hash: string; changes: Query } | undefined;
let settling: ReturnType<typeof setTimeout> | undefined;

export function href(view: string, query: Query = {}): string {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `#/${view}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}

export function current(): { view: string; query: Query } {
  const [, view = "", search] = /^#?\/?([^?]*)(.*)$/.exec(location.hash) ?? [];
  return { view, query: Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value)) };
}

function hold(changes: Query): void {
  const { hash } = location;
  waiting = { hash, changes: { ...(waiting?.hash === hash && waiting.changes), ...changes } };
}

function writeWaiting(): void {
  const { view, query } = current();
  // The address changes a moment before the view is told to stop.
  if (waiting?.hash === location.hash)
    history.replaceState(history.state, "", href(view, { ...query, ...waiting.changes }));
  waiting = undefined;
}

// Either may lead to another view, and Back must find this one as it was left.
for (const event of ["click", "submit"]) addEventListener(event, writeWaiting, { capture: true });

/** Notes a change within a view, without drawing it again or adding to the history. */
export function remember(changes: Query): void {
  hold(changes);
  writeWaiting();
}

/** The same for what may change many times a second, such as a position. */
export function rememberSoon(changes: Query, signal: AbortSignal): void {
  if (signal.aborted) return;
  hold(changes);
  clearTimeout(settling);
  settling = setTimeout(writeWaiting, SETTLE_MS);
}

/** The positions of the events that the reader has opened. */
export interface Opened {
  has(at: number): boolean;
  set(at: number, open: boolean): void;
}

/** Keeps them in the address under this name. */
export function openedIn(query: Query, name: string, signal: AbortSignal): Opened {
  const positions = new Set(query[name]?.split("-").flatMap((each) => numberIn(each) ?? []));
  return {
    has: (at) => positions.has(at),
    set(at, open) {
      if (open) positions.add(at);
      else positions.delete(at);
      rememberSoon({ [name]: [...positions].join("-") }, signal);
    },
  };
}

export const numberIn = (text?: string): number | undefined => (/^\d+$/.test(text ?? "") ? Number(text) : undefined);

export const runHref = (run: RunEntry, more?: Query): string =>
  href("run", { id: run.key, case: run.synthetic ? run.scenario : undefined, ...more });

/** `change` is a place in the release's list of changes. */
export const releaseHref = ({ agent, version }: ReleaseName, change?: number): string =>
  href("release", { agent, version, change: change?.toString() });

export const compareHref = (a: RunEntry, b: RunEntry, more?: Query): string =>
  href("compare", { a: a.key, b: b.key, ...more });
