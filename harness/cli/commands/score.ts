import { type Command, InvalidArgumentError, Option } from "commander";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { chooseCorpus } from "../../../recorders/fixture/corpus.js";
import { TERMINAL_IDS } from "../../../recorders/terminals/drivers.js";
import { SCORE_FORMATS } from "../../../reports/score/formats.js";
import { renderScoreSummary } from "../../../reports/score/summary.js";
import { selectFixtures } from "../../corpus/select.js";
import type { Scored } from "../../integrate/score/assemble.js";
import type { Extent } from "../../integrate/score/baseline-scope.js";
import type { LiveOptions } from "../../integrate/score/live.js";
import { scoreLive } from "../../integrate/score/live.js";
import { scoreOffline } from "../../integrate/score/offline.js";
import type { ChangesBetween } from "../../integrate/score/regressions.js";
import { score, type Terms } from "../../integrate/score/score.js";
import { changesBetween } from "../../releases/diff/compare.js";
import { type FactIndex, positionOf } from "../../releases/facts/fact.js";
import { loadFacts } from "../../releases/history/load.js";
import { defaultFolder, prepareFolder, writeDocuments } from "../../releases/report/write.js";
import { interruptible } from "../interrupt.js";
import { wholeNumberFrom } from "../options.js";
import { note, paintFor, print } from "../output.js";
import { addSelection, chooseFixtures, type SelectionOptions } from "../selection.js";
import { optionalTarget, requiredTarget } from "../target.js";

const LOOKS = ["quiet", "default", "truecolor"];
const LIVE_ONLY = ["terminal", "terminalBinary", "binary", "jobs"] as const;

interface Options
  extends SelectionOptions,
    Omit<Terms, "extent" | "overBundled" | "changesBetween" | "onNote">,
    Pick<LiveOptions, (typeof LIVE_ONLY)[number]> {
  live?: boolean;
  look?: string;
  timeout?: number;
  format?: keyof typeof SCORE_FORMATS;
  out?: string;
}

const READING_TIMEOUT_S = 10;
const LIVE_TIMEOUT_S = 30;
const LONGEST_TIMEOUT_S = 86_400;

const numberUpTo = (most: number, what: string) => (text: string) => {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be ${what} above 0 and at most ${most}.`);
};

const share = (text: string) => numberUpTo(100, "a percentage")(text.replace(/%$/, "")) / 100;

function adapterOf({ adapter, debug }: Options, timeoutS: number) {
  const onLog = debug ? (text: string) => note(text.trimEnd()) : undefined;
  return { command: adapter, timeoutMs: timeoutS * 1000, onLog };
}

async function offline(paths: string[], options: Options): Promise<Scored> {
  if (LIVE_ONLY.some((name) => options[name] !== undefined)) {
    throw new CompatError("usage", "--terminal, --terminal-binary, --binary and --jobs are for a live score.", {
      hint: "Add --live, or leave them out.",
    });
  }
  // With no release named, the user's own recordings are scored together with the bundled history.
  const withBundled = !optionalTarget(options);
  const selection = await chooseFixtures(paths, options, withBundled);
  const history = selection.corpus ? await selectFixtures({ corpus: options.corpus, withBundled: true }) : undefined;
  const adapter = adapterOf(options, options.timeout ?? READING_TIMEOUT_S);
  return scoreOffline(selection, adapter, { look: options.look, history });
}

/** Loads an agent's facts only if it has a regression. A release that is given by path may have none. */
function changesIn({ corpus }: Options): ChangesBetween {
  const indexes = new Map<string, FactIndex>();
  return async (agent, from, to) => {
    const index = indexes.get(agent) ?? (await loadFacts(agent, { corpus }));
    indexes.set(agent, index);
    return [from, to].every((version) => positionOf(index, version) !== -1) ? changesBetween(index, from, to) : [];
  };
}

function extentOf(paths: string[], options: Options): Extent {
  return options.live || paths.length > 0 || options.scenario || options.look || optionalTarget(options)
    ? "part"
    : "all";
}

async function live(paths: string[], options: Options): Promise<Scored> {
  if (paths.length > 0) {
    throw new CompatError("usage", `A live score reads no fixtures, but "${paths[0]}" was given.`, {
      hint: "Name the release with an agent's flag, and choose what runs with --scenario.",
    });
  }
  if (options.look) {
    throw new CompatError("usage", "--look chooses among recordings, and a live score reads none.", {
      hint: "Leave it out. Each scenario names its own look.",
    });
  }
  const target = requiredTarget(options);
  const adapter = adapterOf(options, options.timeout ?? LIVE_TIMEOUT_S);
  let folder = options.out;
  const out = () => {
    folder ??= defaultFolder(`score-${target.agent}-${target.version}`);
    return folder;
  };

  const scenarios = options.scenario ?? [];
  return interruptible((signal) => scoreLive({ ...options, ...target, scenarios, adapter, out, signal, onNote: note }));
}

export function define(command: Command): void {
  addSelection(command)
    .requiredOption("--adapter <command>", "a shell command that starts your tool's adapter")
    .addOption(new Option("--look <look>", "only recordings in this look; your users see default").choices(LOOKS))
    .option("--live", "score your controller on the real agent that a target names, in place of your parser")
    .addOption(new Option("--terminal <id>", "with --live: tmux, the default, or herdr").choices(TERMINAL_IDS))
    .option("--terminal-binary <path>", "with --live: the terminal's program, in place of the one on PATH")
    .option("--binary <path>", "with --live: a build of the agent that you already have")
    .option("--jobs <n>", "with --live: how many scenarios run at once", wholeNumberFrom(1))
    .option("--baseline <file>", "the misses to accept; an entry that no longer misses fails")
    .option("--update-baseline", "first add patterns for the new misses to the baseline, and drop its stale entries")
    .option("--min-coverage <percent>", "fail if your tool answers fewer of the cases of any one release", share)
    .option("--tree <dir>", "the folder to hash as your tool (default: the files that the command names)")
    .option(
      "--timeout <seconds>",
      "how long one reply may take (default: 10, or 30 live)",
      numberUpTo(LONGEST_TIMEOUT_S, "a time"),
    )
    .addOption(
      new Option("--format <format>", "print this in place of the summary").choices(Object.keys(SCORE_FORMATS)),
    )
    .option("--out <dir>", "write the report there, in every format")
    .action(async (paths: string[], options: Options) => {
      const { json, out, format = json ? "json" : undefined } = options;
      if (json && format !== "json") {
        throw new CompatError("usage", `--json and --format ${format} both want standard output.`, {
          hint: "Leave one out. --out writes every format.",
        });
      }
      if (out !== undefined) prepareFolder(out);
      const overBundled =
        !optionalTarget(options) && paths.length === 0 && chooseCorpus(options.corpus).beneath !== undefined;
      const result = await score(
        { ...options, overBundled, extent: extentOf(paths, options), changesBetween: changesIn(options), onNote: note },
        () => (options.live ? live : offline)(paths, options),
      );
      process.exitCode = result.verdict === "pass" ? 0 : EXIT_CODES.check;
      if (out !== undefined) {
        const documents = Object.values(SCORE_FORMATS).map(({ file, render }) => [file, render(result)]);
        note(`Wrote ${(await writeDocuments(out, Object.fromEntries(documents))).join(", ")}.`);
      }
      print(format ? SCORE_FORMATS[format].render(result) : renderScoreSummary(result, paintFor(process.stdout)));
    });
}
