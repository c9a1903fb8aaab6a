import { expect, test } from "vitest";
import { codexProfile } from "../profile.js";

const profile = codexProfile("0.159.2");
const notice = (method, params) => ({ method, params: { threadId: "T", ...params } });
const started = (id) => notice("turn/started", { turn: { id, status: "inProgress" } });
const ended = (id, status = "completed") => notice("turn/completed", { turn: { id, status } });
const item = (turnId, value) => notice("item/completed", { turnId, item: value });
const user = (id, text, clientId = null) => ({ type: "userMessage", id, clientId, content: [{ type: "text", text }] });
const agent = (id, text) => ({ type: "agentMessage", id, text });
const turn = (id, status = "completed", items = []) => ({ id, status, items });
const snapshot = (...turns) => ({ id: 9, result: { thread: { id: "T", turns } } });
const page = (cursor, ...data) => [
  { id: 1, method: "thread/turns/list", params: { threadId: "T", cursor } },
  { id: 1, result: { data } },
];
const ASYNC = { ...agent("call", "Go é?"), delivery: "async", questions: [{ title: "Go é?", options: ["Yes"] }] };
const BLOCKING = {
  id: 1,
  ...notice("item/tool/requestUserInput", {
    turnId: "a",
    itemId: "call",
    questions: [{ id: "q", question: "Which?" }],
  }),
};

function read(...messages) {
  const reader = profile.rpcReader();
  for (const message of messages.flat()) reader.push(message);
  return reader.read();
}
const statuses = (...messages) => read(...messages).turns.map(({ id, status }) => `${id} ${status}`);
const texts = (...messages) => read(...messages).turns[0].messages.map(({ text }) => text);
const ask = (...messages) => read(...messages).turns[0].asks[0];

test("an idle status does not end a turn, but a read does", () => {
  const idle = [started("a"), notice("thread/status/changed", { status: { type: "idle" } })];
  expect(statuses(idle)).toEqual(["a running"]);
  expect(statuses(idle, snapshot(turn("a")))).toEqual(["a completed"]);
});

test("a read that calls a turn interrupted before its end is stored ends nothing", () => {
  const early = snapshot({ ...turn("a", "interrupted"), completedAt: null });
  expect(statuses(started("a"), early)).toEqual(["a running"]);
  expect(statuses(started("a"), early, ended("a", "failed"))).toEqual(["a failed"]);
  expect(statuses(started("a"), snapshot({ ...turn("a", "interrupted"), completedAt: 7 }))).toEqual(["a interrupted"]);
});

test("late news neither ends nor reopens another turn", () => {
  const two = [started("a"), ended("a"), started("b")];
  expect(statuses(two, ended("a", "failed"), snapshot(turn("a", "inProgress")))).toEqual(["a completed", "b running"]);
  expect(statuses(two, ended("x"))).toEqual(["a completed", "x completed", "b running"]);
});

test("pages and notifications merge in causal order", () => {
  const [request, reply] = page(null, turn("d"), turn("c"));
  const { turns } = read(request, started("e"), reply, page("next", turn("b"), turn("a")));
  expect(turns.map(({ id }) => id)).toEqual(["a", "b", "c", "d", "e"]);
});

test("a late subscriber gets each message once, whether or not history keeps ids", () => {
  for (const [first, second] of [
    ["u", "m"],
    ["item-1", "item-2"],
  ]) {
    const history = snapshot(turn("a", "inProgress", [user(first, "go"), agent(second, "one")]));
    const live = item("a", agent("m", "one"));
    expect(texts(live, item("a", agent("n", "two")), history, history)).toEqual(["go", "one", "two"]);
    expect(texts(history, live)).toEqual(["go", "one"]);
  }
});

test("the same words accepted twice are two messages", () => {
  expect(texts(item("a", user("u", "go", "id")), item("a", user("v", "go", "id")))).toEqual(["go", "go"]);
});

test("a loaded thread has no turns, and its title thread is left out", () => {
  const title = { method: "thread/started", params: { thread: { id: "title", ephemeral: true } } };
  const titleTurn = notice("turn/started", { threadId: "title", turn: { id: "x" } });
  expect(read(snapshot(), title, titleTurn)).toMatchObject({ sessionId: "T", turns: [] });
});

test.each([
  [
    "0.159.2",
    '<send_user_message_question_reply>\n[{"answer":"Yes","question":"Go é?","questionItemId":"[\\"request_user_input_async\\",\\"call\\",0]"}]\n</send_user_message_question_reply>',
  ],
  ["0.155.1", "> Go é?\n\nYes"],
])("%s: an async question outlives its turn, and the TUI's own words answer it", (version, text) => {
  const asked = [item("a", ASYNC), ended("a")];
  expect(read(asked).turns).toMatchObject([{ finalText: null, asks: [{ id: "call", state: "open" }] }]);
  const context = { sessionId: "T", runningTurnId: null, clientId: "me" };
  const { rpc } = codexProfile(version).planAnswer(ask(asked), [["Yes"]], context);
  expect(rpc).toMatchObject({ method: "turn/start", params: { input: [{ text }] } });
  expect(ask(asked, { id: 2, ...rpc }).receipts).toEqual([]);
  expect(ask(asked, item("b", user("u", text, "me")))).toMatchObject({
    state: "resolved",
    receipts: [{ values: ["Yes"], clientId: "me", turnId: "b" }],
  });
});

