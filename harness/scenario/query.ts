import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { mapStrings } from "../../recorders/fixture/strings.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Measure, Query } from "./query.schema.js";
import { matching } from "./time-limit.js";

export const listOf = <T>(value: T | T[] | undefined): T[] => (value === undefined ? [] : ([value].flat() as T[]));

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The values at a dotted path, in which `*` is any item or key. */
export function valuesAt(root: unknown, path: string): unknown[] {
  let values = [root];
  for (const part of path.split(".")) {
    values = values.filter(isObject).flatMap((value) => (part === "*" ? Object.values(value) : [value[part]]));
  }
  return values.filter((value) => value !== undefined);
}

export function hasFields(value: unknown, fields: Record<string, unknown>): boolean {
  return Object.entries(fields).every(([path, wanted]) => {
    const found = valuesAt(value, path);
    return found.length === 0 ? wanted === null : found.some((each) => isDeepStrictEqual(each, wanted));
  });
}

export function containsText(value: unknown, text: string): boolean {
  if (typeof value === "string") return value.includes(text);
  return isObject(value) && Object.values(value).some((each) => containsText(each, text));
}

/** The positions of the events that a query selects, before `end`. */
export function select(timeline: readonly TimelineEvent[], query: Query, end = timeline.length): number[] {
  const { since, before, where = {} } = query;
  const placeOf = (id: string) => timeline.findIndex((event) => event.type === "truth" && event.checkpoint === id);
  const start = since ? placeOf(since) : 0;
  const stop = before ? Math.min(placeOf(before), end) : end;
  const found: number[] = [];
  for (let at = start; at >= 0 && at < stop; at++) {
    const event = timeline[at];
    if (event?.type !== query.type || !hasFields(event, where)) continue;
    if (query.has !== undefined && valuesAt(event, query.has).length === 0) continue;
    if (listOf(query.contains).every((text) => containsText(event, text))) found.push(at);
  }
  return found;
}

const distinct = (values: unknown[]) =>
  [...new Set(values.map((value) => JSON.stringify(value)))].sort().map((json) => JSON.parse(json));

const ofLastText = (summary: (text: string) => unknown) => (values: unknown[]) => {
  const last = values.at(-1);
  return typeof last === "string" ? summary(last) : null;
};

const SUMMARIES: Record<NonNullable<Measure["as"]>, (values: unknown[]) => unknown> = {
  any: (values) => values.length > 0,
  count: (values) => values.length,
  distinct: (values) => distinct(values).length,
  list: (values) => values,
  set: distinct,
  keys: (values) => distinct(values.filter(isObject).flatMap(Object.keys)),
  last: (values) => values.at(-1) ?? null,
  length: ofLastText((text) => text.length),
  sha256: ofLastText((text) => createHash("sha256").update(text).digest("hex")),
};

export function measure(timeline: readonly TimelineEvent[], wanted: Measure, end = timeline.length): unknown {
  const { pick, match, mask } = wanted;
  let values = select(timeline, wanted, end).flatMap((at) => (pick ? valuesAt(timeline[at], pick) : [timeline[at]]));
  if (match !== undefined) {
    const pattern = new RegExp(match, "su");
    const matched = (value: unknown) => {
      const found = typeof value === "string" ? pattern.exec(value) : null;
      return found ? [found[1] ?? found[0]] : [];
    };
    values = matching(match, () => values.flatMap(matched));
  }
  if (mask !== undefined) {
    const pattern = new RegExp(mask, "gsu");
    values = matching(mask, () => mapStrings(values, (text) => text.replace(pattern, "*")) as unknown[]);
  }
  return SUMMARIES[wanted.as ?? "any"](values);
}
