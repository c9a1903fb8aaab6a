import type { Testimony, Witness } from "../agent.js";
import { followBackground } from "./background.js";
import { type Fields, textOf } from "./json.js";

const WAITING_ON: Record<string, Testimony["waitingOn"]> = {
  "permission prompt": "approval",
  "input needed": "question",
};

/** `shell` is an idle agent whose background shell still runs. */
const RUNNING: Record<string, boolean> = { idle: false, shell: false, busy: true };

function testimonyOf(session: Fields | null): Testimony {
  const status = textOf(session?.status);
  const waitingOn = status === "waiting" ? (WAITING_ON[String(session?.waitingFor)] ?? "dialog") : null;
  // A panel opens over a turn as well as over an idle agent, and the file says the same of both.
  const blocked = waitingOn === "dialog" ? null : true;
  return {
    source: "session-file",
    ready: status !== undefined,
    sessionId: textOf(session?.sessionId) ?? null,
    running: waitingOn ? blocked : (RUNNING[String(status)] ?? null),
    waitingOn,
  };
}

/** Follows `sessions/<pid>.json`. A killed agent leaves its file behind, so only the live process's file counts. */
export function sessionWitness(): Witness {
  let session: { file: string; content: Fields } | null = null;
  let agent: { pid: number; alive: boolean } | null = null;
  const background = followBackground();
  return {
    push(event) {
      background.push(event);
      if (event.type === "process" && event.role === "agent") agent = event;
      if (event.type !== "session") return;
      if (event.content) session = { file: event.file, content: event.content };
      else if (event.file === session?.file) session = null;
    },
    testimony() {
      const stale = agent !== null && (!agent.alive || agent.pid !== session?.content.pid);
      const said = testimonyOf(stale ? null : (session?.content ?? null));
      if (!said.running || said.waitingOn) return said;
      const running = background.turnRuns();
      return { ...said, running, ...(running === false && { source: "stop-hook" }) };
    },
  };
}
