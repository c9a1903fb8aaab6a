// A sign is what code looks for on a screen or in a title: a text, one alternative of a pattern, a range of code
// points, or several texts that must all be there. This turns a literal into signs, and tries each on the frames.
import { positionOf, textsOf } from "../../facts/fact.js";
import type { Comparison } from "../releases.js";
import { isNegated } from "../source/context.js";
import { isTest, roleOf, usagesOf } from "../source/roles.js";
import { literalsIn, type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, HOLE, type Node, remembered } from "../source/tree.js";
import { type Alternative, alternativesIn, looksLikePattern, patternsIn, textAsPattern } from "./patterns.js";
import { type Firing, searchIn } from "./search.js";
import { type Fires, type Recording, sitesOf, type Verdict, verdictOn } from "./verdict.js";

export interface Sign {
  /** As a report shows it. */
  text: string;
  runs: string[];
  /** How many words it has of two letters or more. */
  words: number;
  /** The rows or titles that it matches. */
  rows: Set<number>;
  inTitle: boolean;
  /** It is several words that may stand anywhere on the screen. */
  isJoint?: boolean;
  fires: Fires;
  /** Undefined if no frame has it. */
  verdict(): Verdict | undefined;
}

const MAX_LENGTH = 500;
const MAX_ROWS = 6;
const OPENING = 6;
const NOWHERE: Firing = { rows: new Set(), frames: new Set() };
/** A name, a path or a lone word in lower case, unless it is a sentence with its spaces taken out. */
const NOT_TEXT = /^[\w./:@~$=\ufffc-]*$/;
const MAY_BE_TEXT = /^([A-Z][a-z]{4,}\W*|[A-Za-z][a-z]{11,})$/;

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\n]+/gu, "");

/** Tells whether the agent itself draws these words. The history masks the scenarios' own, so it is asked. */
const wordsOf = remembered(({ index }: Comparison) => {
  const facts = index.facts.filter(({ area }) => area === "screen" || area === "title" || area === "dialog");
  const drawn = [...new Set(facts.flatMap(({ value = "" }) => textsOf(value).map(lettersOf)))].join("\n");
  // Nearly every text is ruled out by its first or last letters, which is quicker than a search.
  const openings = new Set<string>();
  for (let at = 0; at < drawn.length; at++) openings.add(drawn.slice(at, at + OPENING));
  const has = (letters: string) =>
    (letters.length < OPENING ||
      [letters.slice(0, OPENING), letters.slice(-OPENING)].every((end) => openings.has(end))) &&
    drawn.includes(letters);
  return (text: string) => text.split(/[\d\ufffc\n*]+|%[sdv]|\{\w*\}/).every((part) => has(lettersOf(part)));
});

const screensOf = remembered((comparison: Comparison) => {
  const { index, from, to } = comparison;
  const file = comparison.frames();
  const sites = sitesOf(index, file, positionOf(index, to));
  const [byTitle, byFrame] = [file.rows.map((): Recording[] => []), file.frames.map((): Recording[] => [])];
  for (const recording of sites.flatMap(({ recordings }) => recordings)) {
    for (const frame of recording.frames) {
      byTitle[frame[3]]?.push(recording);
      byFrame[frame[4]]?.push(recording);
    }
  }
  return {
    search: searchIn(file),
    sites,
    byTitle,
    byFrame,
    start: positionOf(index, from),
  };
});

/** The signs tried so far that some frame has. */
const triedIn = remembered((_: Comparison) => new Map<string, Sign>());

