/** Drives `codex exec --json`, and `codex app-server` on its standard streams. */
import { at, listAt, textAt } from "../../profiles/json.js";
import type { HeadlessClient, Pipe } from "../headless-client.js";

/** Each side numbers its own requests, so only the lack of a method marks a reply. */
const isReplyTo = (id: unknown) => (message: unknown) => at(message, "id") === id && !at(message, "method");

async function request(pipe: Pipe, method: string, params: object): Promise<void> {
  const id = pipe.input().length + 1;
  await pipe.write({ id, method, params });
  const reply = await pipe.waitFor(`the reply to ${method}`, () => pipe.output().find(isReplyTo(id)));
  const refusal = textAt(reply, "error", "message");
  if (refusal !== undefined) throw new Error(`The app-server refused ${method}: ${refusal}`);
}

const sessionIdIn = (record: unknown) => textAt(record, "thread_id") ?? textAt(record, "result", "thread", "id");
const threadOf = (pipe: Pipe) => pipe.output().map(sessionIdIn).find(Boolean);

function runningTurnOf(pipe: Pipe): string | undefined {
  const last = pipe.output().findLast((message) => /^turn\/(started|completed)$/.test(String(at(message, "method"))));
  return at(last, "method") === "turn/started" ? textAt(last, "params", "turn", "id") : undefined;
}

export const client: HeadlessClient = {
  turnArgs: (prompt, extra, resume) => [
    ...["exec", "--json", "--skip-git-repo-check", ...extra],
    ...(resume ? ["resume", resume] : []),
    ...["--", prompt],
  ],
  sessionArgs: (extra) => ["app-server", ...extra],
  protocolOf(args) {
    if (args.includes("app-server")) return "rpc";
    return args.includes("--json") || args.includes("--experimental-json") ? "stream" : "text";
  },
  // A word after it is a subcommand, such as `app-server daemon`.
  readsMessages: (args) => args.some((arg, at) => /^(app|mcp)-server$/.test(arg) && !/^\w/.test(args[at + 1] ?? "")),
  sessionIdIn,
  endsTurn: (record) => /^turn[./](completed|failed)$/.test(String(at(record, "type") ?? at(record, "method"))),

  pendingRequest: ({ input, output }) =>
    output().find((message) => {
      const id = at(message, "id");
      return id !== undefined && at(message, "method") && !input().some(isReplyTo(id));
    }),

  async open(pipe) {
    await request(pipe, "initialize", { clientInfo: { name: "agent-compat", version: "0" } });
    await pipe.write({ method: "initialized" });
    await request(pipe, "thread/start", { approvalPolicy: "on-request", sandbox: "read-only" });
  },

  send(pipe, text) {
    const params = { threadId: threadOf(pipe), input: [{ type: "text", text }] };
    const expectedTurnId = runningTurnOf(pipe);
    return expectedTurnId
      ? request(pipe, "turn/steer", { ...params, expectedTurnId })
      : request(pipe, "turn/start", params);
  },

  async interrupt(pipe) {
    const turnId = await pipe.waitFor("a turn to start", () => runningTurnOf(pipe));
    await request(pipe, "turn/interrupt", { threadId: threadOf(pipe), turnId });
  },

  approve: (pipe, asked, decision) =>
    pipe.write({ id: at(asked, "id"), result: { decision: decision === "once" ? "accept" : "decline" } }),

  answer(pipe, asked, values) {
    const answers = listAt(asked, "params", "questions").map((each, index) => [
      at(each, "id"),
      { answers: [values[index]] },
    ]);
    return pipe.write({ id: at(asked, "id"), result: { answers: Object.fromEntries(answers) } });
  },
};
