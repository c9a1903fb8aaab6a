import type { Answers, Decision, Move } from "../../profile.js";
import type { Ask, Question, QuestionReading, ScreenReading } from "../../reading.schema.js";
import { cleanText } from "../prompt.js";
import { DIALOG_WAITING } from "../screen/composer.js";
import type { Traits } from "../versions.js";
import { letters } from "./send.js";

/**
 * From 2.1.251 a new dialog ignores keys for a moment, and shows no sign of it. Keys sent within 75 ms were often
 * lost, and none from 150 ms on. This is twice that.
 */
const DIALOG_PAUSE: Move = { pauseMs: 300 };

/** Options are picked by one digit, and the entry for free text takes the next one. */
const MAX_OPTIONS = 8;

type Check = (page: QuestionReading) => boolean;

export function canAnswer(ask: Ask): boolean {
  // Beside previews the keys differ, and there is no entry for free text.
  const takesDigits = ({ secret, previews, options }: Question) =>
    !secret && !previews && options.length > 0 && options.length <= MAX_OPTIONS;
  return ask.questions.length > 0 && ask.questions.every(takesDigits);
}

export function planAnswer(traits: Traits, ask: Ask, answers: Answers): Move[] {
  const count = ask.questions.length;
  const moves = ask.questions.flatMap((question, index) => {
    const onPage = (what: string, check: Check): Move => ({
      until: ({ surface, question: page }) =>
        surface === "question" && page?.index === index && shows(page, question) && check(page),
      what: `${what} of question ${index + 1}`,
    });
    // Digits toggle, and are text in the entry for free text, so a page that a person has begun gets no keys.
    const fresh = onPage("the untouched page", (page) => isUntouched(page, question));
    const values = answers[index] ?? [];
    return [fresh, DIALOG_PAUSE, fresh, ...(question.multiSelect ? tick : pick)(question, values, onPage)];
  });
  if (count === 1 && !(ask.questions[0]?.multiSelect && traits.reviewsLoneMultiSelect)) return moves;
  const review: Move = {
    until: ({ question: page }) => page !== null && page.index === page.count && page.selected === 0,
    what: "the review page",
  };
  return [...moves, review, DIALOG_PAUSE, review, { key: "Enter" }];
}

function shows(page: QuestionReading, question: Question): boolean {
  const shown = letters(page.text ?? "");
  return page.multiSelect === question.multiSelect && shown !== "" && letters(question.text).endsWith(shown);
}

function isUntouched(page: QuestionReading, question: Question): boolean {
  const highlight = page.selected ?? Number.POSITIVE_INFINITY;
  if (!question.multiSelect) return highlight < question.options.length;
  return highlight === 0 && !page.options.some(({ checked }) => checked);
}

type OnPage = (what: string, check: Check) => Move;

/** An option's digit submits the page. The digit after the last option's opens the entry for free text. */
function pick(question: Question, values: readonly string[], onPage: OnPage): Move[] {
  const text = values.join(", ");
  const chosen = question.options.indexOf(text);
  if (chosen !== -1) return [{ type: String(chosen + 1) }];
  const free = question.options.length;
  return [
    { type: String(free + 1) },
    onPage("the entry for free text", (page) => page.selected === free),
    ...write(text, free, onPage),
    { key: "Enter" },
  ];
}

/** Digits toggle without moving the pointer, which then walks down through the free text to the page's button. */
function tick(question: Question, values: readonly string[], onPage: OnPage): Move[] {
  const moves: Move[] = [];
  const free = question.options.length;
  question.options.forEach((label, index) => {
    if (!values.includes(label)) return;
    moves.push(
      { type: String(index + 1) },
      onPage(`a tick on option ${index + 1}`, (page) => page.options[index]?.checked === true),
    );
  });
  for (let row = 1; row <= free; row++) {
    moves.push(
      { key: "Down" },
      onPage(`the pointer on option ${row + 1}`, (page) => page.selected === row),
    );
  }
  const text = values.filter((value) => !question.options.includes(value)).join(", ");
  if (text !== "") moves.push(...write(text, free, onPage));
  return [
    ...moves,
    { key: "Down" },
    onPage("the pointer on the button", (page) => page.selected === null),
    { key: "Enter" },
  ];
}

function write(answer: string, entry: number, onPage: OnPage): Move[] {
  const text = cleanText(answer);
  const typed: Check = ({ options }) => {
    const shown = `${options[entry]?.label ?? ""}${options[entry]?.description ?? ""}`;
    return shown.includes("[Pasted text #") || letters(shown) === letters(text);
  };
  return [{ paste: text }, onPage("the typed answer", typed)];
}

/** Whole labels, since every other "Yes, …" saves a rule or approves later calls too. */
const LABELS: Record<Decision, RegExp> = {
  once: /^Yes(?:, manually approve edits|, and switch to default \(ask each time\).*|, enter plan mode|, run it)?$/,
  deny: /^No(?:$|, and tell Claude|, start implementing)/,
};

export function planDecision({ approval, view, draft }: ScreenReading, decision: Decision): Move[] | null {
  if (!approval) return null;
  const key = approval.options.find(({ label }) => LABELS[decision].test(label))?.key;
  // A plan's dialog offers feedback in place of a plain No. Esc rejects it.
  const escapes = decision === "deny" && approval.kind === "plan";
  if (!key && !escapes) return null;
  const open: Move = {
    until: (reading) => reading.surface === "approval" && reading.approval?.fingerprint === approval.fingerprint,
    what: "the same approval dialog",
  };
  // A draft keeps the keyboard from the dialog until it is stashed. With no draft, the key would bring a stash back.
  const stash: Move[] = draft === null ? [] : [{ key: "Ctrl+S" }];
  const uncover = view === DIALOG_WAITING ? [...stash, open] : [];
  return [...uncover, DIALOG_PAUSE, open, key ? { type: key } : { key: "Escape" }];
}
