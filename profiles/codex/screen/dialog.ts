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

/** Start-up dialogs, by a row that only they have. Early releases show the welcome above the trust question too. */
const STARTUP: [RegExp, string][] = [
  [/^ {2}(?:Trust this folder\?|Do you trust the contents of )/, "trust"],
  [/^ {2}(?:Welcome to Codex|Sign in with ChatGPT to use Codex|Finish signing in)/, "login"],
  [/^[› ] \d\. (?:Try new model|Use existing model)$/, "model-migration"],
  [/^[› ] \d\. (?:Update now|Skip until next version)/, "update"],
  [/^ {2}Hooks need review$/, "hooks-review"],
];

const MENUS: [RegExp, string][] = [
  [/Permissions/, "permissions"],
  [/^Usage/, "usage"],
];

/** Reads a screen whose last rows are a dialog's key hints. */
export function readDialog(frame: Frame, traits: Traits): Partial<ScreenReading> | null {
  const pager = readPager(frame);
  if (pager) return pager;
  if (asksAboutServer(frame)) return { surface: "startup", view: "server-settings", activity: "idle" };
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
  return readStatusModal(frame, start, traits) ?? readStartup(frame) ?? (list && readMenu(frame, list, traits));
}

function readStatusModal(frame: Frame, hints: number, traits: Traits): Partial<ScreenReading> | null {
  const top = frame.lines.findLastIndex((line) => line.startsWith("  >_ Session status"));
  if (top === -1 || !lineAt(frame, hints).includes(" tabs ")) return null;
  const { activity } = readTranscript(frame, top, traits);
  return { surface: "panel", view: "status", activity, status: readStatus(frame.lines.slice(top, hints)) };
}

/** The transcript viewer and the list of sessions fill the screen, down to a rule that gives the position. */
function readPager(frame: Frame): Partial<ScreenReading> | null {
  const rule = marginAbove(frame, frame.lines.length);
  const line = lineAt(frame, rule);
  if (!line.startsWith("───") || !line.endsWith("% ─")) return null;
  const hints = lineAt(frame, rule + 1);
  if (/^ enter (?:resume|fork)/.test(hints)) return { surface: "menu", view: "resume" };
  return hints.startsWith(" ↑/↓ to scroll") ? { surface: "panel", view: "transcript" } : null;
}

/** The one start-up dialog with no key hints: it ends with its last option. */
function asksAboutServer({ lines, top }: Frame): boolean {
  return (
    /^[› ] \d\. Cancel$/.test(lines.at(-1) ?? "") &&
    lines.slice(top).find(Boolean) === "  Background server has incompatible feature settings"
  );
}

function readStartup(frame: Frame): Partial<ScreenReading> | null {
  // Under a transcript cell, the same words are somebody's text.
  const cell = frame.lines.findLastIndex((line) => line.startsWith("• "));
  const rows = frame.lines.slice(Math.max(frame.top, cell === -1 ? 0 : nextMargin(frame, cell)));
  const view = STARTUP.find(([pattern]) => rows.some((line) => pattern.test(line)))?.[1];
  return view ? { surface: "startup", view, activity: "idle" } : null;
}

function nextMargin(frame: Frame, y: number): number {
  const next = frame.lines.findIndex((line, at) => at > y && atMargin(line));
  return next === -1 ? frame.lines.length : next;
}

function readMenu(frame: Frame, list: OptionList, traits: Traits): Partial<ScreenReading> {
  const top = paragraphStart(frame, filledAbove(frame, paragraphStart(frame, list.top)));
  const title = lineAt(frame, top).trim();
  const models = readModels(title, list);
  const view = models ? "model-picker" : (MENUS.find(([pattern]) => pattern.test(title))?.[1] ?? "list");
  return { surface: "menu", view, models, activity: readTranscript(frame, top, traits).activity };
}
