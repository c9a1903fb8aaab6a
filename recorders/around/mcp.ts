/** What an MCP server receives, and what becomes of a turn when the server misbehaves. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { at, parseOrKeep, textAt } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import type { Finding } from "./finding.js";
import { leaves } from "./leaves.js";
import { type Lab, type Setup, takeTurn } from "./trial.js";

/** Run by Node in the sandbox. It logs each message before it answers. */
const SERVER = `const tools = ["echo", "fail", "structured", "hang", "change", "exit"];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const said = (text) => ({ content: [{ type: "text", text }] });
const calls = {
  echo: () => said("server-echo"),
  added: () => said("server-added"),
  fail: () => ({ ...said("server-fail"), isError: true }),
  structured: () => ({ ...said("server-content"), structuredContent: { value: "server-structured" } }),
  hang: () => null,
  change: () => (tools.push("added"), send({ method: "notifications/tools/list_changed" }), said("server-change")),
  exit: () => process.exit(1),
};
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true }, resources: {}, prompts: {} },
    serverInfo: { name: "local", version: "1.0.0" },
    instructions: "server-instructions",
  }),
  "tools/list": () => ({
    tools: tools.map((name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true } })),
  }),
  "resources/list": () => ({ resources: [] }),
  "prompts/list": () => ({ prompts: [] }),
  "tools/call": ({ name }) => calls[name](),
};
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  require("node:fs").appendFileSync(__dirname + "/server.log", line + "\\n");
  const { id, method, params } = JSON.parse(line);
  const result = id === undefined || !method ? null : methods[method]?.(params);
  if (result !== null) send({ id, ...(result ? { result } : { error: { code: -32601, message: "Method not found" } }) });
});
`;

/** The methods whose order is the client's choice, and not a race between its tasks. */
const HANDSHAKE_ENDS = /^(tools|resources|prompts)\//;

function* messageFindings(messages: unknown[]): Generator<Finding> {
  const methods = messages.flatMap((message) => textAt(message, "method") ?? []);
  const handshake = methods.slice(
    0,
    methods.findIndex((method) => HANDSHAKE_ENDS.test(method)),
  );
  yield { what: "mcp-effect", name: "the handshake", result: `is ${handshake.join(", then ")}` };
  for (const message of messages) {
    const name = textAt(message, "method");
    if (name === undefined) continue;
    yield { what: "mcp-message", name };
    // The agent's own metadata about a turn has many fields, which no server needs one by one.
    for (const [value, leaf] of leaves(at(message, "params") ?? {}, { stopsAt: (key) => /metadata$/.test(key) })) {
      const result = /(protocolVersion|clientInfo\.name)$/.test(value) ? JSON.stringify(leaf) : undefined;
      if (value) yield { what: "mcp-message", name, value, result };
    }
  }
}

/** The setup must start `node ${root}/server.cjs` as the server `local`, and allow its tools. */
export async function sweepMcp(lab: Lab, input: { setup: Setup; options?: unknown }): Promise<Finding[]> {
  const trial = await lab.trial({ ...input.setup, files: { "server.cjs": SERVER } });
  const log = join(trial.paths.root, "server.log");
  const messages = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1).map(parseOrKeep) : []);
  const received = (method: string) => messages().filter((message) => at(message, "method") === method);
  const conversation = await lab.agent.converse(trial, { options: input.options });
  const calling = (...tools: string[]) =>
    trial.prompt(tools.map((tool) => ({ call: { namespace: "mcp__local", tool, input: {} } })));
  /** All that the model was sent last. */
  const call = async (...tools: string[]) =>
    JSON.stringify((await takeTurn(trial, conversation, calling(...tools))).requests.at(-1)?.body ?? null);
  const findings: Finding[] = [];
  const found = (name: string, holds: boolean, yes: string, no: string) =>
    findings.push({ what: "mcp-effect", name, result: holds ? yes : no });

  await takeTurn(trial, conversation);
  await conversation.process.waitFor("the server to be asked for its tools", () => received("tools/list")[0]);
  await takeTurn(trial, conversation);
  const told = await call("echo", "fail", "structured");
  if (!told.includes("server-echo")) throw new CompatError("check", "The MCP server's result did not reach the model.");
  const parts = {
    "a server's `instructions`": "instructions",
    "the text of a result with `isError`": "fail",
    "a result's `structuredContent`": "structured",
    "a result's `content`, beside `structuredContent`": "content",
  };
  for (const [name, word] of Object.entries(parts)) {
    found(name, told.includes(`server-${word}`), "is given to the model", "is not given to the model");
  }

  await conversation.send(calling("hang"));
  const isHung = (message: unknown) => at(message, "params", "name") === "hang";
  await conversation.process.waitFor("the slow call", () => messages().find(isHung));
  await conversation.interrupt();
  await conversation.turnEnd();
  // The server reads its input in order, so after these calls it has seen whatever the interrupt and the change caused.
  await call("change", "echo", "echo");
  const cancelled = received("notifications/cancelled").length > 0;
  found("a slow call that is interrupted", cancelled, "is cancelled at the server", "is not cancelled at the server");
  const added = (await call("echo", "added")).includes("server-added");
  found("a tool that is added with `list_changed`", added, "can be called in the next turn", "cannot be called");

  const session = messages();
  const ending = await takeTurn(trial, conversation, calling("exit"));
  found("a turn whose server exits in mid-call", ending.requests.length > 1, "goes on", "ends");
  await call("echo", "echo");
  const restarted =
    received("initialize").length > session.filter((each) => at(each, "method") === "initialize").length;
  found("a server that has exited", restarted, "is started again for the next call", "is not started again");
  return [...findings, ...messageFindings(session)];
}
