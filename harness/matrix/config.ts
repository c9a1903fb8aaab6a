import { dirname, resolve } from "node:path";
import { problemsIn } from "../../recorders/validate.js";
import { loadYaml } from "../scenario/load.js";
import { listOf } from "../scenario/query.js";
import { isScenarioFile } from "../scenario/select.js";
import type { Block } from "./config.schema.js";

/** The blocks of a matrix file. Its scenario files are named from the file's own folder. */
export function loadMatrix(file: string): Block[] {
  const hint = "docs/ci.md has an example, and docs/schemas/matrix.json is its schema.";
  const blocks = loadYaml(file, "matrix", (value) => problemsIn("matrix", value), hint) as Block | Block[];
  const located = (pattern: string) => (isScenarioFile(pattern) ? resolve(dirname(file), pattern) : pattern);
  return listOf(blocks).map((block) => ({
    ...block,
    ...(block.scenarios && { scenarios: block.scenarios.map(located) }),
  }));
}
