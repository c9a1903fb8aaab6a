/** Word wrap cuts a word only if it is longer than a row, and no row of a usable pane holds fewer characters. */
const NARROWEST_ROW = 40;

/** Joins word-wrapped rows into one line. A break is a space, unless it follows a hyphen or cuts a very long word. */
export function unwrap(lines: readonly string[]): string {
  let text = "";
  let previous = "";
  for (const raw of lines) {
    const line = raw.trim();
    if (line === "") continue;
    text += previous === "" || cutsWord(previous, line) ? line : ` ${line}`;
    previous = line;
  }
  return text;
}

function cutsWord(before: string, after: string): boolean {
  const tail = before.length - 1 - before.lastIndexOf(" ");
  const space = after.indexOf(" ");
  return tail + (space === -1 ? after.length : space) > NARROWEST_ROW || /^\w-$/.test(before.slice(-2));
}
