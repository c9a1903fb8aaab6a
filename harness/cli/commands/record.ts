import { type Command, Option } from "commander";
import { TERMINAL_IDS } from "../../../recorders/terminals/drivers.js";
import { FORMATS } from "../../../reports/formats.js";
import { renderSummary } from "../../../reports/summary.js";
import { assembleReport } from "../../judge/assemble.js";
import type { RecordOptions } from "../../live/record.js";
import { record } from "../../live/record.js";
import { defaultFolder, portableReport, prepareFolder, writeDocuments } from "../../releases/report/write.js";
import { exitCodeFor } from "../exit-code.js";
import { interruptible } from "../interrupt.js";
import { addRunOptions, parseSize, scenarioOption } from "../options.js";
import { note, paintFor, print, printJson } from "../output.js";
import { withProgress } from "../progress.js";
import type { SelectionOptions } from "../selection.js";
import { addTarget, requiredTarget } from "../target.js";

type PassedOn = "terminal" | "terminalBinary" | "size" | "backend" | "binary" | "jobs" | "force";
type Options = SelectionOptions & Pick<RecordOptions, PassedOn> & { timeout?: number; out?: string };

export function define(command: Command): void {
  addTarget(addRunOptions(command), (agent) => `the release of ${agent} to record, or an npm tag such as "latest"`)
    .addOption(scenarioOption())
    .addOption(
      new Option("--terminal <id>", "where it runs; by default tmux if present, else pty").choices(TERMINAL_IDS),
    )
    .option("--terminal-binary <path>", "the terminal's program, in place of the one on PATH")
    .option("--size <size>", "columns by rows, such as 91x29", parseSize)
    .option("--backend <version>", "run the front end on this release's backend")
    .option("--binary <path>", "a build that you already have, in place of npm's")
    .option("--force", "replace a fixture even if its behaviour is unchanged")
    .option("--out <dir>", "where this run's report goes (default: a new folder in ./.agent-compat)")
    .action(async (options: Options) => {
      const { agent, version } = requiredTarget(options);
      const { corpus = "fixtures", scenario: scenarios = [] } = options;
      const out = options.out === undefined ? defaultFolder(`${agent}-${version}`) : prepareFolder(options.out);
      const timeoutMs = options.timeout;

      const findings = await interruptible((signal) =>
        withProgress(`Recording ${agent} ${version}`, (onProgress) =>
          record({ ...options, agent, version, scenarios, corpus, out, timeoutMs, signal, onProgress }),
        ),
      );
      const report = assembleReport({ ...findings, corpus });
      const portable = portableReport(report, out);
      const [page] = await writeDocuments(out, { ...FORMATS.markdown(portable), ...FORMATS.json(portable) });
      process.exitCode = exitCodeFor(report.results);
      const places = `Fixtures: ${report.corpus}\nReport:   ${page}, with report.json beside it`;
      if (options.json) {
        note(places);
        printJson(report);
      } else print(`${renderSummary(report, paintFor(process.stdout), { brief: true })}${places}`);
    });
}
