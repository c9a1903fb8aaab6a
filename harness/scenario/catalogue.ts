// The scenarios that come with the package. Every report reads them all, to say what it left out, and parsing their YAML
// takes longer than a recording. So the build keeps each parsed, under its text: a file edited since is parsed afresh.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadScenario } from "./load.js";
import type { Scenario } from "./scenario.schema.js";

const FOLDER = join(import.meta.dirname, "../../../scenarios");
const PREPARED = join(import.meta.dirname, "catalogue.json");

let byId: Map<string, string> | undefined;
let byText: Map<string, Scenario> | undefined;

function yamlUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? yamlUnder(path) : path.endsWith(".yaml") ? [path] : [];
  });
}

/** The catalogue's files by id. A file is named for its scenario, so one can be found without reading the rest. */
export function catalogueFiles(): ReadonlyMap<string, string> {
  byId ??= new Map(
    yamlUnder(FOLDER)
      .sort()
      .map((file) => [basename(file, ".yaml"), file]),
  );
  return byId;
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
