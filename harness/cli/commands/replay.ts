import type { Command } from "commander";
import { renderSummary } from "../../../reports/summary.js";
import { reportFromFixtures } from "../../report/from-fixtures.js";
import { abridger, packedResults } from "../../report/kept-results.js";
import { exitCodeFor } from "../exit-code.js";
import { printLongJson } from "../long-json.js";
import { note, paintFor, print } from "../output.js";
import { addSelection, chooseFixtures, type SelectionOptions } from "../selection.js";

export function define(command: Command): void {
  addSelection(command).action(async (paths: string[], options: SelectionOptions) => {
    const whole = packedResults();
    const abridge = abridger();
    const { report, unreadable } = await reportFromFixtures(await chooseFixtures(paths, options), (result) => {
      if (options.json) whole.add(result);
      return abridge(result);
    });
    process.exitCode = exitCodeFor(report.results, unreadable);
    if (options.json) {
      for (const { reason } of unreadable) note(`error: ${reason}`);
      await printLongJson(report, "results", whole, 2);
    } else print(renderSummary(report, paintFor(process.stdout)));
  });
}
