// Gathers what the matchers find in each file, and settles it once all are read: another file may handle a break.
// Nothing here keeps a file's text or tree.
import type { Finding, Scan } from "../../../reports/scan/scan.schema.js";
import { placeOf } from "../../../reports/scan/wording.js";
import { groupBy } from "../../../reports/wording.js";
import { ANY_AGENT, type Output, type Pending } from "./match/matcher.js";
import { lineAt, type Source, textOf } from "./source/source.js";
import { HOLE, type Node, remembered } from "./source/tree.js";

interface Candidate {
  finding: Omit<Finding, "confidence" | "doubt" | "doubtId">;
  harm: number;
  isAccepted: boolean;
  /** The doubts that hold or may hold, in order. */
  doubts: { id: string; sentence: string; dismisses: boolean | undefined; answer: true | string | Pending }[];
}

type Use = Omit<Scan["unchecked"][number], "status"> & { status: Parameters<Output["use"]>[2] };

export interface Collector {
  outputFor(source: Source, agent: string): Output;
  finish(
    agents: readonly string[],
  ): Pick<Scan, "findings" | "accepted" | "relied" | "unobserved" | "unchecked" | "skippedPatterns">;
}

const byPlace = (a: Pick<Use, "file" | "line">, b: typeof a) =>
  a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;

/** A copy, since a slice of a string keeps the whole file in memory. */
const detached = <T>(value: T): T => structuredClone(value);

/** In a literal of several lines, the line on which the matching part begins. */
function lineOf(node: Node, text: string, source: Source): number {
  const holder = node.parent?.kind === "command" && node.parent.parent?.value !== undefined ? node.parent.parent : node;
  const written = textOf(holder, source);
  const opening = /^[^…\ufffc]{0,16}/.exec(text)?.[0] ?? "";
  // A word's place is reckoned in the string's value, which is never longer than what is written.
  return lineAt(
    source,
    holder.start +
      Math.max(0, written.indexOf(opening, node.start - holder.start), holder === node ? 0 : written.indexOf(opening)),
  );
}

/** The comment accepts the findings on its line or, if it stands alone, on the next. */
const acceptedIn = remembered((source: Source): ((line: number) => boolean) => {
  const lines = new Set<number>();
  for (const { 1: wholeFile, index } of source.text.matchAll(/agent-compat: *accept(-file)?\b/g)) {
    if (wholeFile) return () => true;
    const before = source.text.slice(Math.max(0, index - 200), index);
    lines.add(lineAt(source, index) + (/(^|\n)[\s#/*<!-]*$/.test(before) ? 1 : 0));
  }
  return (line) => lines.has(line);
});

export function collector(): Collector {
  const candidates: Candidate[] = [];
  const uses = new Map<string, Use>();
  const skipped = new Set<string>();
  /** Where the project first has each key. */
  const keys = new Map<string, string>();
  const scoped = (agent: string, key: string) => (key.startsWith(ANY_AGENT) ? key : `${agent} ${key}`);

  function settle({ finding, doubts }: Candidate): Finding | undefined {
    const placeWith = (lists: string[][]) =>
      lists
        .map((list) => list.map((key) => keys.get(scoped(finding.agent, key))))
        .find((places) => places.every(Boolean))?.[0];
    for (const { id, sentence, dismisses, answer } of doubts) {
      const detail =
        typeof answer !== "object" ? answer : "if" in answer ? placeWith(answer.if) : !placeWith(answer.unless);
      if (detail && dismisses) return undefined;
      if (detail)
        return { ...finding, confidence: "possible", doubt: sentence.replace("{}", () => String(detail)), doubtId: id };
    }
    return { ...finding, confidence: "likely", doubt: null, doubtId: null };
  }

  return {
    outputFor: (source, agent) => ({
      use(node, text, status) {
        const use = {
          file: source.path,
          line: lineAt(source, node.start),
          text: text.replaceAll(HOLE, "‹…›"),
          agent,
          status,
        };
        uses.set(
          `${agent} ${source.path} ${node.start} ${uses.size}`,
          status === "holds" ? { ...use, text: String(node.start) } : detached(use),
        );
      },
      has(node, key) {
        if (!keys.has(scoped(agent, key)))
          keys.set(detached(scoped(agent, key)), `${source.path}:${lineAt(source, node.start)}`);
      },
      skipPattern: (node) => void skipped.add(`${source.path} ${node.start}`),
      find(found, text, { id, sentence, harm }, change, all) {
        const doubts: Candidate["doubts"] = [];
        for (const doubt of all) {
          const answer = doubt.applies(found);
          if (answer) doubts.push({ id: doubt.id, sentence: doubt.sentence, dismisses: doubt.dismisses, answer });
          if (answer && typeof answer !== "object") break;
        }
        const line = lineOf(found.node, text, source);
        const summary = sentence.replace("{place}", placeOf(change));
        const finding = { file: source.path, line, text: text.replaceAll(HOLE, "‹…›"), ...change, rule: id, summary };
        const isAccepted = [line, lineAt(source, found.node.start)].some(acceptedIn(source));
        candidates.push(detached({ finding, harm, isAccepted, doubts }));
      },
    }),

    finish(agents) {
      const settled = candidates
        .filter(({ finding }) => agents.includes(finding.agent))
        .flatMap((candidate) => {
          const finding = settle(candidate);
          return finding ? { ...candidate, finding } : [];
        })
        .sort(
          ({ finding: a, harm }, { finding: b, harm: other }) =>
            Number(a.doubt !== null) - Number(b.doubt !== null) ||
            harm - other ||
            agents.indexOf(a.agent) - agents.indexOf(b.agent) ||
            a.goneIn.localeCompare(b.goneIn, "en", { numeric: true }) ||
            byPlace(a, b),
        );
      // A literal that broke twice is reported for its surest and earliest break.
      const distinct = [
        ...groupBy(settled, ({ finding: { file, line, agent, text } }) => `${file} ${line} ${agent} ${text}`).values(),
      ].flatMap((same) => same.slice(0, 1));
      const own = [...uses.values()].filter(({ agent }) => agents.includes(agent));
      const byLiteral = [...groupBy(own, ({ file, line, text }) => `${file} ${line} ${text}`).values()];
      const holding = new Set(
        own.filter(({ status }) => status === "holds").map(({ file, line }) => `${file} ${line}`),
      );
      const unchecked = byLiteral.flatMap((same) => {
        const use = same.find(({ status }) => status === "not-observed") ?? (same[0] as Use);
        const isOthers =
          new Set(same.map(({ agent }) => agent)).size < agents.length && holding.has(`${use.file} ${use.line}`);
        return use.status === "holds" || isOthers ? [] : { ...use, status: use.status };
      });
      return {
        findings: distinct.flatMap(({ finding, isAccepted }) => (isAccepted ? [] : finding)),
        accepted: distinct.flatMap(({ finding, isAccepted }) => (isAccepted ? finding : [])),
        relied: byLiteral.filter(([use]) => use?.status === "holds").length,
        unobserved: unchecked.filter(({ status }) => status === "not-observed").length,
        unchecked: unchecked.sort(byPlace),
        skippedPatterns: skipped.size,
      };
    },
  };
}
