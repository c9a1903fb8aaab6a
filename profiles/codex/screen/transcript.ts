import type { Activity, QuestionReading, StatusReading } from "../../reading.schema.js";
import { type Frame, lineAt } from "../../screen/frame.js";
import type { Traits } from "../versions.js";
import { filledAbove, isRule, marginAbove, mayBe, rowBetween } from "./frame.js";
import { readCollapsedQuestion } from "./question.js";
import { readStatusCard } from "./status.js";

export interface Transcript {
  activity: Activity;
  /** The activity comes from the rows pinned over the composer, which stay when the transcript is scrolled. */
  pinned: boolean;
  status: StatusReading | null;
  question: QuestionReading | null;
}

/** The heading is the model's, such as a summary of its reasoning. Only the dim timer after it is fixed. */
const TIMER = / \((?:\d+h )?(?:\d+m )?\d+s(?: •|\)|…| …)/;
const QUEUE = /^• (?:Queued follow-up inputs$|Messages to be submitted )/;
const TURN_FOOTER =
  /^ {2}(?:Worked for [<\d]|(?:done )?(?:\w{3} \d{1,2}(?:, \d{4})?(?: at|,) )?\d{1,2}:\d\d(?: ?[AP]M)?(?:$| [·•]))/;
/** Rows that Codex draws over the composer, or in the transcript, whether or not a turn runs. */
const ASIDE = /^ {2}\d+ background terminals? running|^ {2,}(?:Tip: |↓ |⚠ )/;
/** A notice has the bullet and the styles of a reply, and a goal's turn has no prompt. So only the words tell them apart. */
const NOTICE_OPENINGS = [
  "Model changed to |Permissions updated to |(?:Service tier|Personality|Fast mode) (?:set to |cleared)",
  "(?:Vim|Raw output) mode (?:enabled|disabled|on:|off:)|IDE context is o|Working directory changed to",
  "(?:Thread|Session) renamed |Reconnected\\. No input was resent",
  "Copied .* to clipboard|Saved conversation to |Unrecognized command |Switched back to main thread",
  "Goal (?:cleared|paused|complete)|No goal (?:is currently set|to clear)|Stopping all background terminals",
  // A subagent, by its path in the tree of agents. In a fixture, redaction may have replaced the first part.
  "Completed `(?:/[\\w-]+){2,}`$",
].join("|");
const NOTICE = new RegExp(
  `^(?:⚠|ⓘ|• (?:${NOTICE_OPENINGS})|■ (?:'/|Sign in )|/(?:mcp|ps)$|🔌 +MCP Tools$|Background terminals$)`,
);
/** Codex refuses a fork or a rewind while a turn runs. */
const FORK_OR_REWIND =
  /^(?:• (?:Thread forked from |Fork created\.|Conversation reverted to |You’re continuing )|To continue this session, run )/;
