// Tells a random string from words, by asking which of the two explains it in fewer bits.

/**
 * The bits that a letter costs after another in English and in program code, as one hex digit each. A row is the first
 * of the pair. Its columns are the end of the word, then a to z. Counted over the 9,619 words that stand in three or
 * more of 2,384 files of Markdown, TypeScript and Python, each weighted by the square root of its number of files.
 */
const PAIR_BITS = [
  "d45344555477545548434565889", // the start of a word
  "6a445a75b5a6353d5b34366776a", // a
  "43667399d46926847d4463a9a58", // b
  "43a6839a35b448929a56359aa7b", // c
  "15896288a39b69759c65758a97d", // d
  "25843666989a55386733496758b", // e
  "34977348b2bb48838a4654baa5d", // f
  "159893a644db57559d457599d99", // g
  "339c82aca3da76839d4745dad7b", // h
  "65645555cac845236a543b5c7d6", // i
  "43d7828dd6d78dd36872637888d", // j
  "25777276d3d9595779737785d7d", // k
  "33875279a3b83a837d955579d4c", // l
  "335972a9a39865843d95759da8d", // m
  "34844463959778657a943669c7b", // n
  "57654866b6a644254d355455899", // o
  "33a8739964d938934b354598a6d", // p
  "4d7d78dd87dd6d7d8d77d0d8ddd", // q
  "33866276a3d675647d544678b6d", // r
  "16a5838a54c777855994349896d", // s
  "2496828a43da68947d4455a8a5a", // t
  "65556465d5da34374d3339ad9cb", // u
  "4388d198d3ddd795bd9788aaaad", // v
  "3399639843db69439d4489b68dd", // w
  "25747379739d76a63d863898578", // x
  "17769688b5dd66564d745b86d88", // y
  "33d9818d73d978847dd8688dd75", // z
].map((row) => Array.from(row, (digit) => Number.parseInt(digit, 16)));

const WORD_OR_NUMBER = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const BITS = { letterCase: 1, furtherWord: 2, startOfNumber: 5, endOfRandom: 5 };
/** A time in milliseconds has 13 digits, and a date with its time of day 14. */
const LONGEST_ORDINARY_NUMBER = 14;
const SHORTEST_HASH = 12;

function bitsAsWord(word: string): number {
  if (/^\d/.test(word)) return BITS.startOfNumber + word.length * Math.log2(10);
  let [bits, previous] = [BITS.letterCase, 0];
  for (let at = 0; at <= word.length; at++) {
    // The low five bits of a letter of either case are its place in the alphabet. Past the end they are 0.
    const letter = word.charCodeAt(at) & 31;
    bits += PAIR_BITS[previous]?.[letter] ?? 0;
    previous = letter;
  }
  return bits;
}

function alphabetSize(text: string): number {
  if (/\d/.test(text) && /^(?:[\da-f]{4,}|[\dA-F]{4,})$/.test(text)) return 16;
  return (/[a-z]/.test(text) ? 26 : 0) + (/[A-Z]/.test(text) ? 26 : 0) + (/\d/.test(text) ? 10 : 0);
}

/** How many bits likelier it is that these ASCII letters and digits are random than that they are words. */
export function randomness(text: string): number {
  if (/^\d+$/.test(text)) return text.length > LONGEST_ORDINARY_NUMBER ? text.length : 0;
  // Hexadecimal that happens to be mostly digits would otherwise pass for a few numbers.
  if (text.length >= SHORTEST_HASH && alphabetSize(text) === 16) return text.length;
  let bits = -BITS.endOfRandom - text.length * Math.log2(alphabetSize(text));
  for (const { 0: word, index } of text.matchAll(WORD_OR_NUMBER)) {
    bits += bitsAsWord(word) + (index > 0 && !/^\d/.test(word) ? BITS.furtherWord : 0);
  }
  return bits;
}
