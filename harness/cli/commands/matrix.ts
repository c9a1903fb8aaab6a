import type { Command } from "commander";
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { FORMATS } from "../../../reports/formats.js";
import { matrixDocuments } from "../../../reports/matrix.js";
import { renderSummary } from "../../../reports/summary.js";
import { counted } from "../../../reports/wording.js";
import { assembleReport } from "../../judge/assemble.js";
import { notCovered } from "../../judge/replay/coverage.js";
import { type Cell, cellsOf, loadMatrix, type Shard, shardOf } from "../../releases/matrix/cells.js";
import type { Block } from "../../releases/matrix/config.schema.js";
import { deprecatedIn } from "../../releases/matrix/deprecated.js";
import { byRelease, runMatrix, unrecorded } from "../../releases/matrix/matrix.js";
import { mergeShards } from "../../releases/matrix/merge.js";
import { defaultFolder, portableReport, prepareFolder, writeDocuments } from "../../releases/report/write.js";
import { exitCodeFor } from "../exit-code.js";
import { interruptible } from "../interrupt.js";
import { addRunOptions, parseShard, type RunOptions, scenarioOption } from "../options.js";
import { note, paintFor, print, printJson, warn } from "../output.js";
import { withProgress } from "../progress.js";
import type { SelectionOptions } from "../selection.js";
import { addTarget, targetFlags } from "../target.js";

interface Options extends SelectionOptions, RunOptions {
  terminal?: string[];
  size?: string[];
  shard?: Shard;
  merge?: string[];
  missing?: boolean;
  force?: boolean;
  out?: string;
}

const list = (text: string, earlier: string[] = []) => [...earlier, ...text.split(",").map((each) => each.trim())];

/** A flag replaces that part of every block in the file. */
function blocksOf(file: string | undefined, options: Options): Block[] {
  const named = targetFlags(options);
  const flags = {
    ...(named.length > 0 && { versions: Object.fromEntries(named) }),
    ...(options.terminal && { terminals: options.terminal }),
    ...(options.size && { sizes: options.size }),
    ...(options.scenario && { scenarios: options.scenario }),
  };
  if (file !== undefined) return loadMatrix(file).map((block) => ({ ...block, ...flags }));
  if (flags.versions) return [{ ...flags, versions: flags.versions }];
  throw new CompatError("usage", "No release was named.", {
    hint: `Give a matrix file, or ${AGENTS.map(({ id }) => `--${id} A..B`).join(" or ")}.`,
  });
}

async function listMissing(cells: Cell[], corpus: string, json = false): Promise<void> {
  const releases = byRelease(await unrecorded(cells, corpus));
  const missing = releases.map(({ agent, version, cells: runs }) => ({ agent, version, runs: runs.length }));
  if (json) printJson({ missing });
  else if (missing.length === 0) note("The corpus lacks nothing.");
  else print(missing.map(({ agent, version, runs }) => `${agent} ${version}  ${counted(runs, "run")}`).join("\n"));
}

export function define(command: Command): void {
  addTarget(
    command,
    (agent) => `releases of ${agent}: versions, A..B, npm tags such as "latest", or "recorded"`,
    "versions",
  )
    .argument("[file]", "a matrix file")
    .addOption(scenarioOption())
    .option("--terminal <ids>", "terminals, comma-separated; id=PATH names a program", list)
    .option("--size <sizes>", "sizes, comma-separated", list)
    .option("--shard <i/n>", "do only this part of the work", parseShard)
    .option("--merge <dirs...>", "record nothing: take these shards' fixtures into the corpus, and report on the whole")
    .option("--missing", "record nothing: list the releases for which the corpus lacks a run")
    .option("--force", "record again what the corpus already has")
    .option("--out <dir>", "where the report goes (default: a new folder in ./.agent-compat)");
  addRunOptions(command).action(async (file: string | undefined, options: Options) => {
    const { corpus = "fixtures", shard, merge } = options;
    const all = await cellsOf(blocksOf(file, options), warn);
    if (all.length === 0) throw new CompatError("usage", "No selected scenario applies to these releases.");
    const cells = shard ? shardOf(all, shard) : all;
    if (options.missing) return listMissing(cells, corpus, options.json);

    const out = options.out === undefined ? defaultFolder("matrix") : prepareFolder(options.out);
    if (merge) await mergeShards(merge, corpus, warn);
    const { results, gaps, recorded, reused } = await interruptible((signal) =>
      withProgress("Recording the matrix", (onProgress) =>
        runMatrix(cells, {
          ...options,
          timeoutMs: options.timeout,
          corpus,
          out,
          signal,
          onProgress,
          recording: !merge,
        }),
      ),
    );
    const lacking = gaps.map(
      (gap) => `${gap.agent} ${gap.version}: no fixture of ${gap.runs.join(", ")}. ${gap.reason}`,
    );
    const report = assembleReport({ results, notCovered: [...lacking, ...notCovered(results)], corpus });
    const portable = portableReport(report, out);
    const documents = { ...FORMATS.markdown(portable), ...FORMATS.json(portable) };
    const deprecated = deprecatedIn(corpus).filter(({ agent, version }) =>
      cells.some((cell) => cell.agent === agent && cell.version === version),
    );
    await writeDocuments(out, { ...documents, ...matrixDocuments(results, report.notCovered, deprecated) });
    for (const { title, version, message } of deprecated) warn(`${title} ${version} is deprecated on npm: ${message}`);
    process.exitCode = exitCodeFor(results) || (gaps[0] ? EXIT_CODES[gaps[0].kind] : 0);
    for (const line of lacking) note(`error: ${line}`);
    note(`${counted(recorded, "run")} recorded, and ${reused} already in the corpus. Reports: ${out}`);
    if (options.json) printJson(report);
    else print(renderSummary(report, paintFor(process.stdout)));
  });
}
