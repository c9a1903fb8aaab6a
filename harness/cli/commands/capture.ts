import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { CompatError } from "../../../recorders/error.js";
import { writeFixture } from "../../../recorders/fixture/write.js";
import { isTag } from "../../../recorders/install/tag.js";
import { counted } from "../../../reports/wording.js";
import { capture } from "../../integrate/capture/capture.js";
import { describeCapture } from "../../judge/replay/captured-reading.js";
import { prepareFolder } from "../../releases/report/write.js";
import { stoppable } from "../interrupt.js";
import { repeated, wholeNumberFrom } from "../options.js";
import { note, print, printJson, warn } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, requiredTarget } from "../target.js";

interface Options extends SharedOptions {
  terminal: string;
  pane: string;
  socket?: string;
  terminalBinary?: string;
  transcript?: string[];
  redact?: string[];
  seconds?: number;
  out?: string;
}

const WARNING =
  "The fixture includes the text on the screen, and the conversation in any transcript. Redaction takes out only what it recognises, so read it before you share it.";

export function define(command: Command): void {
  addTarget(command, (agent) => `the release of ${agent} that runs in the pane`)
    .requiredOption("--pane <id>", "the pane, such as %3 or work:1.0 in tmux, or w1:p2 in Herdr")
    .addOption(new Option("--terminal <id>", "which terminal has it").choices(["tmux", "herdr"]).default("tmux"))
    .option("--socket <path>", "its server's socket (default: the one that the terminal's own CLI would use)")
    .option("--terminal-binary <path>", "tmux's program, in place of the one on PATH")
    .option("--transcript <file>", "a transcript to include and follow; may repeat", repeated)
    .option("--redact <text>", "a further text to take out, such as your company's name; may repeat", repeated)
    .option("--seconds <n>", "stop after this long; 0 takes one frame (default: until Ctrl-C)", wholeNumberFrom(0))
    .option("--out <file>", "the fixture to write (default: capture-<time>.tar.gz)")
    .action(async (options: Options) => {
      const target = requiredTarget(options);
      if (isTag(target.version)) {
        throw new CompatError("usage", "A capture needs the exact release that runs in the pane.", {
          hint: "The agent's /status shows it.",
        });
      }
      const { out = `capture-${new Date().toISOString().replace(/[-:]|\..*/g, "")}.tar.gz` } = options;
      if (existsSync(out) || !out.endsWith(".tar.gz")) {
        const problem = existsSync(out) ? "exists, and a capture cannot be made again" : "does not end in .tar.gz";
        throw new CompatError("usage", `${out} ${problem}.`, { hint: "Name another --out." });
      }
      prepareFolder(dirname(out));
      const { transcript: transcripts = [], redact = [], terminalBinary: binary, seconds } = options;
      const onStart = () => {
        warn(WARNING);
        if (seconds !== 0) note("Capturing, read-only. Ctrl-C stops it and writes the fixture.");
      };
      await stoppable(async (signal) => {
        const wanted = { ...options, ...target, transcripts, redact, binary };
        const { fixture, secrets } = await capture({ ...wanted, signal, onStart, onWarning: warn });
        await writeFixture(out, fixture);
        const removed = `Removed ${counted(secrets, "possible secret")}.`;
        if (options.json)
          printJson({ fixture: out, contentHash: fixture.manifest.contentHash, secretsRemoved: secrets });
        else
          print(`${describeCapture(fixture)}\n${removed}\nWrote ${out}. Read it with: agent-compat show --all ${out}`);
      });
    });
}
