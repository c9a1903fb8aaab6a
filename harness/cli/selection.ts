import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Command } from "commander";
import { chooseCorpus } from "../../recorders/fixture/corpus.js";
import { pathFromHere } from "../corpus/paths.js";
import { type Selection, selectFixtures } from "../corpus/select.js";
import { note } from "./output.js";
import type { SharedOptions } from "./program.js";
import { addTarget, optionalTarget } from "./target.js";
import { scenarioOption } from "./values.js";

export interface SelectionOptions extends SharedOptions {
  scenario?: string[];
}

/** Gives a reading command its `[PATH…] [TARGET] [--scenario IDS]`. */
export function addSelection(command: Command): Command {
  return addTarget(command, (agent) => `only this version of ${agent}; "latest" is the newest in the corpus`)
    .argument("[path...]", "fixtures, or folders of them (default: the corpus)")
    .addOption(scenarioOption());
}

/** Selects the fixtures, and says which corpus they come from. */
export async function chooseFixtures(paths: string[], options: SelectionOptions): Promise<Selection> {
  const target = optionalTarget(options);
  const selection = await selectFixtures({ paths, corpus: options.corpus, target, scenarios: options.scenario });
  if (selection.corpus) announce(selection.corpus);
  return selection;
}

/** A fixture by its path or, as reports name it, by its path in the corpus. */
export function locateFixture(path: string, options: SharedOptions): string {
  if (existsSync(path) || isAbsolute(path)) return path;
  const corpus = chooseCorpus(options.corpus);
  if (!existsSync(join(corpus.directory, path))) return path;
  announce(corpus);
  return join(corpus.directory, path);
}

export function announce({ directory, bundled }: { directory: string; bundled: boolean }): void {
  note(bundled ? "Using the bundled corpus." : `Using the corpus in ${pathFromHere(directory)}.`);
}
