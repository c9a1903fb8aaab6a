import type { ConversationReader } from "../../profile.js";
import { conversationOf } from "./conversation.js";
import { type Fields, fields, list, string } from "./fields.js";
import { mergeItems, mergeTurns } from "./history.js";
import { forgetRequests, takeNotice, takeReply } from "./notices.js";
import { count, newThread, type ThreadLog, turnIn } from "./thread.js";

interface Tracked extends ThreadLog {
  /** Null until the thread has been described. Title threads and sub-agents' are not the person's. */
  personal: boolean | null;
  /** The number of the last message that showed the thread being opened or used. */
  usedAt: number;
  updatedAt: number;
  version: string | null;
}

interface Request {
  method: string;
  params: Fields;
  /** How many turns of its thread were known when it was sent. */
  knownTurns: number;
}

interface Connection {
  threads: Map<string, Tracked>;
  pending: Map<unknown, Request>;
  version: string | null;
  unknown: Map<string, number>;
  seen: number;
}

/** The requests whose replies cannot be read without them. */
const PAGED = new Set(["thread/turns/list", "thread/items/list"]);
const OPENING = new Set(["thread/start", "thread/resume", "thread/fork"]);

/** The notifications that are understood or known not to matter, by name or by family. */
const KNOWN_NOTICE =
  /^(?:(?:thread|turn|item|account|app|command|fs|fuzzyFileSearch|hook|mcpServer|model|rawResponseItem|remoteControl|serverRequest|skills)\/|(?:initialized|error|warning|configWarning|deprecationNotice)$)/;

/** Reads one connection's messages. They carry no direction, and each side counts its own ids, so shapes decide. */
export function appServerReader(): ConversationReader {
  const connection: Connection = { threads: new Map(), pending: new Map(), version: null, unknown: new Map(), seen: 0 };
  const personal = () =>
    [...connection.threads.values()]
      .filter((thread) => thread.personal ?? thread.turns.length > 0)
      .sort((a, b) => a.usedAt - b.usedAt || a.updatedAt - b.updatedAt);
  const read = (thread?: Tracked) =>
    conversationOf(thread ?? newThread(null), connection.version ?? thread?.version ?? null, connection.unknown);
  return {
    push: (record) => take(connection, fields(record)),
    read: () => read(personal().at(-1)),
    all: () => personal().map(read),
  };
}

function take(connection: Connection, message: Fields): void {
  connection.seen++;
  if (typeof message.method === "string") takeCall(connection, message.method, message.id, fields(message.params));
  else if ("result" in message) takeResult(connection, message.id, fields(message.result));
  else if (!("error" in message)) count(connection.unknown, "(untyped)");
}

function threadIn(connection: Connection, id: string): Tracked {
  let thread = connection.threads.get(id);
  if (!thread) {
    thread = Object.assign(newThread(id), { personal: null, usedAt: 0, updatedAt: 0, version: null });
    connection.threads.set(id, thread);
  }
  return thread;
}

function takeCall(connection: Connection, method: string, id: unknown, params: Fields): void {
  const threadId = string(params.threadId);
  const thread = threadId === null ? null : threadIn(connection, threadId);
  if (id === undefined && !KNOWN_NOTICE.test(method)) count(connection.unknown, method);
  if (method === "initialize") {
    connection.pending.clear();
    for (const known of connection.threads.values()) forgetRequests(known);
  } else if (PAGED.has(method) || OPENING.has(method)) {
    connection.pending.set(id, { method, params, knownTurns: thread?.turns.length ?? 0 });
  } else if (method === "thread/started") {
    describe(connection, fields(params.thread), true);
  } else if (thread) {
    if (method === "turn/started") thread.usedAt = connection.seen;
    takeNotice(thread, { method, id, params }, connection.unknown);
  }
}

function takeResult(connection: Connection, id: unknown, result: Fields): void {
  if (result.answers !== undefined) {
    for (const thread of connection.threads.values()) takeReply(thread, id);
    return;
  }
  connection.version = /^[^/]*\/(\d\S*)/.exec(string(result.userAgent) ?? "")?.[1] ?? connection.version;
  if (result.thread === undefined && result.data === undefined) return;
  const request = connection.pending.get(id);
  connection.pending.delete(id);
  const thread = describe(connection, fields(result.thread), OPENING.has(request?.method ?? ""));
  if (thread && request && result.initialTurnsPage) {
    const params = fields(request.params.initialTurnsPage);
    takeTurnsPage(thread, list(fields(result.initialTurnsPage).data), { ...request, params });
  }
  const threadId = string(request?.params.threadId);
  if (!request || threadId === null) return;
  if (request.method === "thread/turns/list") takeTurnsPage(threadIn(connection, threadId), list(result.data), request);
  if (request.method === "thread/items/list") takeItemsPage(threadIn(connection, threadId), list(result.data), request);
}

function describe(connection: Connection, described: Fields, opened: boolean): Tracked | null {
  if (typeof described.id !== "string") return null;
  const thread = threadIn(connection, described.id);
  const delegated = fields(described.source).subAgent !== undefined || typeof described.parentThreadId === "string";
  thread.personal = !delegated && (described.ephemeral !== true || described.threadSource === "user");
  thread.version = string(described.cliVersion);
  if (typeof described.updatedAt === "number") thread.updatedAt = described.updatedAt;
  if (opened) thread.usedAt = connection.seen;
  if (list(described.turns).length > 0) mergeTurns(thread, list(described.turns), 0);
  return thread;
}

/** Pages run from the newest turn backwards unless the request says otherwise. */
function takeTurnsPage(thread: Tracked, turns: readonly unknown[], { params, knownTurns }: Request): void {
  const ascending = params.sortDirection === "asc";
  // The newest page, or the next one forwards, follows the turns known when it was asked for. Any other precedes them.
  const follows = ascending === Boolean(params.cursor);
  mergeTurns(thread, ascending ? turns : turns.toReversed(), follows ? knownTurns : 0);
}

/** Rows are `{turnId, item}`. They do not say how a turn stands, so they fill in only the turns that are known. */
function takeItemsPage(thread: Tracked, rows: readonly unknown[], { params }: Request): void {
  const descending = params.sortDirection === "desc";
  const byTurn = new Map<string, unknown[]>();
  for (const { turnId, item } of (descending ? rows.toReversed() : rows).map(fields)) {
    if (typeof turnId !== "string" || !thread.byId.has(turnId)) continue;
    const items = byTurn.get(turnId) ?? [];
    items.push(item);
    byTurn.set(turnId, items);
  }
  for (const [id, items] of byTurn) {
    const turn = turnIn(thread, id);
    mergeItems(turn, items, !descending && params.cursor ? turn.entries.length : 0);
  }
}
