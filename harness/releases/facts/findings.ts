// What the sweeps' findings are called, and each as a sentence. A finding's condition is its fact's `path`.
import { type FindingKind, SETTING_RESULTS } from "../../../recorders/around/finding.js";
import type { Area } from "../../../reports/diff/change.js";
import { capitalised } from "../../../reports/diff/wording.js";
import { listed } from "../../../reports/wording.js";
import type { Identity } from "./facts.schema.js";

/** The parts of a sentence. Backticks mark code. */
interface Parts {
  name: string;
  value: string | undefined;
  result: string;
  /** The conditions, as one phrase. */
  under: string;
}

interface Kind {
  area: Area;
  /** What one is called in a list of names. */
  noun: string;
  says(parts: Parts): string;
}

const LEVELS: Record<string, string> = {
  user: "in the user's settings",
  project: "in a project's settings",
  local: "in a project's local settings",
  flag: "on the command line",
  variable: "in the environment",
};

const assigned = ({ name, value }: Pick<Parts, "name" | "value">) =>
  value === undefined ? name : `${name} = ${value}`;

/** "made-up-stored in authorization" is the credential that the scenario stored, in that header. */
const carried = (result: string) =>
  result.replace(/made-up-(\w+) in (\S+)/g, (_, which, header) => `the ${which} credential in \`${header}\``);

/** Marks the names of files, variables and settings in a phrase as code. */
export const withCode = (words: string): string => words.replace(/[\w.]*[._]\w[\w.]*|\w+[A-Z]\w+/g, "`$&`");

/** A subject that ends in an aside needs a comma after it. */
const closed = (subject: string) => (subject.includes(", ") ? `${subject},` : subject);

export const FINDING_KINDS: Record<FindingKind, Kind> = {
  "request-path": {
    area: "request",
    noun: "request",
    says: ({ name, under }) => `${under}, the model's address gets \`${name}\``,
  },
  "request-header": {
    area: "request",
    noun: "request header",
    says: ({ name, result, under }) =>
      `${under}, a request has the header \`${name}\`${result && `, set to ${result}`}`,
  },
  "request-beta": {
    area: "request",
    noun: "beta",
    says: ({ name, under }) => `${under}, a request asks for the beta \`${name}\``,
  },
  "request-field": {
    area: "request",
    noun: "request field",
    says: ({ name, result, under }) => `${under}, a request's \`${name}\` is ${result}`,
  },
  "request-tool": {
    area: "request",
    noun: "offered tool",
    says: ({ name, under }) => `${under}, a request offers the tool \`${name}\``,
  },
  "tool-argument": {
    area: "request",
    noun: "tool argument",
    says: ({ name, value, result, under }) => `${under}, the argument \`${value}\` of \`${name}\` is ${result}`,
  },
  credential: {
    area: "request",
    noun: "credential",
    says: ({ name, result }) => `Given ${withCode(name)}, a gateway gets ${carried(result)}`,
  },
  "resume-option": {
    area: "setting",
    noun: "option",
    says: ({ name, result }) => `By default, when a session is resumed, a new \`${name}\` ${result}`,
  },
  "setting-key": { area: "setting", noun: "setting", says: (parts) => `The release lists \`${assigned(parts)}\`` },
  setting: {
    area: "setting",
    noun: "setting",
    says: (parts) =>
      `${parts.under}, \`${assigned(parts)}\` ${parts.result.replace(SETTING_RESULTS.accepted, "$&, but changes neither the thread nor its first request")}`,
  },
  method: {
    area: "method",
    noun: "method",
    says: ({ name, value, result, under }) =>
      `On a default thread ${under}, \`${name}\`${value ? ` with \`${value}\`` : ""} is ${result.replace(/^refused: (.*)/s, (_, why) => `refused: “${why.replaceAll("`", "")}”`)}`,
  },
  "hook-firing": {
    area: "hook-effect",
    noun: "hook",
    says: ({ name, value, result, under }) => `${under}, ${value} fires the \`${name}\` hook ${result}`,
  },
  "hook-matcher": {
    area: "hook-effect",
    noun: "matcher",
    says: ({ name, value }) => `The hook matcher \`${name}\` matches ${value}`,
  },
  "hook-return": {
    area: "hook-effect",
    noun: "return",
    says: ({ name, value, result }) => `With no terminal, \`${value}\` from a \`${name}\` hook ${result}`,
  },
  "mcp-message": {
    area: "mcp",
    noun: "MCP field",
    says: ({ name, value, result }) =>
      `An MCP server receives \`${name}\`${value ? ` with \`${value}\`` : ""}${result && ` set to ${result}`}`,
  },
  "mcp-effect": {
    area: "mcp",
    noun: "effect",
    says: ({ name, result }) => `With an MCP server, ${closed(name)} ${result}`,
  },
  "usage-field": {
    area: "cost",
    noun: "field",
    says: ({ name, value, result, under }) => `${under}, \`${value}\` in \`${name}\` counts ${result}`,
  },
  "signal-effect": {
    area: "behaviour",
    noun: "effect",
    says: ({ name, value, result }) => `After ${name} in the middle of a command, ${value} ${result} to the transcript`,
  },
  file: {
    area: "file",
    noun: "file",
    says: ({ name, under }) => `A session${under && ` ${under}`} leaves \`${name}\``,
  },
  table: { area: "file", noun: "table", says: ({ name, value }) => `\`${name}\` has the table \`${value}\`` },
  process: {
    area: "file",
    noun: "process",
    says: ({ name, result }) => `The processes from the agent's child down to ${name} are \`${result}\``,
  },
  sharing: { area: "behaviour", noun: "case", says: ({ name, result }) => `${closed(name)} ${result}` },
};

export const isFinding = (fact: Pick<Identity, "what">): fact is Identity & { what: FindingKind } =>
  Object.hasOwn(FINDING_KINDS, fact.what);

/** What a finding is about, without its condition: `approval_policy = never`, or `result total_cost_usd`. */
export function subjectOf({ what, kind = "", value }: Identity): string {
  return what.startsWith("setting") ? assigned({ name: kind, value }) : [kind, value ?? []].flat().join(" ");
}

/** The names in code by which a finding is looked up: its own, and the last part and the sorts of a key path. */
export function namesOfFinding(fact: Identity): string[] {
  const whole = [fact.kind, fact.value].filter((each) => each !== undefined);
  const parts = whole.flatMap((name) => [name.replace(/.*[./]/, ""), ...(name.match(/(?<=\[)\w+/g) ?? [])]);
  const inPhrase = fact.what === "credential" ? (fact.kind?.split(/,? /) ?? []) : [];
  return [...whole, ...parts, ...inPhrase, subjectOf(fact)];
}

export const conditionsInWords = (conditions: readonly (string | undefined)[]): string =>
  listed([...new Set(conditions.flatMap((each) => (each === undefined ? [] : (LEVELS[each] ?? each))))]);

/** A whole sentence. `conditions` are those of all the facts that it stands for. */
export function findingSentence(fact: Identity & { what: FindingKind }, result: unknown, conditions = [fact.path]) {
  const parts = { name: fact.kind ?? "", value: fact.value, result: String(result ?? "") };
  return `${capitalised(FINDING_KINDS[fact.what].says({ ...parts, under: conditionsInWords(conditions) }))}.`;
}
