// Runs the user's command once on one release, and keeps the evidence.
import { join } from "node:path";
import { CompatError, messageOf } from "../../recorders/error.js";
import { writeAtomically } from "../../recorders/fixture/atomic.js";
import { writeFixture } from "../../recorders/fixture/write.js";
import type { TestedRange } from "../../reports/test/test.schema.js";
import { type CommandRun, NotReady } from "../integrate/up/command-run.js";
import { exec } from "../integrate/up/exec.js";
import { up } from "../integrate/up/up.js";
import type { TestOptions } from "./contract.js";
import { expectJunit } from "./junit-results.js";
import type { CommandResult } from "./progress.schema.js";

const DEFAULT_TIME_LIMIT_MS = 600_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const OUTPUT_KEPT_BYTES = 256 * 1024;

/** Keeps the end of what it is given, however much that is. */
function createTail() {
  const chunks: Buffer[] = [];
  let [held, dropped] = [0, 0];
  return {
    push(bytes: Buffer): void {
      chunks.push(bytes);
      held += bytes.length;
      for (let first = chunks[0]; first && held - first.length >= OUTPUT_KEPT_BYTES; first = chunks[0]) {
        chunks.shift();
        held -= first.length;
        dropped += first.length;
      }
    },
    content: () => Buffer.concat([Buffer.from(dropped > 0 ? `(${dropped} earlier bytes left out)\n` : ""), ...chunks]),
  };
}

export const sentenceOf = (error: unknown): string =>
  [error, error instanceof CompatError && error.cause].flatMap((each) => (each ? messageOf(each) : [])).join(" ");

type Judged = Pick<CommandResult, "verdict"> & { reasons: string[] };

function judge(run: CommandRun, { agent, title }: TestedRange, options: TestOptions, limitMs: number): Judged {
  const ending = run.timedOut ? `It was stopped after ${limitMs / 1000} s.` : `It exited with code ${run.code}.`;
  if (!run.reached.includes(agent)) {
    const how = options.up
      ? `never used ${title}'s pane`
      : `never started ${title}, by the name \`${agent}\` or as $${agent.toUpperCase()}_BIN`;
    return { verdict: "error", reasons: [`The command ${how}.`, ending] };
  }
  if (run.code === 0 && !run.timedOut) return { verdict: "pass", reasons: run.warnings };
  return { verdict: "fail", reasons: [ending, ...run.warnings] };
}

interface ReleaseToRun {
  range: TestedRange;
  version: string;
  id: string;
  /** The earlier runs on this release. */
  earlier: CommandResult[];
  out: string;
}

/**
 * A passing run is kept only when it is a repeat, as the good side of a boundary is. A failure that has its recording
 * is repeated with nothing between the tool and the agent, so one that recording caused can never be confirmed.
 */
export async function runRelease(
  { range, version, id, earlier, out }: ReleaseToRun,
  options: TestOptions,
): Promise<CommandResult> {
  const { agent, beside } = range;
  const { signal = new AbortController().signal } = options;
  const timeLimitMs = Math.min(options.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS, LONGEST_TIMER_MS);
  const isBare = earlier.some(({ verdict, recording }) => verdict === "fail" && recording);
  const follows = !isBare ? "everything" : earlier.some(({ readScreen }) => readScreen) ? "screens" : "nothing";
  const tail = createTail();
  const readJunit = options.junit === undefined ? undefined : expectJunit(options.junit);
  const began = performance.now();
  // The agent that varies comes first, so that AGENT_COMPAT_AGENT and the other shared variables are about it.
  const targets = [[agent, version], ...Object.entries(beside)].map(([name = "", each = ""]) => ({
    agent: name,
    version: each,
  }));
  const { command, modelScript, setup, timeoutMs, terminal, size, ready } = options;
  const hosted = { command, modelScript, setup, timeoutMs, terminal, size, ready, targets, timeLimitMs, signal };
  const run = await (options.up ? up : exec)({ ...hosted, follows, onOutput: tail.push, announce() {} }).catch(
    (error: unknown) => (error instanceof CompatError && !signal.aborted ? error : Promise.reject(error)),
  );
  signal.throwIfAborted();
  const seconds = Math.round((performance.now() - began) / 100) / 10;

  const isError = run instanceof CompatError;
  // The rest of a failed wait's message is the screen, which the recording has.
  const failure =
    run instanceof NotReady ? `The agent did not get ready. ${run.message.split("\n")[0]}` : sentenceOf(run);
  const { verdict, reasons }: Judged = isError
    ? { verdict: "error", reasons: [failure] }
    : judge(run, range, options, timeLimitMs);
  const { tests, problem } = (verdict !== "error" && readJunit?.()) || { tests: [] };

  const name = `${agent}-${version}-${id}`;
  const isWanted = verdict !== "pass" || earlier.length > 0 || tests.some((test) => test.verdict === "fail");
  const fixture = isWanted && !isBare && "recording" in run && run.recording?.(agent);
  const recording = fixture ? `recordings/${name}.tar.gz` : null;
  const output = `output/${name}.txt`;
  await Promise.all([
    fixture && recording && writeFixture(join(out, recording), fixture),
    writeAtomically(join(out, output), tail.content()),
  ]);
  const reason = [...reasons, ...(problem ? [problem] : [])].join(" ") || null;
  const { requests, readScreen } = isError ? { requests: 0, readScreen: false } : run;
  const sha256 = isError ? null : (run.builds[0]?.sha256 ?? null);
  return {
    id,
    agent,
    version,
    beside,
    verdict,
    reason,
    seconds,
    requests,
    readScreen,
    tests,
    recording,
    output,
    sha256,
  };
}
