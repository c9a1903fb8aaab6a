// A screen does not say whether a row was wrapped, or whether that was at a space or inside a word.

/** How far from the last column an agent may wrap its text. */
const WIDEST_MARGIN = 10;

interface Row {
  /** Without its margins and borders. */
  text: string;
  /** The next row may go on from this one. */
  wraps: boolean;
  /** It may do so in the middle of a word. */
  runsOn: boolean;
}

function rowsOf(screen: string, cols: number): Row[] {
  const rows = screen.split("\n").map((row) => row.replace(/[ │┃]*$/, ""));
  const texts = rows.map((row) => row.replace(/^[ │┃]*/, ""));
  return rows.map((row, at) => {
    const nextWord = texts[at + 1]?.split(" ")[0] ?? "";
    const wraps = row !== "" && nextWord !== "" && row.length + nextWord.length >= cols - WIDEST_MARGIN;
    // An agent breaks a word where the row is full, or after a hyphen or slash.
    return { text: texts[at] ?? "", wraps, runsOn: wraps && (row.length >= cols - WIDEST_MARGIN || /[-/]$/.test(row)) };
  });
}

type Span = [start: number, end: number];

/** Searches each row alone, and the screen with its words joined up again. Gives each row's share of what is found. */
export function findAcrossRows(screen: string, cols: number, find: (text: string) => Iterable<Span>): string[] {
  const rows = rowsOf(screen, cols).map(({ text, runsOn }) => (runsOn ? text : `${text}\n`));
  const joined = rows.join("");
  const found = Array<boolean>(joined.length).fill(false);
  for (const span of find(joined)) found.fill(true, ...span);
  let offset = 0;
  return rows.flatMap((row) => {
    const marks = found.slice(offset, offset + row.length);
    offset += row.length;
    for (const span of find(row)) marks.fill(true, ...span);
    return marks.includes(true) ? (row.replace(/./g, (unit, at) => (marks[at] ? unit : " ")).match(/\S+/g) ?? []) : [];
  });
}

/** Each wrapped row with the row above it joined by a space, and those below it for as long as a word may run on. */
export function* joinedRows(screen: string, cols: number): Generator<string> {
  const rows = rowsOf(screen, cols);
  const runsOn = rows.map((row) => row.runsOn);
  for (const at of rows.keys()) {
    const above = rows[at - 1];
    if (!above?.wraps && !runsOn[at]) continue;
    const word = rows.slice(at, runsOn.indexOf(false, at) + 1).map(({ text }) => text);
    yield `${above?.wraps ? `${above.text} ` : ""}${word.join("")}`;
  }
}
