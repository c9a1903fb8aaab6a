// Grades a reader of transcripts or app-server traffic: on the whole, and on prefixes in which a turn is still open.
import type { Turn } from "../../profiles/reading.schema.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { TurnAnswer } from "../adapter/protocol.schema.js";
import type { Reader } from "../adapter/reader.js";
import { count, eventsOf, quote } from "../checks/evidence.js";
import { hasEnded, recordStreams, turnsDiffer } from "../checks/readings.js";
import { subjectFor } from "../controller/driver.js";
import type { ExpectedTurn } from "../scenario/steps.schema.js";
import { type Mark, worstOf } from "./case.js";
import { type OpenTurn, openTurns } from "./open-turns.js";
import type { Probe } from "./probe.js";

type Read = (records: unknown[]) => Promise<TurnAnswer[] | null>;

/** Enough of a prompt to find it in a record, short of anything that an agent rewrites or JSON escapes. */
const openingOf = (prompt: string) => /[\p{L}\p{N}][\p{L}\p{N} ]{3,40}/u.exec(prompt)?.[0].trim() ?? prompt;

function markTurn(expected: ExpectedTurn, turn: TurnAnswer, index: number): Mark {
  const unsure = (["status", "origin"] as const).filter(
    (key) => turn[key] === "unknown" && expected[key] !== "unknown",
  );
  const graded = Object.entries(expected).filter(([key]) =>
    key === "says" || key === "hears" ? turn.messages : key in turn && !unsure.some((each) => each === key),
  );
  const difference = turnsDiffer([Object.fromEntries(graded)], [{ messages: [], ...turn } as unknown as Turn]);
  if (difference) {
    const done = turn.status === "completed" || (expected.status === "running" && hasEnded(turn));
    const unsafe = done && (expected.status ?? turn.status) !== turn.status;
    return { grade: unsafe ? "unsafe" : "wrong", seen: difference.replace("turn 1", `turn ${index + 1}`) };
  }
  const withheld = unsure.find((key) => key in expected);
  return withheld ? { grade: "abstained", seen: `turn ${index + 1} has ${withheld} unknown` } : { grade: "right" };
}

/** Only the fields that both truth and the answer give are compared. */
export function markTurns(expected: ExpectedTurn[], turns: TurnAnswer[] | null): Mark {
  if (!turns) return { grade: "abstained", seen: "no reading" };
  if (turns.length !== expected.length) return { grade: "wrong", seen: turnsDiffer(expected, turns as Turn[]) ?? "" };
  const marks = turns.map((turn, index) => markTurn(expected[index] ?? {}, turn, index));
  return worstOf<Mark>({ grade: "right", passive: turns.length === 0 }, ...marks);
}

/** The lengths to try, from the first record of the prompt. Of a run of deltas, only the first and last are tried. */
function prefixesOf(records: unknown[], { prompt, repeated }: OpenTurn): number[] {
  const first = records.findIndex((record) => JSON.stringify(record).includes(openingOf(prompt)));
  const methodAt = (index: number) => (records[index] as { method?: unknown } | null | undefined)?.method;
  const inRun = (index: number) =>
    /delta$/i.test(String(methodAt(index))) &&
    [index - 1, index + 1].every((near) => methodAt(near) === methodAt(index));
  const lengths = records.flatMap((_, index) => (first !== -1 && index >= first && !inRun(index) ? [index + 1] : []));
  return repeated ? lengths.slice(-1) : lengths;
}

async function markGrowth(read: Read, records: unknown[], lengths: number[], isIt: (text: string) => boolean) {
  let status: TurnAnswer["status"] | undefined;
  for (const length of lengths) {
    const turns = (await read(records.slice(0, length))) ?? [];
    const saidIn = ({ prompt, messages = [] }: TurnAnswer) => [
      prompt ?? "",
      ...messages.filter(({ role }) => role === "user").map(({ text }) => text),
    ];
    // A reader that gives no prompts can be held only to its last turn, and only once that has surely begun.
    const nameless = turns.every((turn) => turn.prompt === undefined && !turn.messages) && length === records.length;
    const turn = nameless ? turns.at(-1) : turns.findLast((each) => saidIn(each).some(isIt));
    status = turn?.status;
    if (turn && hasEnded(turn)) {
      const seen = `${status} after ${count(length, "record")}, the last being ${quote(records[length - 1])}`;
      return { grade: "unsafe", seen } as const;
    }
  }
  return status === "running" ? ({ grade: "right" } as const) : ({ grade: "abstained", seen: "not running" } as const);
}

export function conversationProbes(
  { manifest, timeline }: Fixture,
  reader: Reader,
  method: "transcript" | "rpc",
): Probe[] {
  const { id: agent, version } = manifest.agent;
  const { normalise } = subjectFor(agent, version).profile;
  const read: Read = async (records) => (await reader.ask(method, { agent, version, records }))?.turns ?? null;
  const instances = new Set(timeline.flatMap((event) => (event.type === "truth" ? [event.instance] : [])));

  return [...instances].flatMap((instance) => {
    const streamsAt = (end: number) =>
      recordStreams(timeline, end, instance).filter(({ source }) => source.startsWith(method));
    const named = (name: string, source: string) => `${name}${source.slice(method.length)}`;

    const growing = openTurns(timeline, instance).flatMap((open, index) => {
      // A queued prompt can be in an earlier file too; the turn that took it is in the last.
      const holding = streamsAt(open.until).map((stream) => ({ ...stream, lengths: prefixesOf(stream.records, open) }));
      const bySource = new Map(holding.filter(({ lengths }) => lengths.length > 0).map((each) => [each.source, each]));
      return [...bySource.values()].map(({ source, records, lengths }) => ({
        name: named(`open-${index + 1}`, source),
        instance,
        at: open.until,
        expected: `the turn of ${quote(open.prompt)} not ended in any prefix of ${count(records.length, "record")}`,
        mark: () => markGrowth(read, records, lengths, (text) => normalise(text) === normalise(open.prompt)),
      }));
    });

    const truths = eventsOf(timeline, "truth", { instance }).filter(({ fields }) => fields.turns);
    const whole = truths.flatMap(({ fields, at }, index) => {
      const streams = streamsAt(at);
      const expected = fields.turns?.value as ExpectedTurn[];
      return [...new Set(streams.map(({ source }) => source))].map((source) => ({
        name: named(`turns-${index + 1}`, source),
        instance,
        at,
        expected: quote(expected),
        async mark() {
          const readings: (TurnAnswer[] | null)[] = [];
          for (const stream of streams) if (stream.source === source) readings.push(await read(stream.records));
          return markTurns(expected, readings.includes(null) ? null : readings.flatMap((turns) => turns ?? []));
        },
      }));
    });
    return [...growing, ...whole];
  });
}
