import type { Ask, Question } from "../../reading.schema.js";
import { type Fields, fieldsOf, listOf, stringOf } from "./fields.js";

const SEPARATOR = ", ";

/** The ask in an `AskUserQuestion` call. Its questions have no ids, so their positions serve. */
export function askOf(call: Fields): Ask {
  const questions = listOf(fieldsOf(call.input).questions).map((question, index) => ({
    id: String(index),
    text: stringOf(question.question) ?? "",
    options: listOf(question.options).map((option) => stringOf(option.label) ?? ""),
    multiSelect: question.multiSelect === true,
    secret: false,
  }));
  return { id: stringOf(call.id) ?? "", blocking: true, questions, state: "open", receipts: [] };
}

/** The ask after its result, whose answers are keyed by question text. A result with none declined it. */
export function settle(ask: Ask, answers: Fields | null, turnId: string): Ask {
  if (!answers) return { ...ask, state: "retired" };
  const receipts = ask.questions.flatMap((question) => {
    const answer = answers[question.text];
    const values = Array.isArray(answer)
      ? answer.map(String)
      : typeof answer === "string"
        ? split(question, answer)
        : null;
    return values ? [{ question: question.id, values, clientId: null, turnId }] : [];
  });
  return { ...ask, state: "resolved", receipts };
}

/** A multi-select answer is its labels joined by commas, then any free text. Both may hold commas of their own. */
function split(question: Question, answer: string): string[] {
  if (!question.multiSelect) return [answer];
  const labels = question.options.toSorted((a, b) => b.length - a.length);
  const values: string[] = [];
  let rest = answer;
  while (rest !== "") {
    const label = labels.find(
      (option) => !values.includes(option) && `${rest}${SEPARATOR}`.startsWith(option + SEPARATOR),
    );
    values.push(label ?? rest);
    rest = label === undefined ? "" : rest.slice(label.length + SEPARATOR.length);
  }
  return values;
}
