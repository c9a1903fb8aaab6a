/** What must hold once a command has ended, whatever was done to it. */
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { messageOf } from "../../../recorders/error.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import type { ProcessRow } from "../../../recorders/sandbox/process-listings.js";
import { processTable } from "../../../recorders/sandbox/processes.js";
import type { Result } from "../../../reports/result.schema.js";
import { isFailure } from "../../../reports/wording.js";
import { replayFixture } from "../../replay/replay.js";
import { type Ending, startRecording } from "./desk.js";
import { LAB } from "./enclosure.js";
import { describe, type Trial } from "./fault.js";
import { commandOf, POLL_MS } from "./roles.js";

/** After SIGKILL to the harness, others clear up once it has gone. */
const CLEARING_MS = 20_000;

export function pathsUnder(folder: string, skipped = ""): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (path === skipped) return [];
    return entry.isDirectory() ? [path, ...pathsUnder(path, skipped)] : [path];
  });
}

/** An agent may make a folder for all of a user's sessions, such as one for sockets. Only the folder may stay. */
const isSharedFolder = (path: string) => /^\/tmp\/(?!ac-)[\w-]+-\d+$/.test(path) && lstatSync(path).isDirectory();

export const pathsInTmp = () => pathsUnder("/tmp", LAB).filter((path) => !isSharedFolder(path));

export const strangers = (): ProcessRow[] => processTable().filter(({ pid }) => pid !== 1 && pid !== process.pid);

export interface Allowances {
  /** The harness could not clear up: the others get time to, and its scratch files wait for the next run. */
  killed?: boolean;
  /** What was there before, and must still be. */
  neighbours?: { pids: number[]; paths: string[] };
}

export async function checkNothingLeft({ desk, require }: Trial, { killed, neighbours }: Allowances = {}) {
  const left = () => strangers().filter(({ pid }) => !neighbours?.pids.includes(pid));
  const deadline = performance.now() + (killed ? CLEARING_MS : 0);
  while (left().length > 0 && performance.now() < deadline) await sleep(POLL_MS);
  for (const { pid } of left()) require(false, `a process outlived the run: ${commandOf(pid).join(" ").slice(0, 120)}`);

  const inTmp = pathsInTmp();
  const temporary = [desk.corpus, desk.out, join(desk.cache, "work")]
    .flatMap((folder) => (existsSync(folder) ? pathsUnder(folder) : []))
    .filter((path) => /\.(tmp|lock)$/.test(basename(path)));
  const litter = [
    ...inTmp.filter((path) => !neighbours?.paths.includes(path)),
    ...pathsUnder(desk.cwd),
    ...(neighbours ? [] : pathsUnder(desk.home)),
    ...(killed ? [] : [...temporary, ...pathsUnder(desk.tmp)]),
  ];
  const outermost = litter.filter((path) => !litter.some((other) => path.startsWith(`${other}/`)));
  require(litter.length === 0, `left behind: ${outermost.join(", ")}`);
  for (const path of neighbours?.paths ?? []) require(inTmp.includes(path), `a neighbour's ${path} was removed`);
}

const conductOf = (results: Result[]) =>
  results.map(({ verdict, behaviourHash }) => `${verdict} ${behaviourHash}`).join();

/** Each good file is as it was, or has been replaced by a whole one that shows the same. */
export async function checkCorpus({ desk, reference, require }: Trial): Promise<void> {
  for (const good of pathsUnder(reference.corpus).filter((path) => path.endsWith(".gz"))) {
    const name = relative(reference.corpus, good);
    const path = join(desk.corpus, name);
    try {
      if (readFileSync(path).equals(readFileSync(good))) continue;
      const read = async (file: string) =>
        file.endsWith(".tar.gz")
          ? conductOf(replayFixture(await readFixture(file), file))
          : gunzipSync(readFileSync(file)).toString();
      require((await read(path)) === (await read(good)), `${name} was replaced by a different recording`);
    } catch (error) {
      require(false, `${name} is lost or damaged: ${messageOf(error)}`);
    }
  }
}

export function isAsReference({ reference }: Trial, ending: Ending): boolean {
  return (
    ending.code === 0 && !ending.results.some(isFailure) && conductOf(ending.results) === conductOf(reference.results)
  );
}

/** The run was stopped and says so, as an error of the run or of the machine. It blames no profile or controller. */
export function isStopped({ code, error, results }: Ending): boolean {
  if (error) return code === 3 && error.kind === "environment" && !/unexpectedly\.$/.test(error.message);
  const blames = ({ checks }: Result) =>
    checks.some(({ verdict, subject }) => verdict === "fail" && (subject === "profile" || subject === "controller"));
  const failures = results.filter(isFailure);
  return code === 1 && failures.length > 0 && failures.every((each) => each.verdict === "error" && !blames(each));
}

export async function checkAftermath(trial: Trial, allowances?: Allowances): Promise<void> {
  await checkNothingLeft(trial, allowances);
  await checkCorpus(trial);
}

/** Records with no fault, and requires all to be as in the reference. */
export async function checkRecording(trial: Trial, which: string, allowances?: Allowances): Promise<string> {
  const ending = await startRecording(trial.desk).ended;
  trial.require(isAsReference(trial, ending), `${which} is not as the undisturbed one: ${describe(ending)}`);
  await checkAftermath(trial, allowances);
  return describe(ending);
}
