import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { CompatError } from "../../recorders/error.js";
import type { Problem } from "../../recorders/validate.js";
import { scenarioProblems } from "./problems.js";
import type { Scenario } from "./scenario.schema.js";

const MAX_BYTES = 1024 * 1024;
const PROBLEMS_SHOWN = 5;
const BYTE_ORDERS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const HINT = "docs/scenarios.md lists every key; scenarios/schema.json lets an editor check them.";

/** Reads a scenario file, or says on which lines it is wrong. */
export function loadScenario(file: string): Scenario {
  return loadYaml(file, "scenario", scenarioProblems) as Scenario;
}

/** The same for any YAML file that a person wrote. `what` names its kind. */
export function loadYaml(file: string, what: string, problemsOf: (value: unknown) => Problem[], hint = HINT): unknown {
  const invalid = (cause: string) => new CompatError("usage", `${file} is not a valid ${what}.`, { cause, hint });
  const { LineCounter, parseDocument, isNode }: typeof import("yaml") = createRequire(import.meta.url)("yaml");
  const lineCounter = new LineCounter();
  // YAML counts a lone CR as a line break, but the yaml package does not.
  const text = readText(file, what).replace(/\r(?!\n)/g, "\n");
  const document = parseDocument(text, { lineCounter, merge: true });
  if (document.errors[0]) throw invalid(document.errors[0].message.trim());
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw invalid(String(error));
  }
  const lineOf = (path: (string | number)[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  const lines = problemsOf(value).map(
    ({ path, message }) => `line ${lineOf(path)}: ${path.join(".") || `the ${what}`} ${message}`,
  );
  if (lines.length > 0) throw invalid([...new Set(lines)].slice(0, PROBLEMS_SHOWN).join("\n"));
  return value;
}

function readText(file: string, what: string): string {
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error(`It is larger than 1 MB, the limit for a ${what}.`);
    const bytes = readFileSync(file);
    return new TextDecoder(BYTE_ORDERS[bytes.toString("hex", 0, 2)] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new CompatError("usage", `Cannot read the ${what} ${file}.`, { cause });
  }
}
