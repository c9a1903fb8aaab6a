// Total accessors for Codex's JSON, whose shape moves between releases: what is missing reads as empty.
import { isFields } from "../json.js";

export { type Fields, isFields, parseOrKeep } from "../json.js";

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isFields(inner) ? inner[key] : undefined), value);
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}
