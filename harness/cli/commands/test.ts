import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Command, Option } from "commander";
import { TERMINAL_IDS } from "../../../recorders/terminals/drivers.js";
import type { Size } from "../../../recorders/terminals/terminal.js";
import { renderTest } from "../../../reports/test/text.js";
import type { TestOptions } from "../../test/contract.js";
import { exitCodeOf } from "../../test/exit-code.js";
import { mergeTests } from "../../test/merge.js";
import { testFolder, testReleases } from "../../test/test.js";
import { interruptible } from "../interrupt.js";
import { milliseconds, parseShard, parseSize } from "../options.js";
import { note, paintFor, print, printJson } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, targetFlags } from "../target.js";

type Passed = "modelScript" | "setup" | "up" | "junit" | "every" | "force" | "shard" | "out" | "terminal" | "ready";

interface Options extends SharedOptions, Pick<TestOptions, Passed> {
  merge?: string[];
  size?: Size;
  timeout?: number;
  waitTimeout?: number;
}

const LAST_LINES = 5;

const lastLines = (file: string) =>
  stripVTControlCharacters(readFileSync(file, "utf8"))
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "")
    .slice(-LAST_LINES);

function search(command: string[], options: Options) {
  const { modelScript, setup, up, junit, every, force, shard, out, terminal, ready, size } = options;
  const passed = { command, modelScript, setup, up, junit, every, force, shard, out, terminal, ready };
  return interruptible((signal) =>
    testReleases({
      ...passed,
      releases: Object.fromEntries(targetFlags(options)),
      size: size && `${size.cols}x${size.rows}`,
      timeLimitMs: options.timeout,
      timeoutMs: options.waitTimeout,
      signal,
      onProgress: note,
    }).finally(() => signal.aborted && note("The finished runs are kept. The same command goes on from there.")),
  );
}

export function define(command: Command): void {
  addTarget(command, (agent) => `releases of ${agent}: A..B, a version or a tag, or a list of these`, "range")
    .usage("[options] -- command...")
    .argument("[command...]", "what to run on each release; exit code 0 is a pass")
    .option("--model-script <file>", "YAML or JSON: the model's steps, and your hooks, files and overlays")
    .option("--setup <command>", "a shell command, run in the workspace before each agent starts")
    .option("--junit <file>", "the JUnit XML file that the command writes; each test then gets its own row")
    .option("--every", "run each release, and not only those that bisection needs")
    .option("--timeout <seconds>", "how long one run may take before it fails (default: 600)", milliseconds)
    .option("--out <dir>", "where the note, the badges and the recordings go (default: .agent-compat/test)")
    .option("--force", "run again what an earlier search in that folder has run")
    .option("--shard <i/n>", "run only this part of the releases", parseShard)
    .addOption(
      new Option("--merge <dirs...>", "run nothing: report on these shards' folders together").conflicts("shard"),
    )
    .option("--up", "start the agent in a terminal first, for a tool that attaches to one")
    .addOption(new Option("--terminal <id>", "with --up: by default tmux if present, else pty").choices(TERMINAL_IDS))
    .option("--size <size>", "with --up: columns by rows, such as 91x29", parseSize)
    .option("--no-ready", "with --up: do not wait for the agent to take input")
    .option("--wait-timeout <seconds>", 'how long that wait, or a "control wait", may take (default: 30)', milliseconds)
    .action(async (argv: string[], options: Options) => {
      const report = await (options.merge ? mergeTests(options.merge, options) : search(argv, options));
      process.exitCode = exitCodeOf(report, options.shard !== undefined);
      if (options.json) return printJson(report);
      print(renderTest(report, lastLines, paintFor(process.stdout)));
      print(`\nThe note to publish: ${join(testFolder(options.out), "compatibility.md")}`);
    });
}
