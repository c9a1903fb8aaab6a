/** The scripted model: an HTTP server on loopback that answers one agent's turns from a script. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { messageOf } from "../error.js";
import type { Emit, EventOf, RequestSummary } from "../timeline/events.schema.js";
import { type Detour, forward } from "./detour.js";
import type { Dialect, ModelRequest, Reply } from "./dialect.js";
import { type Listening, listenOnLoopback } from "./loopback.js";
import {
  actionOf,
  callIdOf,
  endsResponse,
  firstStep,
  nextStep,
  type Place,
  type QueueRequest,
  queuesFor,
  restOfResponse,
  withFound,
} from "./script.js";
import type { ModelStep } from "./script.schema.js";

export interface ModelOptions {
  dialect: Dialect;
  script: readonly ModelStep[];
  workspace: string;
  emit: Emit;
}

export type Received = ModelRequest & { summary: RequestSummary };

export interface ScriptedModel extends Listening {
  /** Request 1 is the first. The bodies hold the vendor's prompts, so they must never reach a timeline. */
  received: readonly Received[];
  /** Also answers on this Unix socket, where requests never take the detour. */
  listenAt(socket: string): Promise<void>;
  /** From now on, the agent's requests go to this proxy. */
  routeThrough(proxy: Detour): void;
  release(hold: string): void;
  extend(steps: readonly ModelStep[]): void;
}

interface Holds {
  /** Calls `resume` at the next release of this name, or at once if one came early. Gives a way to stop waiting. */
  wait(name: string, resume: () => void): () => void;
  /** Resumes every response that waits under this name. If none does, the next one does not wait. */
  release(name: string): void;
}

function createHolds(): Holds {
  const waiting = new Set<{ name: string; resume(): void }>();
  const early: string[] = [];
  return {
    wait(name, resume) {
      const waiter = { name, resume };
      if (early.includes(name)) {
        early.splice(early.indexOf(name), 1);
        resume();
      } else waiting.add(waiter);
      return () => waiting.delete(waiter);
    },
    release(name) {
      const released = [...waiting].filter((waiter) => waiter.name === name);
      if (released.length === 0) early.push(name);
      for (const waiter of released) {
        waiting.delete(waiter);
        waiter.resume();
      }
    },
  };
}

interface ModelState extends ModelOptions {
  script: ModelStep[];
  /** By `placeKey`. */
  places: Map<string, Place>;
  holds: Holds;
}

interface TurnRequest {
  request: number;
  summary: RequestSummary;
  body: unknown;
}

const UNSCRIPTED = "The scripted model has no step for this request.";

/** Sessions share the steps that have no `prompt`. In the others, each session has a place of its own. */
const placeKey = ({ lane, prompt }: QueueRequest, { sessionId }: RequestSummary) =>
  JSON.stringify([lane, prompt, prompt && sessionId]);

