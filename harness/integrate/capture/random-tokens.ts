// Finds every token that looks random, whatever stands around it, unless it is known to be harmless.
import { randomness } from "./randomness.js";

/** A shorter token cannot be told from an abbreviation. */
const SHORTEST = 8;
/** The bits of `randomness` from which a token counts as random. */
const RANDOM = 8;
/** Below this, a part of a token is plainly a word, and stays when its neighbour goes. */
const WORD = -5;

/** Forms that look random and hold no secret. */
const HARMLESS = new RegExp(
  [
    // Colours and escapes, also inside quoted JSON.
    /(?:\x1b|\\{1,8}u001b)\[[\d;:]{0,40}m|\\{1,8}(?:[nrt]|u[\da-f]{4})/,
    /\b\d{4}-\d\d-\d\dT\d\d[:-]\d\d(?:[:-]\d\d(?:\.\d{1,9})?)?Z?/,
    // A file's mode, as `ls -l` prints it.
    /(?<!\S)[-dl](?:[r-][w-][xsStT-]){3}(?![\w-])/,
    // What redaction has left.
    /\[redacted \d+ chars sha256:[\da-f]{12}\]|REDACTED_*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const UUID_OR_WORD = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[A-Za-z\d]{6,}/g;
/** What keys and generated passwords have between their letters. Other punctuation is likelier to end them. */
const JOINS = /^[-_./+!@#$%^&*~?]{1,3}$/;
const PASSWORD_SIGN = /[!@#$%^&*~?]/;

interface Part {
  start: number;
  end: number;
  bits: number;
  /** The punctuation between it and the part before. */
  after: string;
}

/** The pieces of an id, in the form in which `findRandomTokens` looks them up. */
export const piecesOfId = (id: string): string[] => id.match(UUID_OR_WORD) ?? [];

/** The start and end of each random token, in order. `ids` are harmless, as given by `piecesOfId`. */
export function* findRandomTokens(text: string, ids: ReadonlySet<string>): Generator<[start: number, end: number]> {
  const blank = (found: string) => " ".repeat(found.length);
  const searched = text
    .replace(HARMLESS, blank)
    .replace(UUID_OR_WORD, (found) => (ids.has(found) ? blank(found) : found));
  for (const { 0: run, index } of searched.matchAll(/[!-~]+/g)) {
    if (run.length < SHORTEST) continue;
    for (const [start, end] of randomStretches(partsOf(run))) {
      if (end - start >= SHORTEST) yield [index + start, index + end];
    }
  }
}

function partsOf(run: string): Part[] {
  let end = 0;
  return Array.from(run.matchAll(/[A-Za-z\d]+/g), ({ 0: text, index: start }) => {
    const after = run.slice(end, start);
    end = start + text.length;
    return { start, end, bits: randomness(text), after };
  });
}

const bitsOfPunctuation = (text: string) => (PASSWORD_SIGN.test(text) ? 1 : JOINS.test(text) ? -1 : -2);

/** Each series of parts whose bits add up to random, widened over the neighbours that are not plainly words. */
function* randomStretches(parts: Part[]): Generator<[start: number, end: number]> {
  const isDoubtful = (at: number) => (parts[at]?.bits ?? WORD) > WORD;
  let taken = -1;
  for (let next = 0; next < parts.length; ) {
    let [first, last, sum, best] = [next, next, 0, 0];
    // A series ends where its sum falls to nothing, or where plain words have followed its best end.
    do {
      const { bits, after } = parts[next] as Part;
      sum += bits + (next > first ? bitsOfPunctuation(after) : 0);
      if (sum > best) [best, last] = [sum, next];
    } while (++next < parts.length && sum > 0 && sum > best - RANDOM);
    if (best < RANDOM) continue;
    // A generated password may have any punctuation in it.
    const joins = parts.slice(first + 1, last + 1).some(({ after }) => PASSWORD_SIGN.test(after)) ? /^[^"']+$/ : JOINS;
    const isJoined = (at: number) => joins.test(parts[at]?.after ?? "");
    while (first > taken + 1 && isJoined(first) && isDoubtful(first - 1)) first--;
    while (isJoined(last + 1) && isDoubtful(last + 1)) last++;
    yield [(parts[first] as Part).start, (parts[last] as Part).end];
    [taken, next] = [last, last + 1];
  }
}
