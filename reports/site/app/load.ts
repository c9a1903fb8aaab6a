import { RECEIVER } from "../data.js";
import { h } from "./dom.js";

/** Runs' timelines are large, so only the latest few pieces are kept. */
const KEPT = 8;

const arrived = new Map<string, string>();
const loading = new Map<string, Promise<unknown>>();

Object.assign(window, { [RECEIVER]: (key: string, packed: string) => arrived.set(key, packed) });

async function fetchPiece(key: string): Promise<unknown> {
  await new Promise((settle) => {
    const script = h("script", { src: `data/${encodeURIComponent(key)}.js` });
    for (const event of ["load", "error"]) script.addEventListener(event, () => settle(script.remove()));
    document.head.append(script);
  });
  const packed = arrived.get(key);
  arrived.delete(key);
  if (packed === undefined) throw new Error(`data/${key}.js could not be loaded. Keep the report's folder whole.`);
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function load<Data>(key: string): Promise<Data> {
  const piece = loading.get(key) ?? fetchPiece(key);
  loading.set(key, piece);
  for (const old of [...loading.keys()].slice(0, -KEPT)) loading.delete(old);
  return piece as Promise<Data>;
}
