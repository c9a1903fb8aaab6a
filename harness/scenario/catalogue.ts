// The scenarios that come with the package. Every report reads them all, to say what it left out, and parsing their YAML
// takes longer than a recording. So the build keeps each parsed, under its text: a file edited since is parsed afresh.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadScenario } from "./load.js";
import type { Scenario } from "./scenario.schema.js";

const FOLDER = join(import.meta.dirname, "../../../scenarios");
const PREPARED = join(import.meta.dirname, "catalogue.json");

let byText: Map<string, Scenario> | undefined;

/** The catalogue's files by id. A file is named for its scenario, so one can be found without reading the rest. */
export function catalogueFiles(): Map<string, string> {
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));
  return new Map(files.sort().map((file) => [basename(file, ".yaml"), join(FOLDER, file)]));
}

export function catalogued(file: string): Scenario {
  byText ??= new Map(existsSync(PREPARED) ? JSON.parse(readFileSync(PREPARED, "utf8")) : []);
  const text = readFileSync(file, "utf8");
  const scenario = byText.get(text) ?? loadScenario(file);
  byText.set(text, scenario);
  return scenario;
}

let whole: Scenario[] | undefined;

export function catalogue(): Scenario[] {
  whole ??= [...catalogueFiles().values()].map(catalogued);
  return whole;
}

/** For the build, which so checks every file against today's vocabulary. */
export function prepareCatalogue(): void {
  const parsed = [...catalogueFiles().values()].map((file) => [readFileSync(file, "utf8"), loadScenario(file)]);
  writeFileSync(PREPARED, JSON.stringify(parsed));
}
