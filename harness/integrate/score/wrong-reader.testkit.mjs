// A reader that is wrong on purpose, in the way that its argument names. Otherwise it reads with our profiles.
import { createInterface } from "node:readline";
import { OWN_READERS } from "../../../dist/harness/integrate/adapter/own.js";

const fault = process.argv[2];
const write = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

const messagesIn = (params) => OWN_READERS.transcript(params).turns.flatMap((turn) => turn.messages);
let pane;

const READERS = {
  "trusts-the-exit-code": {
    stream: ({ exit, ...params }) => ({
      turns: OWN_READERS.stream(params).turns.map((turn) => (exit?.code === 0 ? { status: "completed" } : turn)),
    }),
  },
  "fails-on-any-error": {
    stream: ({ records }) => ({ turns: records.some(({ type }) => type === "error") ? [{ status: "failed" }] : [] }),
  },
  viewer: { transcript: (params) => ({ messages: messagesIn(params) }) },
  "viewer-repeats": { transcript: (params) => ({ messages: messagesIn(params).flatMap((each) => [each, each]) }) },
  // Reads no single frame: a turn runs from an Enter until the reply is on the screen.
  stateful: {
    begin() {
      pane = { t: 0, entered: false };
      return null;
    },
    input({ input }) {
      pane.entered ||= input.key === "Enter";
      return null;
    },
    screen({ t, text }) {
      if (!(t >= pane.t)) throw new Error("Time ran backwards.");
      pane.t = t;
      return { state: pane.entered && !text.includes("Done") ? "working" : "idle" };
    },
  },
  "breaks-in-0.157": {
    screen: (params) =>
      params.version >= "0.157" && params.text.includes("to interrupt") ? null : OWN_READERS.screen(params),
  },
  "knows-one-bullet": {
    screen: (params) => (/^◦ Working/m.test(params.text) ? { state: "idle" } : OWN_READERS.screen(params)),
  },
  "always-idle": { screen: () => ({ surface: "composer", activity: "idle" }) },
  "always-unknown": { screen: () => ({ state: "unknown" }), transcript: () => null },
  "completes-early": {
    // Right about every finished conversation, so that only a prefix shows it up.
    transcript(params) {
      const ended = (turn) => (turn.status === "running" ? { ...turn, status: "completed" } : turn);
      return { turns: OWN_READERS.transcript(params).turns.map(ended) };
    },
  },
};
const readers = READERS[fault] ?? { screen: OWN_READERS.screen };

/** Each takes the place of the right reply. */
const MISBEHAVIOURS = {
  crashed() {
    process.stderr.write("the parser fell over\n", () => process.exit(7));
  },
  hung() {},
  noise(reply) {
    process.stdout.write("DEBUG reading a screen\n");
    write(reply);
  },
  "out-of-order": (reply) => write({ ...reply, id: reply.id - 1 }),
  invalid: ({ id }) => write({ id, result: { surface: "somewhere" } }),
  "error-reply": ({ id }) => write({ id, error: { code: -32603, message: "No." } }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result =
    method === "hello" ? { name: fault, version: "2.0", methods: Object.keys(readers) } : readers[method](params);
  const misbehave = result?.activity === "working" && MISBEHAVIOURS[fault];
  (misbehave || write)({ id, result });
}
