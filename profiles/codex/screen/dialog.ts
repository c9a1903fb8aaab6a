import type { ScreenReading } from "../../reading.schema.js";
import { unwrap } from "../../screen/unwrap.js";
import type { Traits } from "../versions.js";
import { readApproval } from "./approval.js";
import { atMargin, type Frame, filledAbove, lineAt, marginAbove, paragraphStart } from "./frame.js";
import { readModels } from "./models.js";
import { type OptionList, optionsAbove } from "./options.js";
import { readAsyncQuestion, readBlockingQuestion } from "./question.js";
import { readStatus } from "./status.js";
import { readTranscript } from "./transcript.js";

/** Every dialog ends with rows of key hints, which start with a key and offer a way on or out. */
const STARTS_WITH_KEY = /^(?:Press |Use )?(?:enter|esc|tab|space|ctrl|shift|option|[←↑^])/i;
const WAY_OUT = /\b(?:back|cancel|close|confirm|continue|dismiss|exit|quit|select|submit)\b/;
/** The composer's own hints, and its popups', which inline releases draw at the bottom. */
const COMPOSER_HINT = /again to (?:quit|edit)|\binsert\b/;

/** Dialogs that take the whole screen, by a row that only they have. */
const FULL_SCREEN: [RegExp, ScreenReading["surface"], string][] = [
  [/^ {2}(?:Welcome to Codex|Sign in with ChatGPT to use Codex|Finish signing in)/, "startup", "login"],
  [/^ {2}(?:Trust this folder\?|Do you trust the contents of this directory)/, "startup", "trust"],
  [/^[› ] \d\. (?:Try new model|Use existing model)$/, "startup", "model-migration"],
  [/^[› ] \d\. (?:Update now|Skip until next version)/, "startup", "update"],
  [/^ ?(?:Resume|Fork) a previous session/, "menu", "resume"],
  [/^\/ T R A N S C R I P T/, "panel", "transcript"],
];

const MENUS: [RegExp, string][] = [
  [/Permissions/, "permissions"],
  [/^Usage/, "usage"],
];

/** Reads a screen whose last rows are a dialog's key hints. */
export function readDialog(frame: Frame, traits: Traits): Partial<ScreenReading> | null {
  const start = paragraphStart(frame, frame.lines.length - 1);
  const rows = frame.lines.slice(Math.max(0, start));
  const hints = unwrap(rows);
  if (!STARTS_WITH_KEY.test(hints) || !WAY_OUT.test(hints) || COMPOSER_HINT.test(hints)) return null;
  if (rows.some(atMargin)) return null;
  if (/to submit (?:answer|all)/.test(hints)) {
    return { surface: "question", activity: "working", question: readBlockingQuestion(frame, start) };
  }
  if (/\bsubmit {2}.* skip\b/.test(hints)) {
    const { question, top } = readAsyncQuestion(frame, start);
    return { surface: "question", activity: readTranscript(frame, top, traits).activity, question };
  }
  const list = optionsAbove(frame, start);
  const asked = list && readApproval(frame, list);
  if (asked) {
    // A plan is put to the person once its turn has ended.
    return {
      surface: "approval",
      activity: asked.approval.kind === "plan" ? "idle" : "working",
      approval: asked.approval,
    };
  }
  return readStatusModal(frame, start, traits) ?? readFullScreen(frame) ?? (list && readMenu(frame, list, traits));
}

function readStatusModal(frame: Frame, hints: number, traits: Traits): Partial<ScreenReading> | null {
  const top = frame.lines.findLastIndex((line) => line.startsWith("  >_ Session status"));
  if (top <= marginAbove(frame, hints) && !/\btabs\b.*\bcopy\b/.test(lineAt(frame, hints))) return null;
  if (top === -1) return null;
  const { activity } = readTranscript(frame, top, traits);
  return { surface: "panel", view: "status", activity, status: readStatus(frame.lines.slice(top, hints)) };
}

function readFullScreen(frame: Frame): Partial<ScreenReading> | null {
  const visible = frame.lines.slice(frame.top);
  // A transcript cell shows that the same words are somebody's text, under a dialog of another kind.
  const cell = visible.findLastIndex((line) => line.startsWith("• "));
  for (const [pattern, surface, view] of FULL_SCREEN) {
    const at = visible.findLastIndex((line) => pattern.test(line));
    if (at === -1) continue;
    if (surface !== "startup") return { surface, view };
    if (cell === -1 || cell > at) return { surface, view, activity: "idle" };
  }
  return null;
}

function readMenu(frame: Frame, list: OptionList, traits: Traits): Partial<ScreenReading> {
  const top = paragraphStart(frame, filledAbove(frame, paragraphStart(frame, list.top)));
  const title = lineAt(frame, top).trim();
  const models = readModels(title, list);
  const view = models ? "model-picker" : (MENUS.find(([pattern]) => pattern.test(title))?.[1] ?? "list");
  return { surface: "menu", view, models, activity: readTranscript(frame, top, traits).activity };
}
