import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Command } from "commander";
import { CompatError } from "../../recorders/error.js";
import { type Corpus, chooseCorpus, describePath } from "../../recorders/fixture/corpus.js";
import { isLeftOutOfPackage } from "../corpus/packaged.js";
import { pathFromHere } from "../corpus/paths.js";
import { type Selection, selectFixtures } from "../corpus/select.js";
import { scenarioOption } from "./options.js";
import { note } from "./output.js";
import type { SharedOptions } from "./program.js";
import { addTarget, optionalTarget } from "./target.js";

export interface SelectionOptions extends SharedOptions {
  scenario?: string[];
}

/** Gives a reading command its `[PATH…] [TARGET] [--scenario IDS]`. */
export function addSelection(command: Command): Command {
  return addTarget(command, (agent) => `only this version of ${agent}; "latest" is the newest in the corpus`)
    .argument("[path...]", "fixtures or folders, from here or within the corpus (default: all)")
    .addOption(scenarioOption());
}

/** Selects the fixtures, and says which corpus they come from. */
export async function chooseFixtures(
  paths: string[],
  options: SelectionOptions,
  withBundled = false,
): Promise<Selection> {
  const target = optionalTarget(options);
  const { corpus, scenario: scenarios } = options;
  const located = paths.map((path) => locateFixture(path, options));
  const selection = await selectFixtures({ paths: located, corpus, target, scenarios, withBundled });
  if (selection.corpus) announce(selection.corpus);
  return selection;
}

/** A fixture by its path or, as reports name it, by its path in the corpus. */
export function locateFixture(path: string, options: SharedOptions): string {
  if (existsSync(path) || isAbsolute(path)) return path;
  const { directory, bundled, beneath } = chooseCorpus(options.corpus);
  const layers = [{ directory, bundled }, ...(beneath ? [{ directory: beneath, bundled: true }] : [])];
  const corpus = layers.find((layer) => existsSync(join(layer.directory, path)));
  const place = describePath(path);
  if (!corpus && place && isLeftOutOfPackage(path)) {
    throw new CompatError("usage", `${path} is not here: the package leaves out the survey's larger runs.`, {
      hint: `Give --corpus the fixtures folder of a clone of agent-compat. Or record your own, whose events are numbered differently, with "agent-compat record --${place.agent} ${place.version} --scenario survey".`,
    });
  }
  if (!corpus) return path;
  announce(corpus);
  return join(corpus.directory, path);
}

export function announce({ directory, bundled, beneath }: Corpus): void {
  const rest = beneath ? ", and the bundled corpus for what it lacks" : "";
  note(bundled ? "Using the bundled corpus." : `Using the corpus in ${pathFromHere(directory)}${rest}.`);
}
