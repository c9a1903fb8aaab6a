import { type Command, Option } from "commander";
import { CompatError } from "../../../recorders/error.js";
import { AREAS, type Area } from "../../../reports/diff/change.js";
import { renderWhen } from "../../../reports/when/text.js";
import { indexedAgents, loadFacts } from "../../releases/history/load.js";
import { when } from "../../releases/when/when.js";
import { areaOption } from "../options.js";
import { paintFor, print, printJson, warn } from "../output.js";
import type { SharedOptions } from "../program.js";

/** No terminal is wider. */
const LONGEST_TEXT = 1000;

interface Options extends SharedOptions {
  agent?: string;
  area?: Area[];
  all?: boolean;
}

export function define(command: Command): void {
  const agents = indexedAgents();
  command
    .argument(
      "<text...>",
      "part of a row or title; the name of a kind, field, value, method, flag or tool; or a version",
    )
    .addOption(new Option("--agent <agent>", "only this agent").choices(agents))
    .addOption(areaOption(Object.keys(AREAS), "only these areas"))
    .option("--all", "show every match")
    // The text may itself be a flag, such as `exec --full-auto`.
    .allowUnknownOption()
    .action(async (words: string[], { agent, area, all, corpus, json }: Options) => {
      const text = words.join(" ").trim();
      if (text === "" || text.length > LONGEST_TEXT) {
        throw new CompatError(
          "usage",
          text === "" ? "The text is empty." : `The text is over ${LONGEST_TEXT} characters long.`,
          {
            hint: "Give part of one row, or one name, such as: agent-compat when user_message",
          },
        );
      }
      const misplaced = agents.find((id) => words.some((word) => word.split("=")[0] === `--${id}`));
      if (misplaced) {
        throw new CompatError("usage", `when takes no --${misplaced}, since it searches every recorded release.`, {
          hint: `Write --agent ${misplaced} to search that agent alone.`,
        });
      }
      const indexes = [];
      for (const id of agent ? [agent] : agents) {
        const index = await loadFacts(id, { corpus, onUnreadable: ({ reason }) => warn(reason) });
        if (index.releases.length > 0) indexes.push(index);
      }
      if (indexes.length === 0) {
        throw new CompatError("usage", `There is no fixture${agent ? ` of ${agent}` : ""} in ${corpus}.`, {
          hint: 'Give --corpus a folder that "agent-compat record" wrote, or leave it out.',
        });
      }
      const answer = when(indexes, text, area, corpus);
      const searched = indexes.map((index) => ({ ...index, versions: index.releases.map(({ version }) => version) }));
      if (json) printJson(answer);
      else print(renderWhen(answer, searched, paintFor(process.stdout), all));
    });
}
