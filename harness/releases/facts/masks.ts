// What differs between two recordings of one release is replaced by a name in angle quotes.
import { at, listOf } from "../../../profiles/json.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { literally } from "../../../recorders/fixture/strings.js";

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
  // The run's own folder has another name, and another length, on each machine. A row may cut a path short anywhere.
  const top = /^\/[^/]+\//.exec(manifest.variables.workspace ?? "")?.[0];
  const paths = new RegExp(top ? `(?<![\\w.~])${literally(top)}[^\\s"'\`)│]*` : "(?!)", "g");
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
    const masked = PATTERNS.reduce(
      (rest, [pattern, name]) => rest.replace(pattern, name),
      text.replace(paths, "‹path›"),
    );
    return masked.replace(known, (found) => names.get(found.toLowerCase()) ?? found);
  };
}

/** What the scripted model says by itself, and the name of its provider. */
const SCRIPTED =
  /\b[Ss]cripted(?: (?:title|session|summary|command|reply|model))?\b|The scenario asks for approval|\b(?:Choice|Question) \d\b(?!\/)/g;
/** Long outputs are made by repeating a few words, which the agent then cuts anywhere. */
const FILLER = /[\w.-]*([a-z][a-z .-]{8,30})\1[\w .…-]*/g;
const WORD = /‹\w+›|[\p{L}\p{N}]+/gu;
/** This many of our words in a row are ours, wherever they stand. */
const SURELY_OURS = 4;

/** Keys whose values are names of the agent's, or of the runner's. */
const NOT_TEXT = /^(?:only|hold|tool|key|wheel)$/;

/**
 * The lines that the scenario typed, scripted or ran, and what its commands printed. A slash command is the agent's, and
 * so is a lone word after it, as in `/goal clear`.
 */
function ownLines({ manifest, timeline }: Fixture): string[] {
  const texts: string[] = [];
  const gather = (value: unknown): void => {
    if (typeof value === "string")
      texts.push(value.replace(/\$\{(\w+)\}/g, (all, name) => manifest.variables[name] ?? all));
    for (const [key, inner] of typeof value === "object" ? Object.entries(value ?? {}) : []) {
      if (!NOT_TEXT.test(key)) gather(inner);
    }
  };
  const { model, files, steps, launch = [] } = manifest.scenario as Record<string, unknown>;
  gather([model, files, listOf(steps).map((step) => [at(step, "shell"), at(step, "action")])]);
  // A command in the settings, such as a status line's, prints on the agent's screen.
  gather(JSON.stringify(launch).match(/(?<=\becho )\w[\w ]*/g));
  const commands = new Set<string | undefined>();
  for (const event of timeline) {
    if (event.type === "input") gather(event.input);
    if (event.type === "model.step" && event.action !== "hold") texts.push(event.text ?? "");
    if (event.type === "model.step" && (event.action === "run" || event.action === "mcp")) commands.add(event.callId);
    if (event.type !== "model.request") continue;
    for (const { callId, output } of event.results) if (commands.delete(callId)) texts.push(output.slice(0, 2000));
  }
  return [...new Set(texts.flatMap((text) => text.replace(/^\/[\w-]+(?: [a-z]+$)?/, "").split("\n")))];
}

/** Replaces the scenario's own words in an already masked row, where the row holds a line of ours or a wrapped part. */
export function ownWordsMask(fixture: Fixture, mask: Mask): Mask {
  const places = new Map<string, { line: string[]; at: number }[]>();
  for (const text of ownLines(fixture)) {
    const line = mask(text).match(WORD) ?? [];
    for (const [at, word] of line.entries()) {
      if (!places.has(word)) places.set(word, []);
      // A long text that repeats itself needs no more.
      if ((places.get(word)?.length ?? 0) < 50) places.get(word)?.push({ line, at });
    }
  }
  return (row) => {
    const words = [...row.matchAll(WORD)];
    const lengthFrom = (start: number) => {
      const lengths = (places.get(words[start]?.[0] ?? "") ?? []).map(({ line, at }) => {
        let length = 0;
        while (at + length < line.length && line[at + length] === words[start + length]?.[0]) length++;
        const [opensRow, endsRow] = [start === 0, start + length === words.length];
        const [opensLine, endsLine] = [at === 0, at + length === line.length];
        const fits = (opensLine && endsLine) || (opensRow && endsRow);
        const wraps = length > 1 && ((opensLine && endsRow) || (opensRow && endsLine));
        // A lone number or letter may as well be the agent's.
        const isWord = length > 1 || /^\p{L}./u.test(line[at] ?? "");
        return isWord && (fits || wraps || length >= SURELY_OURS) ? length : 0;
      });
      return Math.max(0, ...lengths);
    };
    let [masked, copied] = ["", 0];
    for (let start = 0; start < words.length; start++) {
      const length = lengthFrom(start);
      const [first, last] = [words[start], words[start + length - 1]];
      if (length === 0 || !first || !last) continue;
      masked += `${row.slice(copied, first.index)}‹text›`;
      copied = last.index + last[0].length;
      start += length - 1;
    }
    return (masked + row.slice(copied))
      .replace(SCRIPTED, "‹text›")
      .replace(FILLER, "‹text›")
      .replace(/‹text›(?:\s?‹text›|[.?!,](?!\S))*/g, "‹text›");
  };
}

/** A row whose padding and rules no longer depend on the length of what was masked. A small indent stays. */
export function evened(row: string): string {
  return row
    .replaceAll("\u00a0", " ")
    .replace(/^ {9,}/, " ".repeat(8))
    .replace(/(?<=\S) {2,}/g, "  ")
    .replace(/([─━═╌▔▁])\1{3,}/g, "$1$1$1$1");
}
