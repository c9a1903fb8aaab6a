// A user's regular expression, in whichever dialect, as alternatives that run on RE2 in linear time. Each alternative
// is judged alone: in `Working|Thinking`, one may be gone while the other still matches.
import { RE2JS, RE2JSException } from "re2js";
import type { Usage } from "../source/roles.js";
import { HOLE } from "../source/tree.js";

export interface Alternative {
  /** In RE2's syntax, with its flags. */
  source: string;
  /** The stretches of plain text that every match contains. */
  runs: string[];
  /** A class of characters beyond ASCII, of which every match contains one. */
  glyphs?: string | undefined;
  spansRows: boolean;
  /** The runs, cut at each `\s+`, if a row could end there. */
  runsByRow?: string[] | undefined;
}

/** One step of a pattern. `plain` is the character that it matches, if it matches just that one, once. */
interface Atom {
  source: string;
  plain?: string | undefined;
  glyphs?: string | undefined;
}

const MAX_LENGTH = 4000;
const MAX_ALTERNATIVES = 128;
const MAX_DEPTH = 40;

const PIECE = new RegExp(
  [
    /\\(?:[pPxuN]\{[^}]*\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|0[0-7]{0,2}|k<\w+>|[\s\S])/u,
    /\[\^?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]/u,
    /\(\?[a-zA-Z-]+\)|\(\?P=\w+\)|\(\?#[^)]*\)/u,
    /\((?:\?(?:P?<\w+>|<?[=!]|>|[a-zA-Z-]*:))?/u,
    /(?:[*+?]|\{\d+(?:,\d*)?\}|\{,\d+\})[?+]?/u,
    /[\s\S]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const QUANTIFIER = /^([*+?]|\{[\d,]+\})[?+]?$/;
/** RE2's `\s` is ASCII only, and both agents print no-break spaces. */
const SPACE = String.raw`\s\x{a0}`;
const SPACES = /^(\\[sh]| |\[(\^\\S(\\[rn])*|\[:(space|blank):\]|( |\\[st]|\\u00a0)+)\])$/i;
const RESPELLED: Record<string, string> = {
  ...{ "\\<": "\\b", "\\>": "\\b", "\\A": "^", "\\z": "$", "\\Z": "$", "\\R": "\\n", "\\K": "" },
  ...{ "[^]": "[\\s\\S]", [HOLE]: ".*" },
};

/** Whether a string that is not handed straight to a regular expression call was probably written as one. */
export const looksLikePattern = (text: string): boolean =>
  /\\[sSdwbxu.?()[|]|\(\?|[.\])][*+?]|^\^|\S\|\S|\[\[:|^\[[^\]]*[^\0-\x7f]/.test(text);

/** In POSIX's basic syntax, these characters are special with a backslash and plain without. */
const fromBasic = (pattern: string) =>
  pattern.replace(/\\?[|(){}+?]|\[[^\]]+\]|\\./g, (piece) =>
    /^\\?[|(){}+?]$/.test(piece) ? (piece.length > 1 ? piece.slice(1) : `\\${piece}`) : piece,
  );

/** The regular expressions in a literal. A program for `awk`, `sed` or `jq` may hold several. */
export function patternsIn(text: string, { syntax, flags = "" }: Pick<Usage, "syntax" | "flags">): string[] {
  const all = (pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match.findLast(Boolean) ?? "");
  if (text.length > MAX_LENGTH) return [text];
  if (syntax === "awk" && /^\w+=[^;{]+$/.test(text)) return [text.replace(/^\w+=/, "")];
  if (syntax === "awk") return all(/(?:^|[\s~!(,;{}&|])\/((?:\\.|[^/\\\n])+)\/|(?:~\s*|index\(\S+\s*)"([^"]+)"/g);
  if (syntax === "jq") return all(/(?:test|match|contains|startswith)\("([^"]+)"/g);
  if (syntax !== "sed") return [syntax === "basic" ? fromBasic(text) : text];
  const found = all(/(?:^|[;,{\s])(?:s?\/((?:\\.|[^/\\])+)\/|s\|([^|]+)\||s#([^#]+)#)/g);
  return flags.includes("E") ? found : found.map(fromBasic);
}

/** Null if the pattern is too long or does not parse. `given` holds flags such as `i`. */
export function alternativesIn(pattern: string, given = ""): Alternative[] | null {
  if (pattern.length > MAX_LENGTH) return null;
  const flags = given + Array.from(pattern.matchAll(/\(\?([a-z]+)[:)]/g), ([, letters]) => letters).join("");
  const isVerbose = flags.includes("x");
  const pieces = pattern.replace(/\\Q(.*?)(?:\\E|$)/gs, (_, text) => RE2JS.quote(text)).match(PIECE) ?? [];
  let at = 0;

  /** Every way through the pieces up to the closing bracket, or null. */
  function group(depth: number): Atom[][] | null {
    if (depth > MAX_DEPTH) return null;
    const done: Atom[][] = [];
    let ways: Atom[][] = [[]];
    while (at < pieces.length) {
      const piece = pieces[at++] as string;
      if (piece === ")") return depth > 0 ? [...done, ...ways] : null;
      if (isVerbose && piece === "#") while (at < pieces.length && pieces[at] !== "\n") at++;
      if (/^\(\?(#.*|[a-zA-Z-]+)\)$/s.test(piece) || (isVerbose && /^[\s#]$/.test(piece))) continue;
      if (piece === "|") {
        done.push(...ways);
        ways = [[]];
        continue;
      }
      let options = piece.startsWith("(") && !piece.endsWith(")") ? group(depth + 1) : [[atomOf(piece)]];
      if (!options) return null;
      const quantifier = QUANTIFIER.exec(pieces[at] ?? "")?.[1]?.replace("{,", "{0,");
      if (quantifier) at++;
      // RE2 has no lookaround. Leaving it out only widens the pattern.
      if (/^\(\?<?[=!]/.test(piece)) continue;
      const splits = options.some(hasWord) && ways.length * options.length <= MAX_ALTERNATIVES;
      if (quantifier || (options.length > 1 && !splits)) options = [[merged(options, quantifier, SPACES.test(piece))]];
      const [only] = options;
      if (only && options.length === 1) for (const way of ways) way.push(...only);
      else ways = ways.flatMap((way) => options.map((option) => [...way, ...option]));
    }
    return depth === 0 ? [...done, ...ways] : null;
  }

  const alternatives = group(0)?.map((atoms) => {
    const body = atoms.map(({ source }) => source).join("");
    const runsWith = (plainOf: (atom: Atom) => string | undefined) =>
      atoms
        .map((atom) => plainOf(atom) ?? "\n")
        .join("")
        .split("\n")
        .filter(Boolean);
    const runs = runsWith(({ plain }) => plain);
    const byRow = runsWith(({ plain, source }) => (source.startsWith(`(?:[${SPACE}])`) ? undefined : plain));
    const mayCross = body.includes(`(?:[${SPACE}])`) && byRow.length > 1 && byRow.some((run) => /\w \w/.test(run));
    // Text in lower case is taken to be compared with a screen in lower case.
    const ignoresCase = flags.includes("i") || !/\p{Lu}/u.test(runs.join(""));
    const dotAll = flags.includes("s");
    return {
      source: `(?m${ignoresCase ? "i" : ""}${dotAll ? "s" : ""})${body}`,
      runs,
      runsByRow: mayCross ? byRow : undefined,
      glyphs: atoms.find(({ glyphs }) => glyphs)?.glyphs,
      spansRows: /\n|\\n(?![^[]*\])|\\s(\\x\{a0\})?\\S/.test(body) || (dotAll && /\(\?:\.\)/.test(body)),
    };
  });
  return alternatives?.slice(0, MAX_ALTERNATIVES) ?? null;
}

const hasWord = (atoms: readonly Atom[]) => /\p{L}{3}/u.test(atoms.map(({ plain }) => plain ?? " ").join(""));

/** One atom for a group that is repeated, or whose options are not worth judging apart. */
function merged(options: Atom[][], quantifier = "", isSpace = false): Atom {
  const isRequired = !/^[*?]|^\{0/.test(quantifier);
  const glyphs = options.map((atoms) => atoms.find((atom) => atom.glyphs)?.glyphs);
  return {
    source: `(?:${options.map((atoms) => atoms.map(({ source }) => source).join("")).join("|")})${quantifier}`,
    plain: isSpace && isRequired ? " " : undefined,
    glyphs: isRequired && glyphs.every(Boolean) ? glyphs.join("|") : undefined,
  };
}

function atomOf(piece: string): Atom {
  if (Object.hasOwn(RESPELLED, piece)) return { source: RESPELLED[piece] as string };
  if (/^\\[1-9k]|^\(\?P=/.test(piece)) return { source: ".*" };
  if (piece === "\\s" || piece === "\\h") return { source: `[${SPACE}]`, plain: " " };
  if (piece.length > 1 && piece.startsWith("[")) {
    const source = piece.replace(/\\(?:[ux]\{[^}]*\}|u\w{4}|U\w{8}|x\w\w|[\s\S])|\[:space:\]/gu, inClass);
    const hasGlyph = !piece.startsWith("[^") && /[\u2000-\u{10ffff}]|\\x\{[2-9a-f]\w{3}|Braille/u.test(source);
    return { source, plain: SPACES.test(piece) ? " " : undefined, glyphs: hasGlyph ? source : undefined };
  }
  const plain = characterOf(piece);
  if (plain === undefined) return { source: piece, glyphs: piece === "\\p{Braille}" ? piece : undefined };
  return { source: RE2JS.quote(plain), plain, glyphs: plain >= "\u2000" ? plain : undefined };
}

function inClass(escaped: string): string {
  if (escaped === "\\s" || escaped === "[:space:]") return SPACE;
  const character = characterOf(escaped);
  return character ? `\\x{${character.codePointAt(0)?.toString(16)}}` : escaped;
}

function characterOf(piece: string): string | undefined {
  if (!piece.startsWith("\\")) return ".^$".includes(piece) ? undefined : piece;
  const hex = /^\\[xuU]\{?([\da-fA-F]+)\}?$/.exec(piece)?.[1];
  if (hex) return Number.parseInt(hex, 16) <= 0x10ffff ? String.fromCodePoint(Number.parseInt(hex, 16)) : undefined;
  if (piece === "\\e") return "\x1b";
  return /^\\[a-zA-Z\d]/.test(piece) ? undefined : piece.slice(1);
}

/** A plain text as a pattern. With `^` among the flags it must open a row, after any bullet or border. */
export function textAsPattern(text: string, flags = ""): string {
  const isSquashed = /^[a-z][^\s_/-]{11,}$/i.test(text);
  const body = isSquashed
    ? [...text].map(RE2JS.quote).join(" ?")
    : RE2JS.quote(text).replace(/%[sdv]|\\\{\w*\\\}(?=.)/g, HOLE);
  return (flags.includes("^") ? (/^\p{L}/u.test(text) ? "^[^\\pL\\pN]*" : "^") : "") + body;
}

/** Null if RE2 refuses it, as it does a repeat of more than 1,000. */
export function compile(source: string): ((text: string) => boolean) | null {
  try {
    const compiled = RE2JS.compile(source);
    return (text) => compiled.test(text);
  } catch (error) {
    if (error instanceof RE2JSException) return null;
    throw error;
  }
}
