// A capture may come from a session that is logged in, so it holds what no scripted run does: an account, and secrets.
import { isFields } from "../../../profiles/json.js";
import type { Profile } from "../../../profiles/profile.js";
import { plainText } from "../../../profiles/screen/screen.js";
import type { AgentRecorder } from "../../../recorders/agent.js";
import { mapStrings } from "../../../recorders/fixture/strings.js";
import { thisMachine } from "../../../recorders/redaction/machine.js";
import { createRedactor } from "../../../recorders/redaction/redact.js";
import { SECRET } from "../../../recorders/redaction/rules.js";
import type { EventOf, TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { findNamedSecrets, type Secret } from "./named-secrets.js";
import { findRandomTokens, piecesOfId } from "./random-tokens.js";
import { findAcrossRows, joinedRows } from "./wrapped-rows.js";

const EMAIL = /(?<!:\/\/[^\s/]{0,200})\b[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}\b/g;
const ACCOUNT_FIELD = /(?:(?:account|organi[sz]ation|org|user)_?(?:id|uuid)|email|repository_?url)$/i;
/** A shorter value, such as `1`, would take unrelated text with it. */
const SHORTEST_ID = 6;
const ID_FIELD = /(?:^|_)(?:uu)?ids?$|(?:I[dD]|Uuid|UUID)s?$/;
/** What a tool was given or gave. An id in there is not the agent's, and may open a door. */
const TOOL_DATA_FIELD = /^(?:input|arguments|result|structured_?content|wire_?tool_?inputs)$/i;

/** `secrets` is how many different ones were taken out. */
export function redactCapture(
  raw: readonly TimelineEvent[],
  agent: AgentRecorder,
  profile: Profile,
  words: string[],
): { timeline: TimelineEvent[]; secrets: number } {
  const events = raw.map((event) => agent.redact(event));
  const { named, account } = findNamedValues(events);
  const ids = new Set(events.flatMap((event) => agentsIds(event, profile)).flatMap(piecesOfId));
  const removed = new Set(named.map(({ value }) => value));

  const machine = { ...thisMachine([]), words: [...words, ...account] };
  const redactorOf = (secrets: Secret[]) =>
    createRedactor({ paths: { root: "/" }, binaries: [], machine: { ...machine, secrets } });
  const redact = redactorOf(named);

  // An id that is wrapped or cut short is still that id.
  const allIds = [...ids].join(" ");
  function randomTokens(text: string, isScreen = false): [start: number, end: number][] {
    const spans = [...findRandomTokens(text, ids)].filter((span) => !isScreen || !allIds.includes(text.slice(...span)));
    for (const span of spans) removed.add(text.slice(...span));
    return spans;
  }

  function withoutRandomTokens(text: string): string {
    let [result, from] = ["", 0];
    for (const [start, end] of randomTokens(text)) {
      result += text.slice(from, start) + SECRET;
      from = end;
    }
    return result + text.slice(from);
  }

  // A frame's tokens go to the redactor, which keeps each cell in its place.
  // Its rules are slow to compile, so it gets only the secrets that the frame shows.
  const redactors = new Map<string, typeof redact>();
  function redactFrame(frame: EventOf<"frame">): TimelineEvent {
    const tokens = findAcrossRows(plainText(frame.ansi), frame.cols, (text) => randomTokens(text, true));
    const secrets = [...named.filter(isShownOn(frame)), ...tokens.map((value) => ({ value }))];
    const key = JSON.stringify(secrets);
    const redactor = redactors.get(key) ?? redactorOf(secrets);
    redactors.set(key, redactor);
    const { title, ...rest } = redactor(frame) as EventOf<"frame">;
    return { ...rest, title: title && withoutRandomTokens(title) };
  }

  const timeline = events.map((event) =>
    event.type === "frame" ? redactFrame(event) : (mapStrings(redact(event), withoutRandomTokens) as TimelineEvent),
  );
  return { timeline, secrets: countDistinct(removed) };
}

/** The secrets and the details of an account that are known by their names. Each goes wherever it stands. */
function findNamedValues(events: readonly TimelineEvent[]): { named: Secret[]; account: Set<string> } {
  const texts = new Set<string>();
  const account = new Set<string>();
  for (const event of events) {
    const screen = event.type === "frame" && plainText(event.ansi);
    if (screen) for (const text of joinedRows(screen, event.cols)) texts.add(text);
    mapStrings(event.type === "frame" ? [screen, event.title] : event, (text, field) => {
      texts.add(field ? `${field}: "${text}"` : text);
      if (field && ACCOUNT_FIELD.test(field) && text.length >= SHORTEST_ID) account.add(text);
      if (text.includes("@")) for (const [address] of text.matchAll(EMAIL)) account.add(address);
      return text;
    });
    if (event.type === "transcript") for (const pair of namesWithValues(event.record)) texts.add(pair);
  }
  const named = new Map([...texts].flatMap(findNamedSecrets).map((each) => [`${each.name} ${each.value}`, each]));
  return { named: [...named.values()], account };
}

/** Gives `{"name": "A", "value": "b"}`, at any depth, as `A: "b"`. */
function namesWithValues(data: unknown): string[] {
  if (typeof data !== "object" || data === null) return [];
  const inner = Object.values(data).flatMap(namesWithValues);
  return isFields(data) && typeof data.value === "string"
    ? [...inner, `${data.name ?? data.key}: "${data.value}"`]
    : inner;
}

/** The ids of the agent's own sessions, turns and messages. They grant nothing, and readers link records by them. */
function agentsIds(event: TimelineEvent, profile: Profile): string[] {
  function idsIn(value: unknown, field: string): string[] {
    if (typeof value === "string") return ID_FIELD.test(field) ? [value] : [];
    if (Array.isArray(value)) return value.flatMap((item) => idsIn(item, field));
    if (!isFields(value) || TOOL_DATA_FIELD.test(field)) return [];
    return Object.entries(value).flatMap(([key, item]) => idsIn(item, key));
  }
  if (event.type === "frame") return idsIn(profile.readScreen(event).status, "status");
  return event.type === "transcript" ? [event.file ?? "", ...idsIn(event.record, "record")] : [];
}

function isShownOn({ ansi, title }: EventOf<"frame">): (secret: Secret) => boolean {
  const compact = (text: string) => text.replace(/[\s│┃]/g, "");
  const shown = compact(`${plainText(ansi)}${title}`);
  // The redactor looks for a value in pieces, which end at a quote.
  return ({ value }) => value.split(/["'\\\n]/).some((piece) => piece && shown.includes(compact(piece).slice(0, 20)));
}

const SAMPLE_LENGTH = 6;

/** One secret is found many times: half typed, whole, and run together with the row below it. */
function countDistinct(values: Iterable<string>): number {
  const seen = new Set<string>();
  let count = 0;
  for (const value of [...values].sort((a, b) => b.length - a.length)) {
    const head = value.slice(0, 300);
    const middle = Math.max(0, (head.length - SAMPLE_LENGTH) >> 1);
    if (!seen.has(head.slice(middle, middle + SAMPLE_LENGTH))) count++;
    for (let at = 0; at < head.length; at++) seen.add(head.slice(at, at + SAMPLE_LENGTH));
  }
  return count;
}
