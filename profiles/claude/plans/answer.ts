import type { Answers, Move } from "../../profile.js";
import type { Ask, Question, QuestionReading } from "../../reading.schema.js";
import type { Traits } from "../versions.js";
import { DIALOG_PAUSE } from "./dialog-pause.js";
import { letters } from "./send.js";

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

function write(text: string, entry: number, onPage: OnPage): Move[] {
  const typed: Check = ({ options }) => {
    const shown = `${options[entry]?.label ?? ""}${options[entry]?.description ?? ""}`;
    return shown.includes("[Pasted text #") || letters(shown) === letters(text);
  };
  return [{ paste: text }, onPage("the typed answer", typed)];
}