test("an interrupt retires open questions", () => {
  const closed = notice("serverRequest/resolved", { requestId: 1 });
  expect(ask(item("a", ASYNC), ended("a", "interrupted")).state).toBe("retired");
  expect(ask(BLOCKING, closed, ended("a", "interrupted")).state).toBe("retired");
});

test("our reply is no receipt, and is not mistaken for the server's reply of the same id", () => {
  const { rpc } = profile.planAnswer(ask(BLOCKING), [["A"]], {});
  expect(rpc).toEqual({ id: 1, result: { answers: { q: { answers: ["A"] } } } });
  const [request, reply] = page(null, turn("a", "inProgress", [user("u", "go")]));
  const { turns } = read(BLOCKING, request, rpc, reply);
  expect(turns).toMatchObject([{ prompt: "go", asks: [{ state: "open", receipts: [] }] }]);
});

test("after a reconnect a blocking question cannot be answered until the server repeats it", () => {
  const reconnect = { id: 1, method: "initialize" };
  expect(profile.canAnswer(ask(BLOCKING, reconnect))).toBe(false);
  expect(profile.canAnswer(ask(BLOCKING, reconnect, BLOCKING))).toBe(true);
});

test("a secret question is notify-only", () => {
  const secret = { ...BLOCKING, params: { ...BLOCKING.params, questions: [{ id: "q", isSecret: true }] } };
  expect(profile.canAnswer(ask(secret))).toBe(false);
});

const played = (id) => [started(id), item(id, user(id, id)), ended(id)];

test("a rewind takes effect at its reply, or for another client at the next read", () => {
  const before = [...played("a"), ...played("b")];
  const request = (method, params) => ({ id: 9, ...notice(method, params) });
  const reverted = [request("thread/revert", { beforeTurnId: "b" }), snapshot()];
  const rolledBack = [request("thread/rollback", { numTurns: 1 }), snapshot()];
  const told = [notice("thread/reverted"), ...page(undefined, turn("a"))];
  for (const rewind of [reverted, rolledBack, told]) {
    const staleRead = snapshot(turn("a"), turn("b"));
    expect(statuses(before, rewind, played("c"), staleRead)).toEqual(["a completed", "c completed"]);
  }
  expect(statuses(before, reverted[0], { id: 9, error: {} })).toEqual(["a completed", "b completed"]);
});

test("a review is one turn, whether it is followed live, joined late or read afterwards", () => {
  const entered = { type: "enteredReviewMode", review: "the cache" };
  const [prompt, exited, result] = [user("u", "the cache"), { type: "exitedReviewMode" }, agent("m", "One nit")];
  const rest = [...[prompt, exited, result].map((each) => item("review", each)), ended("review")];
  const reviewer = turn("reviewer", "interrupted", [prompt]);
  const stored = snapshot(reviewer, turn("review", "completed", [entered, exited, result]));
  const early = snapshot(
    { ...turn("review", "completed", [entered]), completedAt: null },
    turn("reviewer", "inProgress"),
  );
  expect(statuses(started("reviewer"), early)).toEqual(["review running"]);
  for (const messages of [
    [item("review", entered), started("reviewer"), rest, stored],
    [started("reviewer"), early, rest],
    [stored],
  ]) {
    expect(read(...messages).turns).toMatchObject([{ id: "review", prompt: "the cache", finalText: "One nit" }]);
  }
});

test("a subagent's thread is not the person's, even if it is never described", () => {
  const spawn = item("a", { type: "subAgentActivity", kind: "started", agentThreadId: "child" });
  expect(read(started("a"), spawn, notice("turn/started", { threadId: "child", turn: { id: "c" } })).sessionId).toBe(
    "T",
  );
});

test("a request for permissions is an approval, whose reply grants them for the turn or grants none", () => {
  const permissions = { network: { enabled: true } };
  const request = { id: 4, ...notice("item/permissions/requestApproval", { turnId: "a", permissions }) };
  const { turns, unknownKinds } = read(started("a"), request);
  expect([turns[0].approvalRequests, unknownKinds]).toEqual([[{ requestId: 4, kind: "other", permissions }], {}]);
  expect(["once", "deny"].map((choice) => profile.planReply(turns[0].approvalRequests[0], choice).rpc.result)).toEqual([
    { permissions, scope: "turn" },
    { permissions: {}, scope: "turn" },
  ]);
});

test.each([
  ["item/network/requestApproval", { turnId: "a" }],
  ["thread/handOver", {}],
  ["mcpServer/elicitation/request", { turnId: "a", mode: "form" }],
  ["attestation/generate", { threadId: undefined }],
])("the server's request %s is counted as unknown, and a client's request is not", (method, params) => {
  const client = { id: 1, ...notice("turn/interrupt", { turnId: "a" }) };
  expect(read(started("a"), client, { id: 2, ...notice(method, params) }).unknownKinds).toEqual({ [method]: 1 });
});
