import { type Fields, fieldsOf, listOf, stringOf } from "../../json.js";
import type { ApprovalRequest } from "../../reading.schema.js";
import { countKind } from "../../record-kind.js";
import { appendLive, statusOf } from "./history.js";
import { blockingQuestions, isKnownItem, isLocalWork, messageIn } from "./items.js";
import {
  type BlockingCall,
  callIn,
  enterReview,
  goalOpening,
  noteGoal,
  startTurn,
  type ThreadLog,
  type TurnLog,
  turnIn,
} from "./thread.js";

/** A notification, or a request from the server, about one thread. */
interface Notice {
  method: string;
  id: unknown;
  params: Fields;
}

const PERMISSIONS = "item/permissions/requestApproval";

/** A thread's status is left out on purpose: `idle` says neither which turn ended nor how. */
export function takeNotice(thread: ThreadLog, { method, id, params }: Notice, unknown: Map<string, number>): void {
  if (method === "serverRequest/resolved") {
    const call = awaiting(thread, params.requestId);
    if (call?.progress === "waiting") call.progress = call.replied ? "answered" : "closed";
    const turn = thread.turns.at(-1);
    if (turn?.approvals) turn.approvals = turn.approvals.filter(({ requestId }) => requestId !== params.requestId);
    return;
  }
  if (method === "thread/goal/updated" || method === "thread/goal/cleared") noteGoal(thread, params);
  const turnId = stringOf(params.turnId ?? fieldsOf(params.turn).id);
  if (turnId === null) return;
  if (fieldsOf(params.item).type === "enteredReviewMode") {
    enterReview(thread, turnId, stringOf(fieldsOf(params.item).review));
  } else if (method === "turn/started") {
    // The traffic does not say what started a turn. This stands only if no user message opens it.
    const turn = startTurn(thread, turnId);
    if (thread.goal) turn.opening ??= goalOpening(thread, null);
  } else if (method === "item/agentMessage/delta") {
    turnIn(thread, turnId);
  } else if (method === "turn/completed") {
    complete(thread, turnId, fieldsOf(params.turn));
  } else if (method === "item/started") {
    const turn = turnIn(thread, turnId);
    turn.local ||= isLocalWork(fieldsOf(params.item));
    // The turn goes on, so it was an answer that closed the request.
    for (const call of turn.calls?.values() ?? []) if (call.progress === "closed") call.progress = "answered";
  } else if (method === "item/completed") {
    const item = fieldsOf(params.item);
    takeItem(turnIn(thread, turnId), item);
    if (!isKnownItem(item)) countKind(unknown, `item/completed/${stringOf(item.type)}`);
  } else if (method === "item/tool/requestUserInput" && typeof params.itemId === "string") {
    const call = callIn(turnIn(thread, turnId), params.itemId, blockingQuestions(params.questions));
    if (typeof id === "string" || typeof id === "number") call.requestId = id;
  } else if (typeof id === "string" || typeof id === "number") {
    const kind = approvalKind(method, params);
    if (!kind) return;
    const turn = turnIn(thread, turnId);
    const request = {
      requestId: id,
      kind,
      ...(method === PERMISSIONS && { permissions: fieldsOf(params.permissions) }),
    };
    turn.approvals = [...(turn.approvals ?? []).filter(({ requestId }) => requestId !== id), request];
  }
}

/** Whether this request of the server becomes one of its turn's `asks` or `approvalRequests`. */
export function isUnderstoodRequest(method: string, params: Fields): boolean {
  if (typeof params.threadId !== "string" || typeof params.turnId !== "string") return false;
  return method === "item/tool/requestUserInput" || approvalKind(method, params) !== null;
}

function approvalKind(method: string, params: Fields): ApprovalRequest["kind"] | null {
  if (method === "item/commandExecution/requestApproval") return "command";
  if (method === "item/fileChange/requestApproval") return "edit";
  if (method === PERMISSIONS) return "other";
  // Any other elicitation is an MCP server's own form, which asks for values.
  return fieldsOf(params._meta).codex_approval_kind === "mcp_tool_call" ? "other" : null;
}

/** A client's reply shows that the question was answered, but not whose answer the agent took: it is no receipt. */
export function takeReply(thread: ThreadLog, id: unknown): void {
  const call = awaiting(thread, id);
  if (call) call.replied = true;
}

/** A request's id means nothing on a new connection. The server repeats a pending request on `thread/resume`. */
export function forgetRequests(thread: ThreadLog): void {
  for (const call of thread.turns.at(-1)?.calls?.values() ?? []) call.requestId = null;
  delete thread.turns.at(-1)?.approvals;
}

function awaiting(thread: ThreadLog, requestId: unknown): BlockingCall | undefined {
  const calls = [...(thread.turns.at(-1)?.calls?.values() ?? [])];
  return calls.findLast((call) => call.requestId !== null && call.requestId === requestId);
}

function takeItem(turn: TurnLog, item: Fields): void {
  const entry = messageIn(item);
  if (entry) appendLive(turn, entry);
  turn.local ||= isLocalWork(item);
}

function complete(thread: ThreadLog, id: string, completed: Fields): void {
  const latest = thread.turns.at(-1);
  const stranger = !thread.byId.has(id);
  const turn = turnIn(thread, id);
  // The end of a turn that was never seen to start is late news: the running turn stays the latest.
  if (stranger && latest?.status === "running") thread.turns.splice(-2, 2, turn, latest);
  if (turn.announced) return;
  turn.announced = true;
  turn.status = statusOf(completed);
  for (const item of listOf(completed.items)) takeItem(turn, fieldsOf(item));
}
