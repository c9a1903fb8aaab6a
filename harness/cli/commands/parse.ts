import { Argument, type Command } from "commander";
import { PROFILES } from "../../../profiles/agents.js";
import type { Profile } from "../../../profiles/profile.js";
import { CompatError } from "../../../recorders/error.js";
import { INPUT_KINDS, type InputKind, parserFor } from "../../parse/parse.js";
import { openSource } from "../../parse/source.js";
import { describeFailure, reportFailure } from "../failure.js";
import { printLongJson } from "../long-json.js";
import { print, warn } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, requiredTarget } from "../target.js";

export function define(command: Command): void {
  addTarget(command, (agent) => `the version of ${agent} that made the files; "latest" is the newest in the corpus`)
    .addArgument(new Argument("<kind>", "what the files hold").choices(INPUT_KINDS))
    .argument("<file...>", 'each gives one line of JSON; "-" is standard input')
    .option("--title <text>", "the terminal's title when the screen was captured")
    .action(async (kind: InputKind, files: string[], options: SharedOptions & { title?: string }) => {
      const profile = await boundProfile(options);
      const parse = parserFor(kind, profile, options.title);
      if (profile.match === "nearest") {
        warn(`${profile.agent} ${profile.version} lies outside the recorded versions; reading it as ${profile.id}.`);
      }
      for (const file of files) {
        try {
          const { reading, skipped, warning } = await parse(openSource(file));
          if (warning) warn(warning);
          const binding = { id: profile.id, match: profile.match };
          const line = { file, profile: binding, ...reading, skippedLines: skipped?.count || undefined };
          if ("turns" in reading) await printLongJson(line, "turns", reading.turns);
          else print(JSON.stringify(line));
        } catch (error) {
          reportFailure(error, { debug: options.debug });
          if (options.json) print(JSON.stringify({ file, error: describeFailure(error) }));
        }
      }
    });
}

async function boundProfile(options: SharedOptions): Promise<Profile> {
  const { agent, version } = requiredTarget(options);
  const bind = PROFILES[agent];
  if (!bind) throw new CompatError("usage", `There is no profile for ${agent}.`);
  if (version !== "latest") return bind(version);
  const { chooseFixtures } = await import("../selection.js");
  return bind((await chooseFixtures([], options)).version ?? version);
}