function signOf(text: string, runs: string[], firing: Firing, comparison: Comparison): Sign {
  const joined = runs.length > 10 ? runs.join("") : runs.join(" ");
  const words = /^\p{L}{12,}$/u.test(joined)
    ? Math.floor(joined.length / 5)
    : (joined.match(/\p{L}{2,}[\p{L}_-]*/gu)?.length ?? 0);
  const sign = { text, runs, words, rows: firing.rows };
  if (firing.rows.size === 0) return { ...sign, inTitle: false, fires: () => false, verdict: () => undefined };
  const { sites, start, byTitle, byFrame } = screensOf(comparison);
  const { rows } = comparison.frames();
  const isTitle = (row: number) => Boolean(byTitle[row]?.length);
  const own = [...firing.rows].filter(isTitle);
  const glyphs = [...new Set(own.flatMap((row) => rows[row]?.match(/[^\0-\x7f]/gu) ?? []))];
  // A glyph that titles have is taken to be looked for there, unless the sign also matches rows without it.
  const isLikeTitle = (row: number) =>
    isTitle(row) || (words === 0 && glyphs.some((glyph) => rows[row]?.includes(glyph)));
  const inTitle = own.length > 0 && [...firing.rows].every(isLikeTitle);
  const fires: Fires = (frame) => (inTitle ? firing.rows.has(frame[3]) : firing.frames.has(frame[4]));
  let verdict: Verdict | undefined;
  return {
    ...sign,
    inTitle,
    fires,
    verdict() {
      const fired: Recording[] = [];
      for (const id of verdict ? [] : inTitle ? own : firing.frames)
        for (const each of (inTitle ? byTitle : byFrame)[id] ?? []) fired.push(each);
      verdict ??= verdictOn(sites, fired, start);
      return verdict;
    },
  };
}

/** A pattern is tried for each agent, and again as the alternative of others. */
const parsed = new Map<string, Alternative[] | null>();
const MAX_PARSED = 500;

/** The signs of one pattern, or null if it cannot be run. */
export function signsOfPattern(
  pattern: string,
  flags: string,
  comparison: Comparison,
  shown?: string,
  evenIfVague = false,
): Sign[] | null {
  const whole = `${flags} ${pattern}`;
  if (parsed.size > MAX_PARSED) parsed.clear();
  if (!parsed.has(whole)) parsed.set(whole, alternativesIn(pattern, flags));
  const alternatives = parsed.get(whole);
  function signFor(alternative: Alternative): Sign | [] {
    const { runs, runsByRow, source } = alternative;
    const text = alternatives?.length === 1 || runs.length === 0 ? (shown ?? pattern) : runs.join("…").trim();
    const key = `${evenIfVague} ${source}`;
    const tried = triedIn(comparison).get(`false ${source}`) ?? triedIn(comparison).get(key);
    if (tried) return { ...tried, text };
    const search = (form: Alternative) =>
      evenIfVague || form.runs.every(wordsOf(comparison)) ? screensOf(comparison).search(form, evenIfVague) : NOWHERE;
    let firing = search(alternative);
    if (runsByRow && !firing?.rows.size) firing = search({ ...alternative, runs: runsByRow, spansRows: true });
    const sign = firing && signOf(text, runs, firing, comparison);
    if (sign && firing !== NOWHERE) triedIn(comparison).set(key, sign);
    return sign ?? [];
  }
  return alternatives?.flatMap(signFor) ?? null;
}

/** The code point that a number or a one-character string stands for, if it is a symbol's. */
function codeOf(node: Node, source: Source): number | undefined {
  const [first, second] = node.kind === "number" ? [] : stringOf(node, source);
  const code =
    node.kind === "number"
      ? Number(textOf(node, source).replace(/_|[ui]\d+$/g, ""))
      : second
        ? 0
        : (first?.codePointAt(0) ?? 0);
  return code >= 0x2190 && code <= 0x2bff ? code : undefined;
}

