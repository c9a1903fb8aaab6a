import { basename, dirname, extname } from "node:path";
import { type Command, Option } from "commander";
import { CompatError } from "../../../recorders/error.js";
import { type Documents, FORMATS, type Format } from "../../../reports/formats.js";
import { reportFromFixtures } from "../../report/from-fixtures.js";
import { portableReport } from "../../report/portable.js";
import { writeDocuments } from "../../report/write.js";
import { exitCodeFor } from "../exit-code.js";
import { note, print, printJson } from "../output.js";
import { addSelection, chooseFixtures, type SelectionOptions } from "../selection.js";

export function define(command: Command): void {
  addSelection(command)
    .addOption(
      new Option("--format <format>", "the form of the report; markdown by default").choices(Object.keys(FORMATS)),
    )
    .option("--out <path>", "a folder to write to, or a file with the format's extension (default: standard output)")
    .action(async (paths: string[], options: SelectionOptions & { format?: Format; out?: string }) => {
      const { json, out, format = json ? "json" : "markdown" } = options;
      if (json && format !== "json" && out === undefined) {
        throw new CompatError("usage", `--json and --format ${format} both want standard output.`, {
          hint: "Leave one out, or add --out.",
        });
      }
      const { report, unreadable } = await reportFromFixtures(await chooseFixtures(paths, options));
      const portable = portableReport(report, out);
      const documents: Documents = FORMATS[format](portable);
      process.exitCode = exitCodeFor(report.results, unreadable);
      for (const { reason } of unreadable) note(`error: ${reason}`);
      if (out === undefined) return print(Object.values(documents).join("\n"));
      note(`Wrote ${(await writeTo(out, documents)).join(", ")}.`);
      if (json) printJson(portable);
    });
}

function writeTo(out: string, documents: Documents): Promise<string[]> {
  const [only, ...others] = Object.entries(documents);
  const namesFile = only && others.length === 0 && extname(out) === extname(only[0]);
  return namesFile ? writeDocuments(dirname(out), { [basename(out)]: only[1] }) : writeDocuments(out, documents);
}
