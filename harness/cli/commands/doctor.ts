import type { Command } from "commander";
import { EXIT_CODES } from "../../../recorders/error.js";
import { columns, oneLine } from "../../../reports/printable.js";
import { examine } from "../examine.js";
import { paintFor, print, printJson } from "../output.js";
import type { SharedOptions } from "../program.js";

const COLOURS = { ok: "green", limited: "yellow", blocked: "red" } as const;

export function define(command: Command): void {
  command
    .option("--offline", "do not ask the npm registry")
    .action(async (options: SharedOptions & { offline?: boolean }) => {
      const { canRecord, findings } = await examine(options);
      if (!canRecord) process.exitCode = EXIT_CODES.environment;
      if (options.json) return printJson({ canRecord, findings });
      const paint = paintFor(process.stdout);
      const rows = findings.flatMap(({ name, status, detail, remedy }) => [
        [status, name, oneLine(detail)],
        ...(remedy ? [["", "", oneLine(remedy)]] : []),
      ]);
      const painted = (status: string) => paint(COLOURS[status as keyof typeof COLOURS], status);
      for (const line of columns(rows)) print(line.replace(/^\w+/, painted));
      const limits = findings.some(({ status }) => status === "limited") ? ", within the limits above" : "";
      print(
        `\nThis machine can ${canRecord ? `record and replay${limits}` : "run the offline commands, but cannot run agents yet"}.`,
      );
    });
}
