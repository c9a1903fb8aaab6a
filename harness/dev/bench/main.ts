// `pnpm bench [NAME…] [--json]`. It exits with 1 if a target is missed.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { reportFailure } from "../../cli/failure.js";
import { handleSignals } from "../../cli/interrupt.js";
import { note, print, printJson } from "../../cli/output.js";
import { type Measure, type Row, ratioOf, renderRows } from "./row.js";

const BENCHMARKS: Record<string, () => Promise<{ measure: Measure }>> = {
  record: () => import("./record.js"),
  catalogue: () => import("./catalogue.js"),
  frame: () => import("./frame.js"),
  transcript: () => import("./transcript.js"),
  replay: () => import("./replay.js"),
  "start-up": () => import("./start-up.js"),
  when: () => import("./when.js"),
  history: () => import("./history.js"),
  test: () => import("./test.js"),
  site: () => import("./site.js"),
  exec: () => import("./exec.js"),
  scan: () => import("./scan.js"),
  limits: () => import("./limits.js"),
};

async function bench(names: readonly string[], json: boolean): Promise<void> {
  const known = Object.keys(BENCHMARKS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new CompatError("usage", `There is no benchmark "${unknown}".`, {
      hint: `Run "pnpm bench [NAME…] [--json]" with any of: ${known.join(", ")}.`,
    });
  }
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  const machine = `Node ${process.version}, ${process.platform}-${process.arch}, ${processor}, load ${loadavg()[0]?.toFixed(1)}`;
  const scratch = mkdtempSync(join(tmpdir(), "bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

  const rows: (Row & { benchmark: string })[] = [];
  for (const [benchmark, load] of Object.entries(BENCHMARKS)) {
    if (names.length > 0 && !names.includes(benchmark)) continue;
    note(`Measuring ${benchmark}…`);
    const folder = mkdtempSync(join(scratch, "/"));
    for (const row of await (await load()).measure(folder)) rows.push({ benchmark, ...row });
    rmSync(folder, { recursive: true });
  }
  if (rows.some(({ met }) => !met)) process.exitCode = EXIT_CODES.check;
  if (json) printJson({ machine, rows: rows.map((row) => ({ ...row, ratio: ratioOf(row) })) });
  else print(`${renderRows(rows)}\n\n${machine}.`);
}

const args = process.argv.slice(2);
const json = args.includes("--json");
const names = args.filter((arg) => arg !== "--json");
handleSignals();
await bench(names, json).catch((error) => reportFailure(error, { json }));
