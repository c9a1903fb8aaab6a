// Records the screen of an agent that a launcher starts in someone else's terminal.
import { isDeepStrictEqual } from "node:util";
import { shellQuoted } from "../../fixture/strings.js";
import { borrowPane, paneOnDevice } from "../../terminals/tmux/borrow.js";
import type { Emit, Frame } from "../../timeline/events.schema.js";
import type { LaunchRequest } from "./ask.js";
import { type Tap, whileRunning } from "./tap.js";

type InTerminal = LaunchRequest & { terminal: string };

/** Each reading of a pane starts a tmux client. */
const TMUX_POLL_MS = 100;
const RELAY_POLL_MS = 30;

/** Gives a function that reads the screen and emits it if it has changed. Its calls run one at a time. */
function framesOf(capture: () => Promise<Frame | null>, emit: Emit): () => Promise<void> {
  let last: Frame | null = null;
  let queue = Promise.resolve();
  async function update(): Promise<void> {
    // The tool may close its terminal at any time.
    const frame = await capture().catch(() => null);
    if (!frame || isDeepStrictEqual(frame, last)) return;
    last = frame;
    emit({ type: "frame", ...frame });
  }
  return () => {
    queue = queue.then(update);
    return queue;
  };
}

/** A tmux pane is only read, as `capture` reads it. Null if the agent is not directly in one. */
async function tapTmux({ pid, env, terminal }: InTerminal, tmux: string, emit: Emit): Promise<Tap | null> {
  const [socket] = env.TMUX?.split(",") ?? [];
  const pane = socket && (await paneOnDevice(tmux, socket, terminal));
  if (!pane) return null;
  const borrowed = await borrowPane(tmux, { pane, socket });
  let ended = false;
  const update = framesOf(async () => (ended ? null : borrowed.capture()), emit);
  whileRunning(pid, TMUX_POLL_MS, update, async () => {
    await update();
    ended = true;
  });
  return { flush: update };
}

/** Any other terminal cannot be read, so the agent's output reaches it through a pty of ours. */
async function tapRelay({ pid, terminal, stderr }: InTerminal, emit: Emit): Promise<Tap> {
  const { OutputRelay } = await import("../../terminals/pty/output-relay.js");
  const relay = new OutputRelay(terminal);
  const update = framesOf(() => relay.newFrame(), emit);
  function tick(): Promise<void> {
    // The agent was told of the resize before our pty had the new size.
    if (relay.followResize()) process.kill(pid, "SIGWINCH");
    return update();
  }
  whileRunning(
    pid,
    RELAY_POLL_MS,
    () => void Promise.resolve().then(tick).catch(noMatter),
    () => void relay.end().then(update),
  );
  return { redirections: `>${shellQuoted(relay.device)}${stderr === "same as stdout" ? " 2>&1" : ""}`, flush: update };
}

/** The agent, or its terminal, has just gone. */
const noMatter = () => {};

export async function tapScreen(request: InTerminal, tmux: string | undefined, emit: Emit): Promise<Tap> {
  return (tmux && (await tapTmux(request, tmux, emit))) || tapRelay(request, emit);
}
