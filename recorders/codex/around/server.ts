/** A client of `codex app-server` for the sweeps. It declines whatever the server asks. */
import { at, parseOrKeep, textAt } from "../../../profiles/json.js";
import type { AgentProcess } from "../../around/agent-process.js";
import type { Lab, Trial } from "../../around/trial.js";
import { CompatError } from "../../error.js";
import { versionFiles } from "../installation.js";

export interface Server {
  process: AgentProcess;
  /** Gives the whole reply, which may be an error. */
  ask(method: string, params: unknown): Promise<unknown>;
  /** Gives the result, and throws if the request is refused. */
  require(method: string, params: unknown): Promise<unknown>;
  /** Starts a turn, and gives its id and a function that waits for its end and gives what was printed meanwhile. */
  startTurn(threadId: string, text: string, params?: object): Promise<{ id: string; end(): Promise<unknown[]> }>;
}

export async function startServer(trial: Trial): Promise<Server> {
  const process = trial.start(["app-server"]);
  const replies = new Map<unknown, unknown>();
  process.onOutput((message) => {
    const id = at(message, "id");
    if (id !== undefined && at(message, "method")) void process.write({ id, result: { decision: "decline" } });
    else replies.set(id, message);
  });

  async function ask(method: string, params: unknown): Promise<unknown> {
    const id = `r${process.input().length}`;
    await process.write({ id, method, params });
    return process.waitFor(`the reply to ${method}`, () => replies.get(id));
  }

  async function require(method: string, params: unknown): Promise<unknown> {
    const reply = await ask(method, params);
    const cause = textAt(reply, "error", "message");
    if (cause !== undefined) throw new CompatError("check", `The app-server refused ${method}.`, { cause });
    return at(reply, "result");
  }

  await require("initialize", {
    clientInfo: { name: "agent-compat", version: "0" },
    capabilities: { experimentalApi: true },
  });
  await process.write({ method: "initialized" });
  return {
    process,
    ask,
    require,
    async startTurn(threadId, text, params) {
      const began = process.output().length;
      const started = await require("turn/start", { threadId, input: [{ type: "text", text }], ...params });
      const id = textAt(started, "turn", "id") ?? "";
      const isEnd = (each: unknown) =>
        at(each, "method") === "turn/completed" && at(each, "params", "turn", "id") === id;
      const printed = () => process.output().slice(began);
      return {
        id,
        end: () => process.waitFor("the turn to end", () => (printed().some(isEnd) ? printed() : undefined)),
      };
    },
  };
}

/** The release's own schema of the app-server's messages. */
export async function protocolSchema({ context }: Lab): Promise<unknown> {
  return parseOrKeep((await versionFiles(context))["app-server.schema.json"] ?? "");
}
