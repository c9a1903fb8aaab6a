import { stubText } from "../timeline/stub.js";
import { at, type Fields, isFields, listAt } from "./json.js";

const MODEL_FIELDS = ["id", "model", "displayName", "hidden", "isDefault", "defaultReasoningEffort"];

export const stubWhole = (value: unknown): string =>
  stubText(typeof value === "string" ? value : JSON.stringify(value));

function briefModel(model: unknown): Fields {
  const efforts = listAt(model, "supportedReasoningEfforts").map((effort) => ({
    reasoningEffort: at(effort, "reasoningEffort"),
  }));
  return {
    ...Object.fromEntries(MODEL_FIELDS.map((key) => [key, at(model, key)])),
    supportedReasoningEfforts: efforts,
  };
}

/**
 * Shrinks the replies that list models, features, skills and settings. They are most of the front end's traffic, the
 * same in every run, and full of the vendor's prose. A reply does not name its method, so each is known by its keys.
 */
export function withoutCatalogue(message: Fields): Fields {
  const { result } = message;
  if (!isFields(result)) return message;
  const rows = listAt(result, "data");
  const lists = (key: string) => at(rows[0], key) !== undefined;
  if (lists("supportedReasoningEfforts")) return { ...message, result: { ...result, data: rows.map(briefModel) } };
  if (lists("defaultEnabled") || lists("skills")) return { ...message, result: { ...result, data: stubWhole(rows) } };
  return "config" in result && "origins" in result ? { ...message, result: stubWhole(result) } : message;
}
