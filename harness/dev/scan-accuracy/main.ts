import { Command } from "commander";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { print } from "../../cli/output.js";
import { runMeasurement } from "../bench/live-command.js";
import { CLI } from "../bench/measure.js";
import { measureAccuracy } from "./accuracy.js";
import { readLabels } from "./labels.js";
import { type Scanner, scanCommit } from "./scans.js";
import { summary } from "./summary.js";

type Options = Omit<Scanner, "clones"> & { only?: string };

const command = new Command("pnpm scan-accuracy")
  .description("Measure how many real breaks scan finds, and how many of its likely findings are right.")
  .argument("<labels>", "a folder with breaks.json and verdicts.json")
  .argument("<clones>", "a folder with a clone of each repository, as owner/name")
  .option("--only <text>", "only the repositories whose name contains this")
  .option("--cli <file>", "the main.js of another build to measure", CLI)
  .option("--results <dir>", "keep each scan's JSON here, and reuse what is already there")
  .action((folder: string, clones: string, { only = "", ...options }: Options) => {
    const { breaks, verdicts } = readLabels(folder);
    const chosen = breaks.filter(({ repository }) => repository.includes(only));
    if (chosen.length === 0) throw new CompatError("usage", `No break in ${folder} is left to measure.`);
    const accuracy = measureAccuracy({ breaks: chosen, verdicts }, (repository, commit) =>
      scanCommit({ ...options, clones }, repository, commit),
    );
    print(summary(accuracy));
    if (accuracy.likely.some(({ verdict }) => verdict === "unlabelled")) process.exitCode = EXIT_CODES.check;
  });

await runMeasurement(command);