const COMPACTED = /^• Context compacted(?: · [<\d][\dhms ]*)?$/;
const AFTER_BANNER = /^(?: {2}Tip: |To continue this session, run )/;
const BANNER = /^ {2}>_ OpenAI Codex \(v/;

/**
 * Reads the transcript cells above row `end`, latest first. A cell is a row at the margin and those under it.
 * `still` is set when the composer's hints show that no text is streaming.
 */
export function readTranscript(frame: Frame, end: number, traits: Traits, still = false): Transcript {
  const found: Transcript = { activity: "unknown", pinned: false, status: null, question: null };
  const top = pinnedTop(frame, end);
  let below = end;
  let head = marginAbove(frame, below);
  for (; below > top; head = marginAbove(frame, below)) {
    if (!lineAt(frame, head).startsWith("• Queued")) found.pinned = true;
    else found.question ??= readCollapsedQuestion(frame, head, below);
    below = head;
  }
  if (!endsTurn(frame, head, below)) found.status = readStatusCard(frame, head, below)?.status ?? null;
  if (found.pinned) return { ...found, activity: "working" };
  // A row cut short may be a Working row that has lost its timer, and a bare prompt is about to get one.
  const settled = still && !lineAt(frame, head).endsWith("…") && !isBarePrompt(frame, head);
  found.activity = settled ? "idle" : activityAbove(frame, below, traits);
  return found;
}

/** The first of the rows pinned over row `end`, which are the Working row and the queue; `end` if there are none. */
export function pinnedTop(frame: Frame, end: number): number {
  for (let below = end; ; ) {
    const head = marginAbove(frame, below);
    if (!isQueue(frame, head, below, end) && !isWorkingRow(frame, head, below)) return below;
    below = head;
  }
}

/** On the top row a prompt is only pinned there, over whatever part of its turn is in view. */
function isBarePrompt(frame: Frame, head: number): boolean {
  return head > frame.top && lineAt(frame, head).startsWith("›");
}

function isQueue(frame: Frame, head: number, below: number, end: number): boolean {
  if (!QUEUE.test(lineAt(frame, head)) || endsTurn(frame, head, below)) return false;
  // An assistant message may start with the same words, but has no dim rows.
  const entry = rowBetween(frame, head, below, /^ {2}[↳?] /);
  return entry === -1 ? below === end : mayBe(frame, "dim", entry, 2);
}

function isWorkingRow(frame: Frame, head: number, below: number): boolean {
  const line = lineAt(frame, head);
  const timer = TIMER.exec(line);
  if (!timer || line.startsWith("›") || !mayBe(frame, "dim", head, timer.index + 1)) return false;
  return frame.styled || !endsTurn(frame, head, below);
}

/** Whether a cell is closed by the row with the time, and with it a turn. */
function endsTurn(frame: Frame, head: number, below: number): boolean {
  let last = filledAbove(frame, below);
  while (last > head && ASIDE.test(lineAt(frame, last))) last = filledAbove(frame, last);
  const alone = last > head && lineAt(frame, last - 1) === "";
  return alone && TURN_FOOTER.test(lineAt(frame, last)) && mayBe(frame, "dim", last, 2);
}

/**
 * Only its dim style tells a footer from a row of a reply that is still streaming. Without styles it counts if the
 * release draws footers, and either a notice has followed it or the composer's hints would show a stream.
 */
function mayBeImitated(frame: Frame, isLast: boolean, traits: Traits): boolean {
  return !frame.styled && (!traits.turnFooter || (isLast && !traits.streamHint));
}

/** With no Working row, a turn is over only if its end is in view and nothing that a turn prints has followed. */
function activityAbove(frame: Frame, end: number, traits: Traits): Activity {
  let output = false;
  for (let below = end; below > 0; ) {
    const head = marginAbove(frame, below);
    const line = lineAt(frame, head);
    if (endsTurn(frame, head, below)) return output || mayBeImitated(frame, below === end, traits) ? "unknown" : "idle";
    if (isBanner(frame, head, below)) return output ? "unknown" : "idle";
    // Only streaming text hides the Working row, so a compaction with nothing after it leaves no turn running.
    if (!output && COMPACTED.test(line) && lineAt(frame, below).startsWith("⚠")) return "idle";
    if (FORK_OR_REWIND.test(line)) return output ? "unknown" : "idle";
    // A review's findings arrive whole, and are the last thing in its turn.
    if (!output && line.startsWith("•") && lineAt(frame, filledAbove(frame, head)) === "<< Code review finished >>")
      return "idle";
    const card = readStatusCard(frame, head, below);
    if (card || NOTICE.test(line)) {
      below = card?.top ?? head;
      continue;
    }
    if (line.startsWith("■") || (isRule(line) && !output)) return output ? "unknown" : "idle";
    // A turn with tool calls folds them under its footer, which then stands above the reply.
    if (line.startsWith("▸ Worked for ")) return "idle";
    if (isBarePrompt(frame, head)) return traits.turnFooter || !output ? "working" : "unknown";
    if (line.startsWith("›")) return traits.turnFooter && !traits.streamHint && below === end ? "working" : "unknown";
    // A long error wraps back to the margin, so such a row is no cell of its own.
    output ||= head === -1 || /^[^\w`'"(/]/.test(line);
    below = head;
  }
  return "unknown";
}

function isBanner(frame: Frame, head: number, below: number): boolean {
  const line = lineAt(frame, head);
  // With only its foot in view, the banner is told from a card by what Codex prints under it.
  const foot = head === 0 && AFTER_BANNER.test(lineAt(frame, 1) || lineAt(frame, 2));
  if (line.startsWith("╰")) return foot || /^│ (?:directory|permissions):/.test(lineAt(frame, head - 1));
  if (line.startsWith("•") || line.startsWith("›") || line === "/status") return false;
  const header = rowBetween(frame, head, below, BANNER);
  // The card has the same header, but a blank row under it where the banner has the directory.
  return header !== -1 && lineAt(frame, header + 1) !== "" && mayBe(frame, "bold", header, 5);
}
