import { type Fields, fieldsOf, listOf, stringOf, stringsOf } from "../../json.js";
import type { ConversationReader } from "../../profile.js";
import { countKind } from "../../record-kind.js";
import { CLIENT_REQUESTS } from "./client-requests.js";
import { conversationOf } from "./conversation.js";
import { mergeItems, mergeTurns } from "./history.js";
import { forgetRequests, isUnderstoodRequest, takeNotice, takeReply } from "./notices.js";
import { dropTurnsFrom, newThread, rollBack, setLineage, type ThreadLog, turnIn } from "./thread.js";

interface Tracked extends ThreadLog {
  /** Null until the thread has been described. Title threads and sub-agents' are not the person's. */
  personal: boolean | null;
  /** The number of the last message that showed the thread being opened or used. */
  usedAt: number;
  updatedAt: number;
  version: string | null;
  /** How many turns were known when it was rewound by another client, to a point that only a read will show. */
  rewoundAt: number | null;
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
const REWINDING = new Set(["thread/revert", "thread/rollback"]);
const OPENING = new Set(["thread/start", "thread/resume", "thread/fork"]);

/** The notifications that are understood or known not to matter, by name or by family. */
const KNOWN_NOTICE =
  /^(?:(?:thread|turn|item|account|app|command|fs|fuzzyFileSearch|hook|mcpServer|model|modelProvider|process|project|rawResponseItem|remoteControl|serverRequest|skills|windows|windowsSandbox|autoApprovalReview|externalAgentConfig)\/|(?:initialized|error|warning|configWarning|guardianWarning|deprecationNotice)$)/;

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
    push: (record) => take(connection, fieldsOf(record)),
    read: () => read(personal().at(-1)),
    all: () => personal().map(read),
  };
}

function take(connection: Connection, message: Fields): void {
  connection.seen++;
  if (typeof message.method === "string") takeCall(connection, message.method, message.id, fieldsOf(message.params));
  else if ("result" in message) takeResult(connection, message.id, fieldsOf(message.result));
  else if (!("error" in message)) countKind(connection.unknown, "(untyped)");
}

function threadIn(connection: Connection, id: string): Tracked {
  let thread = connection.threads.get(id);
  if (!thread) {
    thread = Object.assign(newThread(id), { personal: null, usedAt: 0, updatedAt: 0, version: null, rewoundAt: null });
    connection.threads.set(id, thread);
  }
  return thread;
}

function takeCall(connection: Connection, method: string, id: unknown, params: Fields): void {
  const threadId = stringOf(params.threadId);
  const thread = threadId === null ? null : threadIn(connection, threadId);
  // A request of the server blocks its turn until it is answered, so one that is not understood must show.
  const isKnown =
    id === undefined ? KNOWN_NOTICE.test(method) : CLIENT_REQUESTS.has(method) || isUnderstoodRequest(method, params);
  if (!isKnown) countKind(connection.unknown, method);
  if (method === "initialize") {
    connection.pending.clear();
    for (const known of connection.threads.values()) forgetRequests(known);
  } else if (PAGED.has(method) || OPENING.has(method) || REWINDING.has(method)) {
    connection.pending.set(id, { method, params, knownTurns: thread?.turns.length ?? 0 });
  } else if (method === "thread/started") {
    describe(connection, fieldsOf(params.thread), true);
  } else if (thread) {
    for (const spawned of spawnedBy(fieldsOf(params.item))) threadIn(connection, spawned).personal = false;
    if (method === "thread/reverted") thread.rewoundAt = thread.turns.length;
    if (method === "turn/started") thread.usedAt = connection.seen;
    takeNotice(thread, { method, id, params }, connection.unknown);
  }
}

/** A client may get a subagent's events with no description of its thread. */
function spawnedBy(item: Fields): string[] {
  if (item.type === "subAgentActivity" && item.kind === "started") return stringsOf([item.agentThreadId]);
  return item.type === "collabAgentToolCall" && item.tool === "spawnAgent" ? stringsOf(item.receiverThreadIds) : [];
}