/** `0x2800 <= c && c <= 0x28ff` as a class of characters. The upper end gives nothing of its own. */
function codePointsAt(node: Node, source: Source): string | undefined {
  const code = codeOf(node, source);
  if (!code) return undefined;
  const { at, role } = usagesOf(node, source)[0];
  // A macro's body, and a language with no grammar, have no node for a range.
  const hasDots =
    /\.\.[.=<]? ?$/.test(source.text.slice(node.start - 4, node.start)) ||
    /^ ?\.\./.test(source.text.slice(node.end, node.end + 3));
  const isBound = hasDots || at.parent?.kind === "order" || /^range\(/.test(textOf(at.parent?.parent ?? at, source));
  if (!isBound)
    return node.kind === "number" && role === "compared" && /^0x/i.test(textOf(node, source))
      ? String.fromCodePoint(code)
      : undefined;
  for (const holder of ancestors(hasDots ? node : at).slice(1, 4)) {
    const codes = literalsIn(holder, source).flatMap((each) => codeOf(each, source) ?? []);
    const [low = 0, high] = codes
      .slice(codes.indexOf(code) & ~1)
      .slice(0, 2)
      .sort((a, b) => a - b);
    if (high) return low === code ? `[\\u${low.toString(16)}-\\u${high.toString(16)}]` : "";
  }
  return "";
}

/** The texts of `"a" in s and "b" in s`, which are one sign. It belongs to the first of them. */
function jointSign(node: Node, source: Source, comparison: Comparison): Sign[] {
  if (!/^[a-z]{3,}$/i.test(stringOf(node, source))) return [];
  const chain = ancestors(node).slice(1, 8);
  const end = chain.findIndex(({ kind }) => !/^(and|in|call|arguments|other)$/.test(kind));
  const top = chain.slice(0, end < 0 ? undefined : end).findLast(({ kind }) => kind === "and");
  const parts = top ? literalsIn(top, source) : [];
  const isWord = (part: Node) =>
    /^[a-z]{3,}\W?$/i.test(stringOf(part, source)) && roleOf(part, source) === "searched" && !isNegated(part, top);
  if (parts[0] !== node || parts.length < 2 || parts.length > 6 || !parts.every(isWord)) return [];
  const texts = parts.map((part) => stringOf(part, source));
  if (!texts.every(wordsOf(comparison))) return [];
  const firings = texts.map((text) =>
    screensOf(comparison).search(alternativesIn(textAsPattern(text))?.[0] as Alternative, true),
  );
  const frames = [...(firings[0]?.frames ?? [])].filter((frame) => firings.every((each) => each?.frames.has(frame)));
  const text = texts.join(" and ");
  return [
    {
      ...signOf(text, texts, { rows: firings[0]?.rows ?? new Set(), frames: new Set(frames) }, comparison),
      isJoint: true,
    },
  ];
}

/** Null if it is a pattern that cannot be run. `evenIfVague` also tries patterns that have no words or glyphs. */
export function signsOf(node: Node, source: Source, comparison: Comparison, evenIfVague = false): Sign[] | null {
  const range = codePointsAt(node, source);
  if (range !== undefined || node.kind === "number") return range ? signsOfPattern(range, "", comparison) : [];
  const value = stringOf(node, source);
  if (node.kind !== "regex" && NOT_TEXT.test(value) && !MAY_BE_TEXT.test(value))
    return jointSign(node, source, comparison);
  const usage = usagesOf(node, source)[0];
  const { role, flags = "", syntax, at, listed } = usage;
  if (/^(shown|written|key|mapped)$/.test(role)) return [];
  const asPatterns = () => {
    const all = patternsIn(value, usage).map((pattern) =>
      signsOfPattern(pattern, flags, comparison, undefined, evenIfVague),
    );
    return all.includes(null) && role === "pattern" ? null : all.flatMap((signs) => signs ?? []);
  };
  if (role === "pattern") return asPatterns();
  // In `title[0] in "⠂⠐"`, the string is a set of glyphs.
  if (isTest(role) && /^[\u25a0-\u28ff]{2,}$/.test(value)) return signsOfPattern(`[${value}]`, "", comparison, value);
  const rows = value.split("\n");
  let text = syntax === "glob" ? value.replaceAll("*", HOLE) : value;
  // A list that is compared as a whole must show in that order.
  const siblings = listed && at.parent?.kind === "equal" && node.parent?.kind === "list" ? node.parent.children : [];
  if (siblings.length > 1) text = siblings[0] === node ? siblings.map((each) => stringOf(each, source)).join("\n") : "";
  const pattern = () =>
    textAsPattern(text.replace(/^[\ufffc\n]+|[\ufffc\n]+$/g, ""), flags).replace(/\s*\\?\n\s*/g, "[\\s\\S]*");
  const isPlain =
    rows.length <= MAX_ROWS &&
    text !== "" &&
    value.length < MAX_LENGTH &&
    (role === "searched" || wordsOf(comparison)(text));
  const plain =
    (isPlain && signsOfPattern(pattern(), flags, comparison, text.replaceAll("\n", " … "), evenIfVague)) || [];
  const isPattern =
    !plain.some(({ rows }) => rows.size > 0) &&
    rows.length <= 2 &&
    source.language !== "markdown" &&
    looksLikePattern(value) &&
    node.children.every(({ kind }) => kind !== "command");
  return isPattern ? asPatterns() : plain;
}
