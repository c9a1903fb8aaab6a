// The output of `claude -p`, with `--output-format stream-json` or `json`. Only a `result` line ends a turn.
import { type Fields, fieldsOf, stringOf, stringsOf } from "../json.js";
import type { ConversationReader } from "../profile.js";
import type { Conversation, TurnStatus } from "../reading.schema.js";
import { countKind } from "../record-kind.js";
import { textOf } from "./content.js";
import { INTERRUPTION, replyIn, resultsIn, statedOrigin, userMessage } from "./transcript/rows.js";
import { advance, newTurn, retract, type TurnState, toTurn } from "./transcript/turn.js";

/** Lines that say nothing about who said what, or how a turn ended. Most kinds of `system` line do not either. */
const IGNORED = new Set(
  `active_goal auth_status command_lifecycle control_cancel_request control_request control_response conversation_reset
  keep_alive prompt_suggestion rate_limit_event stream_event tool_progress
  tool_use_summary`.split(/\s+/),
);

interface Session {
  id: string | null;
  version: string | null;
  turns: TurnState[];
  /** The turn that lines go to, and whether its `system/init` has come. */
  current: { turn: TurnState; started: boolean; hasTask: boolean } | null;
  /** Turns that started a background task. 2.1.358 holds their result back until the task's own turn is over. */
  held: TurnState[];
}

export function streamReader(): ConversationReader {
  const sessions: Session[] = [];
  const unknownKinds = new Map<string, number>();
  let session = newSession();

  function push(line: Fields): void {
    const id = stringOf(line.session_id);
    const take = HANDLERS.get(line.type);
    if (!take && !IGNORED.has(stringOf(line.type) ?? "")) countKind(unknownKinds, stringOf(line.type) ?? "(no type)");
    // A subagent's lines are mixed in with its parent's.
    if (!take || typeof line.parent_tool_use_id === "string") return;
    // The output of several runs may be in one file. Within a run, the id changes only at the start of a turn.
    // With `--output-format json` a run is its result alone.
    const opensRun = line.subtype === "init" || line.type === "result" || !session.current;
    if (id && session.id && id !== session.id && opensRun) {
      if (session.turns.length > 0) sessions.push(session);
      session = newSession();
    }
    session.id ||= id;
    // When the model refuses and another takes over, what the first had said is withdrawn, even after the turn's result.
    const withdrawn = stringsOf(line.supersedes ?? line.retracted_message_uuids);
    for (const turn of withdrawn.length > 0 ? session.turns : []) retract(turn, withdrawn);
    take(session, line);
  }

  const read = ({ id, version, turns, held }: Session): Conversation => ({
    sessionId: id,
    version,
    turns: turns.map((turn, index) => toTurn(turn, index < turns.length - 1 && !held.includes(turn))),
    unknownKinds: Object.fromEntries(unknownKinds),
  });
  return {
    push(record) {
      // With `--verbose`, `--output-format json` prints all the lines as one array.
      for (const line of Array.isArray(record) ? record : [record]) push(fieldsOf(line));
    },
    read: () => read(session),
    all: () => [...sessions, session].map(read),
  };
}

const HANDLERS = new Map<unknown, (session: Session, line: Fields) => void>([
  ["system", takeSystem],
  ["user", takeUser],
  ["assistant", takeAssistant],
  ["result", takeResult],
]);

function newSession(): Session {
  return { id: null, version: null, turns: [], current: null, held: [] };
}

function currentTurn(session: Session, line: Fields): TurnState {
  if (session.current) return session.current.turn;
  const count = session.turns.length;
  // The first turn is the caller's. A later one may be a background task's, which only its result tells.
  const turn = newTurn(stringOf(line.uuid) ?? `turn-${count + 1}`, null, count === 0 ? "human" : "unknown", true);
  session.turns.push(turn);
  session.current = { turn, started: false, hasTask: false };
  return turn;
}

function takeSystem(session: Session, line: Fields): void {
  if (line.subtype === "task_started" && session.current) session.current.hasTask = true;
  if (line.subtype !== "init") return;
  session.version = stringOf(line.claude_code_version) ?? session.version;
  if (session.current?.started) {
    if (session.current.hasTask) session.held.push(session.current.turn);
    session.current = null;
  }
  session.current = { turn: currentTurn(session, line), started: true, hasTask: false };
}

/** Prompts are echoed only with `--replay-user-messages`. */
function takeUser(session: Session, line: Fields): void {
  const text = textOf(fieldsOf(line.message).content);
  const results = resultsIn(line, line.tool_use_result);
  if (results && session.current) advance(session.current.turn, results);
  else if (line.isReplay === true && !text.startsWith("<local-command-"))
    takePrompt(currentTurn(session, line), line, text);
  else if (text.startsWith(INTERRUPTION) && session.current) session.current.turn.outcome = "interrupted";
}

function takePrompt(turn: TurnState, line: Fields, text: string): void {
  const message = userMessage(text, statedOrigin(line) ?? "human", line.origin);
  // Prompts that were queued together are echoed one by one, and then joined into the one that the model gets.
  const merged = !turn.replied && text.startsWith(`${turn.messages.map((earlier) => earlier.text).join("\n")}\n`);
  if (merged) turn.messages = [];
  turn.messages.push(message);
  if (turn.messages.length > 1 || turn.replied) return;
  turn.prompt = message.text;
  turn.origin = message.origin ?? "unknown";
}

function takeAssistant(session: Session, line: Fields): void {
  const turn = currentTurn(session, line);
  const reply = replyIn(line);
  if (reply) advance(turn, reply);
}

function takeResult(session: Session, line: Fields): void {
  const text = stringOf(line.result);
  const held = session.held.findIndex((turn) => text !== null && turn.lastText === text);
  const turn = (held === -1 ? undefined : session.held.splice(held, 1)[0]) ?? currentTurn(session, line);
  if (held === -1) session.current = null;
  turn.outcome = outcomeOf(line, turn);
  turn.ended = true;
  turn.origin = statedOrigin(line) ?? (turn.origin === "unknown" && turn.prompt === null ? "human" : turn.origin);
  if (turn.outcome !== "completed" || !text) return;
  // Plain `--output-format json` has no other line, and a local command's text comes from no model.
  if (!turn.replied) turn.messages.push({ role: "assistant", text });
  turn.lastText = text;
}

/** An API error has the subtype `success`, and up to 2.1.150 the terminal reason `completed` too. */
function outcomeOf(result: Fields, turn: TurnState): Exclude<TurnStatus, "running"> {
  const reason = stringOf(result.terminal_reason) ?? "completed";
  if (reason.startsWith("aborted") || turn.outcome === "interrupted") return "interrupted";
  if (result.is_error === true || result.subtype !== "success") return "failed";
  // A hook can stop a turn, or defer its tool call, with no error.
  return reason === "completed" ? "completed" : "unknown";
}
