/** The scripted model: an HTTP server on loopback that answers one agent's turns from a script. */
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { messageOf } from "../error.js";
import type { Emit, EventOf, RequestSummary } from "../timeline/events.schema.js";
import type { Dialect, ModelRequest, Reply } from "./dialect.js";
import { createHolds, type Holds } from "./holds.js";
import { type Listening, listenOnLoopback } from "./loopback.js";
import { actionOf, callIdOf, firstStep, nextStep, type Place, withFound } from "./script.js";
import type { ModelStep } from "./script.schema.js";

export interface ModelOptions {
  dialect: Dialect;
  script: readonly ModelStep[];
  workspace: string;
  emit: Emit;
}

export interface ScriptedModel extends Listening {
  release(hold: string): void;
  extend(steps: readonly ModelStep[]): void;
}

interface Stage extends ModelOptions {
  script: ModelStep[];
  places: Map<string | undefined, Place>;
  holds: Holds;
}

interface Asked {
  request: number;
  summary: RequestSummary;
  body: unknown;
}

const UNSCRIPTED = "The scripted model has no step for this request.";

/** Plays steps until one ends the response. Synchronous between holds, so a release logs all that it causes. */
function play(stage: Stage, { request, summary, body }: Asked, reply: Reply, response: ServerResponse): void {
  const { dialect, script, places, emit } = stage;
  let sent = "";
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
    const begun = { type: "model.step", request, step: index, action } as const;
    const text = step[action];
    if (typeof text !== "string") {
      const call = dialect.toolCall(withFound(step, body), callIdOf(place), stage.workspace);
      emit({ ...begun, callId: call.id });
      end("call", () => reply.call(call));
      return;
    }
    emit({ ...begun, text });
    if (action === "fail") end("error", () => reply.fail(text));
    else if (action === "hold") {
      reply.open();
      response.once(
        "close",
        stage.holds.wait(text, () => advance(nextStep)),
      );
    } else {
      sent += text;
      reply.text(text);
      if (action === "say") end("final", () => reply.finish());
      else advance(nextStep);
    }
  }

  function advance(choose: typeof nextStep): void {
    const place = choose(script, places.get(summary.lane), summary);
    if (!place) {
      end("unscripted", () => reply.fail(UNSCRIPTED));
      return;
    }
    places.set(summary.lane, place);
    try {
      perform(place);
    } catch (error) {
      // Not an `error`, which is an outcome that a script asks for.
      end("unscripted", () => reply.fail(`The scripted model cannot play step ${place.index}: ${messageOf(error)}`));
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
  const stage: Stage = { ...options, script: [...options.script], places: new Map(), holds: createHolds() };
  let requests = 0;

  const server = createServer(async (incoming, response) => {
    try {
      const request = await readRequest(incoming);
      const summary = dialect.summarise(request);
      const number = ++requests;
      emit({ type: "model.request", request: number, ...summary });
      const asked = { request: number, summary, body: request.body };
      if (summary.purpose === "turn") play(stage, asked, dialect.reply(request, response), response);
      else dialect.answerSide(request, summary, response);
    } catch (error) {
      if (!response.headersSent) response.writeHead(400, { "content-type": "text/plain" });
      response.end(`The scripted model cannot read this request: ${messageOf(error)}`);
    }
  });
  return {
    ...(await listenOnLoopback(server)),
    release: stage.holds.release,
    extend: (steps) => void stage.script.push(...steps),
  };
}
