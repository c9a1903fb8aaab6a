/** Reads a folder of labels: `breaks.json` says what broke public tools, and `verdicts.json` which findings are right. */
import { join } from "node:path";
import { Ajv, type SchemaObject } from "ajv";
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { readText } from "../../../recorders/text.js";

/** One tool, broken by one upstream change. */
export interface Break {
  /** `owner/name` on GitHub. */
  repository: string;
  broken: string;
  /** Null where we have the report but not the commit that fixed it. */
  fix: string | null;
  agent: string;
  /** The release that broke the tool. There are several if the change came in steps, or is known only that closely. */
  releases: string[];
  /** The same sentence for every break by the same upstream change. */
  change: string;
  /** The report or the commit that says so. */
  source: string;
  /** The code at fault in the broken commit, as first and last lines. */
  places: { file: string; lines: [number, number][] }[];
}

/** A judgement of a likely finding, made at the first broken commit that is listed for its repository. */
export interface Verdict {
  repository: string;
  commit: string;
  file: string;
  agent: string;
  /** The release that the finding blames. */
  release: string;
  lines: number[];
  verdict: "right" | "wrong";
  why: string;
}

export interface Labels {
  breaks: Break[];
  verdicts: Verdict[];
}

const text = { type: "string", minLength: 1 };
const line = { type: "integer", minimum: 1 };
const repository = { type: "string", pattern: "^\\w[\\w-]*/\\w[\\w.-]*$" };
const commit = { type: "string", pattern: "^[0-9a-f]{7,40}$" };
const release = { type: "string", pattern: "^\\d+\\.\\d+\\.\\d+$" };
const agent = { enum: AGENTS.map(({ id }) => id) };
const listOf = (items: SchemaObject) => ({ type: "array", items, minItems: 1 });
const record = (properties: Record<string, SchemaObject>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});

const BREAK = record({
  repository,
  broken: commit,
  fix: { ...commit, nullable: true },
  agent,
  releases: listOf(release),
  change: text,
  source: text,
  places: listOf(record({ file: text, lines: listOf({ ...listOf(line), minItems: 2, maxItems: 2 }) })),
});

const VERDICT = record({
  repository,
  commit,
  file: text,
  agent,
  release,
  lines: listOf(line),
  verdict: { enum: ["right", "wrong"] },
  why: text,
});

function readList<Item>(folder: string, name: string, items: SchemaObject): Item[] {
  const path = join(folder, `${name}.json`);
  const ajv = new Ajv();
  const isValid = ajv.compile<Record<string, Item[]>>(record({ [name]: { type: "array", items } }));
  let document: unknown;
  try {
    document = JSON.parse(readText(path));
  } catch (cause) {
    throw new CompatError("usage", `Could not read ${path}.`, { cause });
  }
  if (isValid(document)) return document[name] ?? [];
  throw new CompatError("usage", `${path} is not valid: ${ajv.errorsText(isValid.errors, { dataVar: "" })}.`);
}

export function readLabels(folder: string): Labels {
  return { breaks: readList(folder, "breaks", BREAK), verdicts: readList(folder, "verdicts", VERDICT) };
}
