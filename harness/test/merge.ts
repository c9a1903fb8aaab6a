// Joins the folders of several searches, such as a CI matrix's shards, into one report.
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import compare from "semver/functions/compare.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import type { TestedRange } from "../../reports/test/test.schema.js";
import { groupBy } from "../../reports/wording.js";
import type { TestReport } from "./contract.js";
import { PROGRESS_FILE, readProgress, resultsIn, writeProgress } from "./progress.js";
import type { Progress } from "./progress.schema.js";
import { gapsIn } from "./ranges.js";
import { writeReport } from "./report.js";
import { testFolder } from "./test.js";

type Part = Progress & { folder: string };

/** A folder may also be the parent of the searches' own, as a download of artifacts is. */
function partsIn(folder: string): Part[] {
  const inside = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = existsSync(join(folder, PROGRESS_FILE)) ? [PROGRESS_FILE] : inside;
  const parts = files
    .filter((path) => `/${path}`.endsWith(`/${PROGRESS_FILE}`))
    .map((path) => join(folder, dirname(path)))
    .flatMap((each) => ({ ...(readProgress(each) as Progress), folder: each }));
  if (parts.length > 0) return parts;
  throw new CompatError("usage", `${folder} holds no results of agent-compat test.`, {
    hint: "Give the folders that were the shards' --out.",
  });
}

function refuseUnlike(parts: Part[]): void {
  const [first] = parts as [Part];
  const fields = {
    treeHash: "tool's files",
    command: "command",
    modelScriptHash: "model script",
    under: "use of --up",
    platform: "platform",
    agentCompat: "version of agent-compat",
    optionsHash: "--setup, terminal or time limits",
  };
  const traits = ({ subject, optionsHash }: Part) => ({ ...subject, optionsHash });
  for (const [field, what] of Object.entries(fields) as [keyof typeof fields, string][]) {
    const other = parts.find((part) => traits(part)[field] !== traits(first)[field]);
    if (!other) continue;
    throw new CompatError("usage", `${first.folder} and ${other.folder} differ in the ${what}.`, {
      hint: "Only runs of one command on the same files can be merged.",
    });
  }
}

async function unionOf(ranges: TestedRange[]): Promise<TestedRange> {
  const [first] = ranges as [TestedRange];
  if (ranges.some(({ beside }) => !isDeepStrictEqual(beside, first.beside))) {
    throw new CompatError("usage", `The runs of ${first.title} had different releases of the other agent beside them.`);
  }
  const all = (field: "releases" | "deprecated") => [...new Set(ranges.flatMap((range) => range[field]))].sort(compare);
  const releases = all("releases");
  const widest = ranges.find((range) => range.releases.length === releases.length);
  const { leftOut, listedOffline } = widest ?? (await gapsIn(agentRecorder(first.agent), releases));
  return { ...first, releases, leftOut, listedOffline, deprecated: all("deprecated") };
}

function whatIsMissing(parts: Part[]): string[] {
  const shards = parts.flatMap(({ shard }) => shard ?? []);
  const absent = [...new Set(shards.map(({ count }) => count))].flatMap((count) =>
    Array.from({ length: count }, (_, at) => at + 1)
      .filter((index) => !shards.some((shard) => shard.count === count && shard.index === index))
      .map((index) => `Shard ${index}/${count} is missing, so its releases were not run.`),
  );
  const stopped = parts.filter(({ complete }) => !complete);
  return [
    ...absent,
    ...stopped.map(({ shard }) => `${shard ? `Shard ${shard.index}/${shard.count}` : "A search"} did not finish.`),
  ];
}

/** Runs nothing. It copies the recordings into `out`, and writes the report there. */
export async function mergeTests(folders: string[], options: { out?: string } = {}): Promise<TestReport> {
  if (!Array.isArray(folders) || folders.length === 0)
    throw new CompatError("usage", "Give a list of folders to merge.");
  const parts = folders.flatMap(partsIn);
  refuseUnlike(parts);
  const byAgent = groupBy(
    parts.flatMap((part) => part.ranges),
    ({ agent }) => agent,
  );
  const ranges = await Promise.all([...byAgent.values()].map(unionOf));
  const out = testFolder(options.out);

  const results: Progress["results"] = [];
  for (const { folder, ranges: own, results: all } of parts) {
    const copy = (path: string | null) => {
      if (!path || !existsSync(join(folder, path))) return null;
      mkdirSync(dirname(join(out, path)), { recursive: true });
      if (resolve(folder) !== resolve(out)) copyFileSync(join(folder, path), join(out, path));
      return path;
    };
    for (const result of own.flatMap((range) => resultsIn(range, all))) {
      // A run that is given twice must not count as a second run that confirms the first.
      if (results.some(({ id }) => id === result.id)) continue;
      results.push({ ...result, recording: copy(result.recording), output: copy(result.output) });
    }
  }
  const unfinished = whatIsMissing(parts);
  const { folder: _, ...first } = parts[0] as Part;
  const merged = { ...first, ranges, shard: null, complete: unfinished.length === 0, results };
  await writeProgress(out, merged);
  return writeReport(merged, unfinished, out);
}
