/** Drives `claude -p`, and its control protocol as the Agent SDK speaks it. */
import { randomUUID } from "node:crypto";
import { at, fieldsOf, listAt, textAt } from "../../profiles/json.js";
import type { HeadlessClient, Pipe } from "../headless-client.js";

export const PRINT = ["-p", "--output-format", "stream-json", "--verbose"];
const CONTROL = ["--input-format", "stream-json", "--permission-prompt-tool", "stdio", "--replay-user-messages"];

export async function request(pipe: Pipe, subtype: string, fields = {}): Promise<void> {
  const id = `r${pipe.input().length + 1}`;
  await pipe.write({ type: "control_request", request_id: id, request: { subtype, ...fields } });
  await pipe.waitFor(`the reply to ${subtype}`, () =>
    pipe.output().find((line) => at(line, "response", "request_id") === id),
  );
}

const respond = (pipe: Pipe, asked: unknown, response: object) =>
  pipe.write({
    type: "control_response",
    response: { subtype: "success", request_id: at(asked, "request_id"), response },
  });

export const client: HeadlessClient = {
  turnArgs: (prompt, extra, resume) => [...PRINT, ...(resume ? ["--resume", resume] : []), ...extra, "--", prompt],
  // With no mode named, 2.1.285 would leave approvals to a model.
  sessionArgs: (extra) => [...PRINT, ...CONTROL, "--permission-mode", "default", ...extra],
  protocolOf: (args) => (/(^| )--output-format[ =](stream-)?json\b/.test(args.join(" ")) ? "stream" : "text"),
  readsMessages: (args) => /(^| )--input-format[ =]stream-json\b/.test(args.join(" ")),
  sessionIdIn: (line) => textAt([line].flat()[0], "session_id"),
  endsTurn: (line) => at([line].flat().at(-1), "type") === "result",

  pendingRequest({ input, output }) {
    const answered = input().map((line) => at(line, "response", "request_id"));
    const last = new Map(output().map((line) => [at(line, "request_id"), line]));
    // A request that was cancelled has a later line with its id.
    return [...last].find(
      ([id, line]) => at(line, "request", "subtype") === "can_use_tool" && !answered.includes(id),
    )?.[1];
  },

  open: (pipe) => request(pipe, "initialize"),
  interrupt: (pipe) => request(pipe, "interrupt"),

  async send(pipe, content) {
    const uuid = randomUUID();
    await pipe.write({ type: "user", uuid, message: { role: "user", content } });
    await pipe.waitFor("the prompt to be queued", () =>
      pipe.output().find((line) => at(line, "command_uuid") === uuid),
    );
  },

  approve: (pipe, asked, decision) =>
    respond(pipe, asked, decision === "once" ? { behavior: "allow" } : { behavior: "deny", message: "Not allowed" }),

  answer(pipe, asked, values) {
    const input = fieldsOf(at(asked, "request", "input"));
    const answers = listAt(input, "questions").map((each, index) => [at(each, "question"), values[index]]);
    return respond(pipe, asked, {
      behavior: "allow",
      updatedInput: { ...input, answers: Object.fromEntries(answers) },
    });
  },
};
