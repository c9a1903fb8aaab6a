// What differs between two recordings of one release is replaced by a name in angle quotes.
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { literally } from "../../recorders/fixture/strings.js";

export type Mask = (text: string) => string;

const PATTERNS: [RegExp, string][] = [
  [/[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f-]*/g, "‹id›"],
  // The end of an id that was wrapped.
  [/\b(?:[0-9a-f]{1,4}-){1,3}[0-9a-f]{12}\b/g, "‹id›"],
  [/\b\d+(?=\.sock\b)/g, "‹pid›"],
  [/\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b/g, "‹id›"],
  [/\b\d{4}[-/]\d\d[-/]\d\d(?:T[\d:.-]+Z?)?/g, "‹date›"],
  [/(?<![\d.])\d{1,2}:\d\d(?::\d\d)?(?!\d)(?:\s?[AP]M)?/gi, "‹time›"],
  [/(?<![\w.[])(?:\d+[hm] ){0,2}<?\d+(?:\.\d+)?(?:ms|[hms])\b/g, "‹elapsed›"],
  [/\bnow\b(?= {2})|\b\d+ (?:second|minute)s? ago\b|‹elapsed› ago\b/g, "‹age›"],
  [/(?<=127\.0\.0\.1:|localhost:)\d+/g, "‹port›"],
  [/\b\d[\d.,]{0,12}[kK]?(?= (?:tokens|total|input|used)\b)/g, "‹count›"],
  [/\b\d{1,4}(?:\.\d+)?(?= ?[KM]B\b)/g, "‹size›"],
];

/** Ids that the run's own hooks name, in fields such as `taskId` or `agent_id`. */
const ID_FIELD = /(?:Id|_id)":"((?=[a-z]*\d)[a-z0-9]{8,20})"/g;

/** The mask for one recording. Its variables, versions, models, process ids and task ids come from its own data. */
export function maskFor({ manifest, timeline }: Fixture): Mask {
  const names = new Map<string, string>();
  const add = (value: string | undefined, name: string) => value && names.set(value.toLowerCase(), `‹${name}›`);
  for (const event of timeline) {
    if (event.type === "model.request") add(event.model, "model");
    if (event.type === "process") add(event.version, "version");
    if (event.type === "process" && event.pid >= 1000) add(String(event.pid), "pid");
    if (event.type === "hook") for (const [, id] of JSON.stringify(event.payload).matchAll(ID_FIELD)) add(id, "id");
  }
  for (const build of [manifest.agent, manifest.backend]) add(build?.version, "version");
  for (const [name, value] of Object.entries(manifest.variables)) add(value, name);
  const values = [...names.keys()].sort((a, b) => b.length - a.length).map(literally);
  const known = new RegExp(`(?<!\\d)(?:${values.join("|")})(?!\\d)`, "gi");
  return (text) => {
    // Ids go first, since a short number may occur inside one.
    const masked = PATTERNS.reduce((rest, [pattern, name]) => rest.replace(pattern, name), text);
    return masked.replace(known, (found) => names.get(found.toLowerCase()) ?? found);
  };
}

/** A row whose padding and rules no longer depend on the length of what was masked. A small indent stays. */
export function evened(row: string): string {
  return row
    .replace(/^ {9,}/, " ".repeat(8))
    .replace(/(?<=\S) {2,}/g, "  ")
    .replace(/([─━═╌▔▁])\1{3,}/g, "$1$1$1$1");
}
