/** What a gateway can see of a request, less all prose: names, types and short values. */
import { at, type Fields, fieldsOf, isFields, listAt, textAt } from "../../profiles/json.js";
import type { ModelRequest } from "../model/dialect.js";
import { type Finding, withoutIds } from "./finding.js";
import { leaves } from "./leaves.js";

/** Headers whose value is a fixed word. */
const FIXED_HEADERS = /^(accept|content-type|content-encoding|originator|x-app|[a-z]+-version)$/;
const SCHEMA_KEYS = ["input_schema", "parameters"];
/** Under these lie the conversation, the tools' names, and values that differ from run to run. */
const FREE_VALUE =
  /(^|[._-])(id|key|name|model|text|thinking|content|output|arguments|input|metadata|time|at)$|metadata\./i;
const WORD = /^[a-z][\w.-]{0,39}$/i;

/** A list holds items of several sorts, which have different fields. */
function sortOf(item: unknown): string {
  const group = listAt(item, "tools").length > 0 && textAt(item, "name");
  return [textAt(item, "type"), group || textAt(item, "role")].filter(Boolean).join(" ");
}

function describe(path: string, value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "an empty list";
  if (isFields(value)) return "an object";
  if (value === "") return "an empty string";
  const isFixed = !FREE_VALUE.test(path) && (typeof value !== "string" || WORD.test(value));
  return isFixed && withoutIds(WORD.test(String(value)) ? String(value) : "").search("<") < 0
    ? JSON.stringify(value)
    : `a ${typeof value}`;
}

function toolsIn(holder: unknown): Fields[] {
  return listAt(holder, "tools").flatMap((tool) =>
    listAt(tool, "tools").length > 0 ? toolsIn(tool) : [fieldsOf(tool)],
  );
}

function typeOf(schema: unknown): string {
  const values = listAt(schema, "enum");
  if (values.length > 0) return `one of ${values.map(String).sort().join(", ")}`;
  const choices = [...listAt(schema, "anyOf"), ...listAt(schema, "oneOf")];
  return choices.length > 0 ? choices.map(typeOf).join(" or ") : [at(schema, "type") ?? "any"].flat().join(" or ");
}

function* argumentsOf(schema: unknown, prefix = ""): Generator<[path: string, type: string]> {
  for (const [key, inner] of Object.entries(fieldsOf(at(schema, "properties")))) {
    yield [prefix + key, `${listAt(schema, "required").includes(key) ? "required" : "optional"}, ${typeOf(inner)}`];
    yield* argumentsOf(inner, `${prefix}${key}.`);
    yield* argumentsOf(at(inner, "items"), `${prefix}${key}[].`);
  }
}

export function* toolFindings({ body }: ModelRequest): Generator<Finding> {
  for (const tool of [body, ...listAt(body, "input")].flatMap(toolsIn)) {
    const name = String(tool.name ?? tool.type);
    yield { what: "request-tool", name };
    for (const [value, result] of SCHEMA_KEYS.flatMap((key) => [...argumentsOf(tool[key])])) {
      yield { what: "tool-argument", name, value, result };
    }
  }
}

export function* shapeFindings({ method, path, headers, body }: ModelRequest): Generator<Finding> {
  yield { what: "request-path", name: `${method} ${path}` };
  for (const [name, value] of Object.entries(headers)) {
    yield { what: "request-header", name, ...(FIXED_HEADERS.test(name) && { result: JSON.stringify(value) }) };
    if (!/beta/.test(name)) continue;
    for (const beta of String(value).split(",")) yield { what: "request-beta", name: beta.trim() };
  }
  // A tool's schema, and the arguments of a call, are no part of the API's shape.
  const stopsAt = (key: string) => SCHEMA_KEYS.includes(key);
  for (const [name, value] of leaves(body, { label: sortOf, stopsAt })) {
    if (/\.(type|role)$/.test(name) && /\]\.\w+$/.test(name)) continue;
    if (!/\[tool_use\]\.input\./.test(name)) yield { what: "request-field", name, result: describe(name, value) };
  }
}
