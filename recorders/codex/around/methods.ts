/** Calls each app-server method that takes a thread, with the least parameters that the release's schema requires. */
import { at, type Fields, fieldsOf, listAt, stringsOf, textAt } from "../../../profiles/json.js";
import { type Finding, withoutIds } from "../../around/finding.js";
import type { Lab } from "../../around/trial.js";
import { protocolSchema, startServer } from "./server.js";

/** After any other method that is accepted, the thread may no longer be a default one. */
const LEAVES_THREAD = /\/(read|list|get|search\w*|fork|resume)$/;
const OPENS_THREAD = /^thread\/(start|resume|fork|read)$/;

function resolve(schema: unknown, root: unknown): Fields {
  const target = textAt(schema, "$ref")?.split("/").slice(1);
  if (target) return resolve(at(root, ...target), root);
  const [first] = ["allOf", "oneOf", "anyOf"].flatMap((key) => listAt(schema, key));
  return first && !at(schema, "properties") ? resolve(first, root) : fieldsOf(schema);
}

/** The simplest value of a schema. `known` gives the values of some keys, wherever they occur. */
export function leastValue(given: unknown, root: unknown, known: (key: string) => unknown): unknown {
  const schema = resolve(given, root);
  if (Array.isArray(schema.enum)) return schema.enum[0];
  const [type] = [schema.type].flat();
  if (type === "array") return [leastValue(schema.items, root, known)];
  if (type !== "object") return { string: "true", integer: 1, number: 1, boolean: false }[String(type)] ?? {};
  const entry = (key: string) => [key, known(key) ?? leastValue(at(schema, "properties", key), root, known)];
  return Object.fromEntries(stringsOf(schema.required).map(entry));
}

/** No flag, each flag, and each pair of them. */
function flagSets(params: Fields): string[][] {
  const flags = Object.entries(fieldsOf(params.properties))
    .flatMap(([key, schema]) => ([at(schema, "type")].flat().includes("boolean") ? key : []))
    .sort();
  return flags.flatMap((flag, index) => [[flag], ...flags.slice(index + 1).map((other) => [flag, other])]);
}

export async function sweepMethods(lab: Lab): Promise<Finding[]> {
  const schema = await protocolSchema(lab);
  const methods = listAt(schema, "definitions", "ClientRequest", "oneOf")
    .map((each) => ({
      name: String(listAt(each, "properties", "method", "enum")[0]),
      params: resolve(at(each, "properties", "params"), schema),
    }))
    .filter(({ name, params }) => stringsOf(params.required).includes("threadId") || OPENS_THREAD.test(name));
  const trial = await lab.trial();
  const server = await startServer(trial);

  async function newThread(withTurn: boolean) {
    const threadId = textAt(await server.require("thread/start", {}), "thread", "id") ?? "";
    const turn = withTurn ? await server.startTurn(threadId, "Hello") : undefined;
    await turn?.end();
    // A turn's end is announced before all of it is stored. Reading the thread waits for that.
    if (turn) await server.ask("thread/read", { threadId, includeTurns: true });
    return (key: string) => (key === "threadId" ? threadId : /turnId$/i.test(key) ? turn?.id : undefined);
  }

  /** A method may unload the thread before it finds a reason to refuse. */
  const isLoaded = async (id: unknown) => listAt(await server.require("thread/loaded/list", {}), "data").includes(id);

  const findings: Finding[] = [];
  for (const under of ["before a turn", "after a turn"]) {
    const withTurn = under === "after a turn";
    let known: Awaited<ReturnType<typeof newThread>> | undefined;
    for (const { name, params } of methods) {
      const takesThread = stringsOf(params.required).includes("threadId");
      if (withTurn && !takesThread) continue;
      for (const flags of [[], ...(OPENS_THREAD.test(name) ? flagSets(params) : [])]) {
        known ??= await newThread(withTurn);
        const least = fieldsOf(leastValue(params, schema, known));
        const reply = await server.ask(name, { ...least, ...Object.fromEntries(flags.map((flag) => [flag, true])) });
        const refusal = textAt(reply, "error", "message");
        const result = refusal === undefined ? "accepted" : `refused: ${withoutIds(refusal).slice(0, 160)}`;
        findings.push({ what: "method", name, value: flags.join(" + ") || undefined, under, result });
        const mayChange = takesThread && !LEAVES_THREAD.test(name);
        if (mayChange && (refusal === undefined || !(await isLoaded(least.threadId)))) known = undefined;
        // Flags cannot be told apart on a method that is refused without them.
        if (refusal !== undefined && flags.length === 0) break;
      }
    }
  }
  return findings;
}
