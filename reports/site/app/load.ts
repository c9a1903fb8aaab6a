// Loads the site's data and its scripts. What fails is forgotten, so that the next try asks for it again.
import type { Result } from "../../result.schema.js";
import { scenarioOf } from "../../wording.js";
import { FACTS, type Located, RECEIVER, resultsKey, runKey } from "../data.js";
import { HISTORY_SCRIPT, type History, type OpenRun, RUN_SCRIPT, type RunOpener, type Script } from "../scripts.js";
import { h } from "./dom.js";

/** Runs' timelines are large, so only the latest few pieces are kept. */
const KEPT = 12;

/** A file of the site is missing or damaged. Unlike a wrong address, that may be mended. */
export class LoadError extends Error {}

const arrived = new Map<string, string>();
const scripts = new Map<string, Promise<unknown>>();
const loading = new Map<string, Promise<unknown>>();

Object.assign(window, { [RECEIVER]: (key: string, packed: string) => arrived.set(key, packed) });

function runScript(path: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = h("script", { src: path.split("/").map(encodeURIComponent).join("/") });
    for (const event of ["load", "error"]) script.addEventListener(event, () => script.remove());
    script.onload = () => resolve();
    script.onerror = () => reject(new LoadError(`${path} could not be loaded. Keep the report's folder whole.`));
    document.head.append(script);
  });
}

const damaged = (path: string) => new LoadError(`${path} is damaged. Write the report again.`);

type Unpack<Data> = (bytes: Uint8Array<ArrayBuffer>) => Promise<Data>;

/** The function that unpacks it may be on its way too. */
async function fetchPiece<Data>(key: string, unpacking: Unpack<Data> | Promise<Unpack<Data>>): Promise<Data> {
  const path = `data/${key}.js`;
  const [unpack] = await Promise.all([unpacking, runScript(path)]);
  const packed = arrived.get(key) ?? "";
  arrived.delete(key);
  try {
    return await unpack(Uint8Array.from(atob(packed), (character) => character.charCodeAt(0)));
  } catch {
    throw damaged(path);
  }
}

const unpackJson = (bytes: Uint8Array<ArrayBuffer>) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

function exportsOf<Exports>({ file, name }: Script): Promise<Exports> {
  const exports =
    scripts.get(file) ?? runScript(file).then(() => Reflect.get(window, name) ?? Promise.reject(damaged(file)));
  exports.catch(() => scripts.delete(file));
  scripts.set(file, exports);
  return exports as Promise<Exports>;
}

function kept<Data>(key: string, fetch: () => Promise<Data>): Promise<Data> {
  const piece = loading.get(key) ?? fetch();
  piece.catch(() => loading.delete(key));
  loading.delete(key);
  loading.set(key, piece);
  for (const old of [...loading.keys()].slice(0, -KEPT)) if (old !== FACTS) loading.delete(old);
  return piece as Promise<Data>;
}

export const load = <Data>(key: string): Promise<Data> => kept(key, () => fetchPiece<Data>(key, unpackJson));

export const loadRun = (key: string): Promise<OpenRun> =>
  kept(key, () =>
    fetchPiece(
      key,
      exportsOf<{ openRun: RunOpener }>(RUN_SCRIPT).then(({ openRun }) => openRun),
    ),
  );

export const loadHistory = (): Promise<History> =>
  kept(FACTS, async () => {
    const script = exportsOf<{ historyOver(facts: unknown): History }>(HISTORY_SCRIPT);
    const [facts, { historyOver }] = await Promise.all([fetchPiece(FACTS, unpackJson), script]);
    return historyOver(facts);
  });

/** Undefined for a recording, which has no checks. */
export async function loadResult({ release, run }: Located): Promise<Result | undefined> {
  if (!run.verdict) return undefined;
  const results = await load<Result[]>(resultsKey(release));
  return results.find((each) => runKey(each) === run.key && scenarioOf(each) === run.scenario);
}