/** Plays steps until one ends the response. Synchronous between holds, so a release logs all that it causes. */
function play(
  state: ModelState,
  { request, summary, body }: TurnRequest,
  reply: Reply,
  response: ServerResponse,
): void {
  const { dialect, script, places, emit } = state;
  const lastOf = (queue: QueueRequest) => places.get(placeKey(queue, summary));
  const queue = queuesFor(script, summary).find((each) => firstStep(script, lastOf(each), each)) ?? summary;
  let sent = "";
  let called = false;
  let ended = false;

  function end(outcome: EventOf<"model.end">["outcome"], lastBytes?: () => void): void {
    if (ended) return;
    ended = true;
    emit({ type: "model.end", request, outcome, text: sent });
    lastBytes?.();
  }

  function perform(place: Place): void {
    const { step, index } = place;
    const action = actionOf(step);
    if (!action) throw new Error("it has no action");
    // Headers and input tokens go out first, whichever step of the response names them.
    const rest = restOfResponse(script, place, queue);
    for (const { headers = {}, usage } of rest) {
      if (usage) reply.usage(usage);
      if (response.headersSent) continue;
      for (const [name, value] of Object.entries(headers)) {
        const sent = typeof value === "object" ? Math.round(Date.now() / 1000) + value.secondsFromNow : value;
        response.setHeader(name, String(sent));
      }
    }
    const argument = step[action];
    const text = typeof argument === "string" ? argument : undefined;
    const isCall = typeof argument === "object";
    const call = isCall ? dialect.toolCall(withFound(step, body), callIdOf(place), state.workspace) : undefined;
    emit({
      type: "model.step",
      request,
      step: index,
      action,
      ...(text !== undefined && { text }),
      ...(call && { callId: call.id }),
    });

    const { fail, status, error, hold, think, cut } = step;
    if (fail !== undefined) end("error", () => reply.fail({ message: fail, status, error }));
    else if (cut) {
      reply.open();
      // An empty write is called back once all that came before it has gone out.
      end("error", () => response.write("", () => response.socket?.end()));
    } else if (hold !== undefined) {
      // A status cannot be sent once the stream has begun.
      if (rest.at(-1)?.status === undefined) reply.open();
      response.once(
        "close",
        state.holds.wait(hold, () => advance(nextStep)),
      );
    } else {
      if (call) {
        called = true;
        reply.call(call);
      } else if (think !== undefined) reply.think(think);
      else {
        sent += text;
        reply.text(text ?? "");
      }
      if (endsResponse(step)) end(step.end ?? (called ? "call" : "final"), () => reply.finish(step.end));
      else {
        if (action === "say") reply.endText();
        advance(nextStep);
      }
    }
  }

  function advance(choose: typeof nextStep): void {
    const place = choose(script, lastOf(queue), queue);
    if (!place) {
      end("unscripted", () => reply.fail({ message: UNSCRIPTED }));
      return;
    }
    places.set(placeKey(queue, summary), place);
    try {
      perform(place);
    } catch (error) {
      // The outcome `error` is kept for errors that the script asks for.
      const message = `The scripted model cannot play step ${place.index}: ${messageOf(error)}`;
      end("unscripted", () => reply.fail({ message }));
      response.end();
    }
  }

  response.once("close", () => end("abandoned"));
  advance(firstStep);
}

async function readRequest(incoming: IncomingMessage): Promise<ModelRequest> {
  const request = { method: incoming.method ?? "GET", path: incoming.url ?? "/", headers: incoming.headers };
  const text = await readText(incoming);
  try {
    return { ...request, body: JSON.parse(text) };
  } catch {
    return { ...request, body: undefined };
  }
}

export async function startModel(options: ModelOptions): Promise<ScriptedModel> {
  const { dialect, emit } = options;
  const state: ModelState = { ...options, script: [...options.script], places: new Map(), holds: createHolds() };
  const received: Received[] = [];
  let detour: Detour | undefined;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const request = await readRequest(incoming);
      const summary = dialect.summarise(request);
      const number = received.push({ ...request, summary });
      emit({ type: "model.request", request: number, ...summary });
      const turn = { request: number, summary, body: request.body };
      if (summary.purpose === "turn") play(state, turn, dialect.reply(request, response), response);
      else dialect.answerSide(request, summary, response);
    } catch (error) {
      if (!response.headersSent) response.writeHead(400, { "content-type": "text/plain" });
      response.end(`The scripted model cannot read this request: ${messageOf(error)}`);
    }
  }

  const forAgent = createServer((incoming, response) =>
    detour ? forward(incoming, response, detour) : answer(incoming, response),
  );
  const forProxy = createServer({ keepAliveTimeout: 0 }, answer);
  const { url, close } = await listenOnLoopback(forAgent);
  return {
    url,
    received,
    release: state.holds.release,
    extend: (steps) => void state.script.push(...steps),
    async listenAt(socket) {
      await once(forProxy.listen(socket), "listening");
    },
    routeThrough(proxy) {
      detour = proxy;
    },
    close() {
      close();
      forProxy.close().closeAllConnections();
    },
  };
}
