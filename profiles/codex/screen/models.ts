import type { ModelsReading } from "../../reading.schema.js";
import type { OptionList } from "./options.js";

const BADGES = / ?\((?:current|default)\)/g;

/** The page of the model picker that a menu's title names, or null for another menu. */
export function readModels(title: string, list: OptionList): ModelsReading | null {
  const page = /^(?:Select|Advanced) Reasoning/.test(title) ? "effort" : title.startsWith("Select Model") && "model";
  if (!page) return null;
  const options = list.options.map((option) => ({ ...option, label: option.label.replace(BADGES, "") }));
  const current = options[list.options.findIndex(({ label }) => label.includes("(current)"))]?.label ?? null;
  // Codex marks a longer list with an arrow and no count, so only the entries scrolled off the top can be counted.
  const hidden = Number(options[0]?.key ?? 1) - 1;
  return { options, selected: list.selected, page, current, effort: page === "effort" ? current : null, hidden };
}
