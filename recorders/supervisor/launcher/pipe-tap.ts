/**
 * Records the pipes of an agent that a launcher starts. A `tee` stands in each pipe and copies it to a file, so the
 * agent keeps its pid, and every byte and each end of input passes as it came. A file is read, and never stood in for.
 */
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { parseOrKeep } from "../../../profiles/json.js";
import { shellQuoted } from "../../fixture/strings.js";
import type { HeadlessClient } from "../../headless-client.js";
import { pollUntil } from "../../poll.js";
import { SYSTEM_PATH } from "../../sandbox/environment.js";
import { startTimeOf, unlessGone } from "../../sandbox/processes.js";
import { tailLines } from "../../taps/tail.js";
import type { Emit, EventOf } from "../../timeline/events.schema.js";
import type { LaunchRequest } from "./ask.js";
import { type Tap, whileRunning } from "./tap.js";

type PipeName = EventOf<"child.line">["pipe"];

const EXIT_POLL_MS = 50;
/** After the agent has ended, `tee` may still be copying its last bytes. A child of the agent may keep it open for longer. */
const DRAIN_MS = 1000;

/** Each gives the redirections of `tee`, and those of the agent, around a FIFO. */
const WIRING: Record<PipeName, (fifo: string) => [tee: string, agent: string]> = {
  stdin: (fifo) => [`<&9 >${fifo}`, `<${fifo}`],
  stdout: (fifo) => [`<${fifo}`, `>${fifo}`],
  stderr: (fifo) => [`<${fifo} >&2`, `2>${fifo}`],
};

interface PipeTapOptions {
  child: string;
  client: HeadlessClient;
  /** Where the copies go. */
  folder: string;
  emit: Emit;
}

export function tapPipes(request: LaunchRequest, { child, client, folder: parent, emit }: PipeTapOptions): Tap {
  const { pid, args, stdout, stderr } = request;
  const folder = join(parent, "pipes", child);
  mkdirSync(folder, { recursive: true });
  emit({ type: "child.start", child, args, protocol: client.protocolOf(args) });

  const piped: PipeName[] = [
    // `tee` reads ahead, so it would take input that an agent which reads none leaves to the next program.
    ...(client.readsMessages(args) ? (["stdin"] as const) : []),
    ...(stdout === "pipe" ? (["stdout"] as const) : []),
    ...(stderr === "pipe" ? (["stderr"] as const) : []),
  ];
  const copies = piped.map((pipe) => ({ pipe, path: join(folder, pipe) }));
  // Only Linux lets one process open another's files.
  const files = (["stdout", "stderr"] as const).flatMap((pipe, index) => {
    const fd = request[pipe] === "empty file" ? unlessGone(() => openSync(`/proc/${pid}/fd/${index + 1}`, "r")) : null;
    return fd === null ? [] : { pipe, fd, path: `/proc/self/fd/${fd}` };
  });

  const follow = (sources: { pipe: PipeName; path: string }[]) => {
    const pipes = new Map(sources.map(({ pipe, path }) => [path, pipe]));
    return tailLines(
      () => [...pipes.keys()],
      (path, line) => emit({ type: "child.line", child, pipe: pipes.get(path) ?? "stdout", record: parseOrKeep(line) }),
    );
  };
  const [copiesTail, filesTail] = [follow(copies), follow(files)];
  const startTime = startTimeOf(pid);
  let finished: Promise<void> | undefined;
  async function finish(): Promise<void> {
    filesTail.close();
    for (const { fd } of files) closeSync(fd);
    const outputs = copies.filter(({ pipe }) => pipe !== "stdin");
    await pollUntil(() => outputs.every(({ path }) => existsSync(`${path}.done`)), DRAIN_MS);
    // A last line may lack its line break.
    for (const { path } of copies) appendFileSync(path, "\n");
    copiesTail.close();
  }
  async function flush(): Promise<void> {
    if (startTimeOf(pid) !== startTime) finished ??= finish();
    await finished;
    copiesTail.flush();
    filesTail.flush();
  }
  whileRunning(pid, EXIT_POLL_MS, () => {}, flush);

  const wires = copies.map(({ pipe, path }) => {
    const fifo = shellQuoted(`${path}.fifo`);
    const [tee, agent] = WIRING[pipe](fifo);
    // The subshell leaves `tee` no child of the agent's. It outlasts a signal to the group, for the agent's last words.
    const copy = `{ { tee -a ${shellQuoted(path)}; : >${shellQuoted(`${path}.done`)}; } ${tee} 2>/dev/null 9<&- & } 9<&0`;
    return { prepare: `(PATH=${SYSTEM_PATH}; trap '' HUP TERM; mkfifo ${fifo}; ${copy})`, agent };
  });
  const merged = stdout === "pipe" && stderr === "same as stdout" ? " 2>&1" : "";
  return {
    prepare: wires.map(({ prepare }) => prepare).join("\n"),
    redirections: wires.map(({ agent }) => agent).join(" ") + merged,
    flush,
  };
}
