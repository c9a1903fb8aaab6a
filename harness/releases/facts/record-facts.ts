// The facts that an agent's records show: each kind, each key path with its types, and the values that are a choice
// from a list.
import { isFields } from "../../../profiles/json.js";
import type { AgentRecord, RecordSource } from "../../../recorders/timeline/shapes.js";
import { isStub } from "../../../recorders/timeline/stub.js";
import type { Identity } from "./facts.schema.js";
import type { Mask } from "./masks.js";
import type { Sighted } from "./release-facts.js";

/** Any other key is data, such as a path or an id, whatever field holds it. */
const FIELD_NAME = /^[A-Za-z_$][\w$-]{0,63}$/;
const HAS_ID = /[0-9a-f]{8}|_\d+$/;
/** The fields whose values are a choice from a list, by their last word. */
const ENUMERATED =
  /(?:^|_|[a-z](?=[A-Z]))(?:(?:sub)?type|kinds?|status|state|role|mode|source|origin|reason|phase|level|operation|decisions?|trigger|policy|flags|entrypoint|delivery|behavior|destination|scope|tool_?name|event_?name|error(?:_?info)?)$/i;
/** A call names its tool in `name`, beside one of these. */
const CALL_ARGUMENTS = ["input", "arguments"];
const NAME = /^[A-Za-z][A-Za-z_/.:-]{1,47}$/;
/** A tag at the start of a line, or a marker in brackets that is all of one. */
const TAG = /^\s*(?:(<[A-Za-z][\w-]{1,47})[\s>]|(\[[A-Z][A-Za-z -]{8,60}\])$)/gm;

const typeOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

export const mergeTypes = (...types: (string | undefined)[]): string | undefined =>
  [...new Set(types.flatMap((type) => type?.split("|") ?? []))].sort().join("|") || undefined;

/** `ours` is the mask for the scenario's own words. */
export function recordFacts(record: AgentRecord, source: RecordSource, ours: Mask): Sighted[] {
  const { area, kind, at, userText = "" } = record;
  const found: Sighted[] = [];
  const add = (identity: Omit<Identity, "area">, intermittent: boolean | undefined, type?: string) =>
    found.push({ identity: { area, kind, ...identity }, form: { intermittent: intermittent || undefined, type }, at });

  function visit(value: unknown, path: string, key: string, intermittent: boolean, isChoice: boolean): void {
    // Redaction leaves a text in place of what it removes, or an object that holds only that.
    if (isStub(value) && (key === "redacted" || path.endsWith("[]"))) return;
    if (path !== "") add({ what: "field", path }, intermittent, isStub(value) ? undefined : typeOf(value));
    if (isChoice && typeof value === "string" && NAME.test(value) && ours(value) === value) {
      // The values that name the kind say nothing more.
      if (!kind.split(/[:/ ]/).includes(value)) add({ what: "value", path, value }, intermittent);
    }
    if (source.opaque.test(key)) return;
    if (Array.isArray(value)) for (const item of value) visit(item, `${path}[]`, key, intermittent, isChoice);
    if (!isFields(value)) return;
    const isCall = CALL_ARGUMENTS.some((name) => name in value);
    for (const [name, inner] of Object.entries(value)) {
      const isData = source.keyedByData.test(key) || !FIELD_NAME.test(name) || HAS_ID.test(name);
      const step = isData && name !== "redacted" ? "‹key›" : name;
      const choice = ENUMERATED.test(step) || (isCall && step === "name");
      visit(
        inner,
        path === "" ? step : `${path}.${step}`,
        step,
        intermittent || source.intermittentFields.test(step),
        choice,
      );
    }
  }

  if (kind === "") return [];
  add({ what: "kind" }, record.intermittent);
  // Whether a hook ran before the recording ended is luck, but what it is given when it does is not.
  visit(record.body, "", "", record.intermittent === true && area !== "hook", false);
  for (const { 1: tag, 2: marker = "", index } of userText.matchAll(TAG)) {
    const value = tag ? `${tag}>` : marker;
    const form = { intermittent: record.intermittent || undefined, value: tag && index === 0 ? "opening" : undefined };
    if (ours(value) === value) found.push({ identity: { area, what: "tag", kind, value }, form, at });
  }
  if (record.subagent) for (const { form } of found) form.subagent = true;
  // Only a kind keeps it: on fields it would split thousands of spans.
  if (record.client && found[0]) found[0].form.client = record.client;
  return found;
}