function takeResult(connection: Connection, id: unknown, result: Fields): void {
  if (result.answers !== undefined) {
    for (const thread of connection.threads.values()) takeReply(thread, id);
    return;
  }
  connection.version = /^[^/]*\/(\d\S*)/.exec(stringOf(result.userAgent) ?? "")?.[1] ?? connection.version;
  if (result.thread === undefined && result.data === undefined) return;
  const request = connection.pending.get(id);
  connection.pending.delete(id);
  if (request && REWINDING.has(request.method)) rewind(connection, request.params);
  const thread = describe(connection, fieldsOf(result.thread), OPENING.has(request?.method ?? ""));
  if (thread && request && result.initialTurnsPage) {
    const params = fieldsOf(request.params.initialTurnsPage);
    takeTurnsPage(thread, listOf(fieldsOf(result.initialTurnsPage).data), { ...request, params });
  }
  const threadId = stringOf(request?.params.threadId);
  if (!request || threadId === null) return;
  if (request.method === "thread/turns/list")
    takeTurnsPage(threadIn(connection, threadId), listOf(result.data), request);
  if (request.method === "thread/items/list")
    takeItemsPage(threadIn(connection, threadId), listOf(result.data), request);
}

function rewind(connection: Connection, { threadId, beforeTurnId, numTurns }: Fields): void {
  const thread = connection.threads.get(stringOf(threadId) ?? "");
  if (!thread) return;
  thread.rewoundAt = null;
  if (typeof numTurns === "number") rollBack(thread, numTurns);
  else
    dropTurnsFrom(
      thread,
      thread.turns.findIndex(({ id }) => id === beforeTurnId),
    );
}

/** After another client's rewind, the turns that a read up to the newest no longer has are gone. */
function dropUnread(thread: Tracked, newest: readonly unknown[]): void {
  if (thread.rewoundAt === null) return;
  const ids = new Set(newest.map((turn) => fieldsOf(turn).id));
  const later = thread.turns.splice(thread.rewoundAt);
  dropTurnsFrom(thread, thread.turns.findLastIndex(({ id }) => ids.has(id)) + 1);
  thread.turns.push(...later);
  thread.rewoundAt = null;
}

function describe(connection: Connection, described: Fields, opened: boolean): Tracked | null {
  if (typeof described.id !== "string") return null;
  const thread = threadIn(connection, described.id);
  const delegated = fieldsOf(described.source).subAgent !== undefined || typeof described.parentThreadId === "string";
  thread.personal = !delegated && (described.ephemeral !== true || described.threadSource === "user");
  setLineage(thread, {
    subagent: fieldsOf(described.source).subAgent,
    threadSource: described.threadSource,
    parent: described.parentThreadId ?? described.forkedFromId,
  });
  thread.version = stringOf(described.cliVersion);
  if (typeof described.updatedAt === "number") thread.updatedAt = described.updatedAt;
  if (opened) thread.usedAt = connection.seen;
  const turns = listOf(described.turns);
  if (turns.length > 0) {
    dropUnread(thread, turns);
    mergeTurns(thread, turns, 0);
  }
  return thread;
}

/** Pages run from the newest turn backwards unless the request says otherwise. */
function takeTurnsPage(thread: Tracked, turns: readonly unknown[], { params, knownTurns }: Request): void {
  const ascending = params.sortDirection === "asc";
  // The newest page, or the next one forwards, follows the turns known when it was asked for. Any other precedes them.
  const follows = ascending === Boolean(params.cursor);
  // A short page of only newer turns says nothing of the older ones.
  const reachesBack =
    turns.length === 0 || turns.some((turn) => isOlder(thread, turn)) || turns.length < Number(params.limit);
  if (!ascending && !params.cursor && reachesBack) dropUnread(thread, turns);
  mergeTurns(thread, ascending ? turns : turns.toReversed(), follows ? knownTurns : 0);
}

function isOlder({ turns, rewoundAt }: Tracked, turn: unknown): boolean {
  return turns.slice(0, rewoundAt ?? 0).some(({ id }) => id === fieldsOf(turn).id);
}

/** Rows are `{turnId, item}`. They do not say how a turn stands, so they fill in only the turns that are known. */
function takeItemsPage(thread: Tracked, rows: readonly unknown[], { params }: Request): void {
  const descending = params.sortDirection === "desc";
  const byTurn = new Map<string, unknown[]>();
  for (const { turnId, item } of (descending ? rows.toReversed() : rows).map(fieldsOf)) {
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
