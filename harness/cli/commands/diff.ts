import { type Command, Option } from "commander";
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { chooseCorpus } from "../../../recorders/fixture/corpus.js";
import { AREAS, type Area, CHANGE_GRADES, type ChangeGrade } from "../../../reports/diff/change.js";
import { diffDocument } from "../../../reports/diff/json.js";
import { renderDiffMarkdown } from "../../../reports/diff/markdown.js";
import { renderDiffText } from "../../../reports/diff/text.js";
import { BRIEF, WHOLE } from "../../../reports/diff/wording.js";
import { diffReleases } from "../../releases/diff/diff.js";
import { exitCodeFor } from "../exit-code.js";
import { areaOption, scenarioOption } from "../options.js";
import { note, paintFor, print, printJson } from "../output.js";
import { announce, type SelectionOptions } from "../selection.js";
import { addTarget, targetFlag } from "../target.js";

interface Options extends SelectionOptions {
  against?: string;
  format: "text" | "markdown";
  area?: Area[];
  all?: boolean;
  failOn?: ChangeGrade;
}

export function define(command: Command): void {
  addTarget(command, (agent) => `two recorded versions of ${agent}; B alone is compared with the one before it`, "A..B")
    .addOption(scenarioOption())
    .option("--against <dir>", "take B from this other corpus, as for two recordings of one version")
    .addOption(new Option("--format <format>", "the form of the diff").choices(["text", "markdown"]).default("text"))
    .addOption(areaOption(Object.keys(AREAS), "only the changes in these areas"))
    .option("--all", "show every item and row of each change")
    .addOption(
      new Option("--fail-on <grade>", "exit 1 on a change of this grade or a more serious one").choices(CHANGE_GRADES),
    )
    .action(async (options: Options) => {
      const { corpus, against, scenario: scenarios, failOn } = options;
      const flag = targetFlag(options);
      if (!flag) {
        throw new CompatError("usage", "No agent was named.", {
          hint: `Add ${AGENTS.map(({ id }) => `--${id} A..B`).join(" or ")}.`,
        });
      }
      announce(chooseCorpus(corpus));
      const { diff, unreadable } = await diffReleases({
        agent: flag.agent,
        range: flag.value,
        corpus,
        against,
        scenarios,
        areas: options.area,
      });
      const failing = CHANGE_GRADES.slice(0, failOn ? CHANGE_GRADES.indexOf(failOn) + 1 : 0);
      const failed = diff.changes.some(({ grade }) => failing.includes(grade));
      process.exitCode = failed ? EXIT_CODES.check : exitCodeFor([], unreadable);
      for (const { reason } of unreadable) note(`error: ${reason}`);
      const limits = options.all ? WHOLE : BRIEF;
      if (options.json) printJson(diffDocument(diff));
      else if (options.format === "markdown") print(renderDiffMarkdown(diff, limits));
      else print(renderDiffText(diff, paintFor(process.stdout), limits));
    });
}
