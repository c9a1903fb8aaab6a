import { type Command, Option } from "commander";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { renderAnnotations, sarifOf } from "../../../reports/scan/ci.js";
import { checkedNothing, renderScanText, renderUsesText } from "../../../reports/scan/text.js";
import { withRepositoryPaths } from "../../corpus/repository.js";
import { TOOL } from "../../corpus/tool.js";
import { loadReleases } from "../../releases/scan/releases.js";
import { scanPaths } from "../../releases/scan/scan.js";
import { checkUses } from "../../releases/scan/uses.js";
import { repeated } from "../options.js";
import { paintFor, print, printJson, printRunnerCommands } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, targetFlags } from "../target.js";

interface Options extends SharedOptions {
  format: "text" | "sarif" | "github";
  uses?: string;
  recordings?: string;
  all?: boolean;
  unobserved?: boolean;
  for?: string[];
  exclude?: string[];
  ignore: boolean;
}

export function define(command: Command): void {
  addTarget(command, (agent) => `the releases of ${agent} (default: all, if the code names it)`, "A..B")
    .argument("[path...]", "your tool's source files or folders (default: the working directory)")
    .option("--uses <file>", "check a list of fields, flags and texts, one a line, in place of source")
    .addOption(
      new Option("--format <format>", "the form of the report").choices(["text", "sarif", "github"]).default("text"),
    )
    .option("--recordings <dir>", "add these recordings to the bundled facts (default: ./fixtures)")
    .option("--all", "show every finding and place")
    .option("--unobserved", "list what the code relies on that no recording shows")
    .option("--for <agent=pattern>", "say which agent the matching paths are for, or none; may be repeated", repeated)
    .option("--exclude <pattern>", "leave out what matches this .gitignore pattern; may be repeated", repeated)
    .option("--no-ignore", "also read tests, vendored, generated and minified files, and what git ignores")
    .action(async (paths: string[], options: Options) => {
      const { corpus, recordings, uses, format, json, all = false } = options;
      if (format !== "text" && json)
        throw new CompatError("usage", `--json cannot go with --format ${format}.`, { hint: "Leave one out." });
      if (uses !== undefined && (paths.length > 0 || format !== "text")) {
        throw new CompatError("usage", "--uses cannot go with paths or --format.", {
          hint: "Scan the source in a command of its own.",
        });
      }
      const ranges = Object.fromEntries(targetFlags(options));
      const releases = await loadReleases(ranges, { corpus, recordings });
      const paint = paintFor(process.stdout);

      if (uses !== undefined) {
        const result = checkUses(uses, releases);
        if (result.uses.some(({ status }) => status === "gone")) process.exitCode = EXIT_CODES.check;
        return json ? printJson(result) : print(renderUsesText(result, paint, all));
      }
      const scan = await scanPaths(paths.length > 0 ? paths : ["."], releases, {
        declared: options.for,
        exclude: options.exclude,
        everything: !options.ignore,
      });
      if (scan.findings.some(({ confidence }) => confidence === "likely")) process.exitCode = EXIT_CODES.check;
      if (checkedNothing(scan)) process.exitCode = EXIT_CODES.usage;
      if (json) printJson(scan);
      else if (format === "sarif") printJson(sarifOf(withRepositoryPaths(scan), TOOL));
      else if (format === "github") printRunnerCommands(renderAnnotations(withRepositoryPaths(scan)));
      else print(renderScanText(scan, paint, options));
    });
}
