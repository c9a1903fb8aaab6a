const PASTE_OPEN = /\n{0,2}<pasted_content id="\w{1,32}">\n/g;
const PASTE_CLOSE = /\n<\/pasted_content id="\w{1,32}">\n?/g;
/** The composer takes each of these, alone, as `/exit`. */
const EXIT_WORDS = new Set(["exit", "quit", ":q", ":q!", ":wq", ":wq!"]);

/** A stored prompt without the tags that enclose a collapsed paste from 2.1.328. */
export function withoutPasteWrapper(prompt: string): string {
  return prompt.includes("<pasted_content") ? prompt.replace(PASTE_OPEN, "").replace(PASTE_CLOSE, "") : prompt;
}

/** The composer composes accents, turns a tab into four spaces and cuts trailing space, except in a collapsed paste. */
export function normalise(prompt: string): string {
  return withoutPasteWrapper(prompt)
    .normalize("NFC")
    .replaceAll("\t", "    ")
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
}

export function notAPrompt(text: string): string | null {
  const trimmed = text.trim();
  if (trimmed === "") return "it is empty";
  if (trimmed.startsWith("/")) return "it starts with a slash, so Claude Code would run it as a command";
  if (trimmed.startsWith("!")) return "it starts with !, so Claude Code would run it in a shell";
  if (trimmed === "?") return "a lone ? opens Claude Code's list of shortcuts";
  return EXIT_WORDS.has(trimmed) ? "Claude Code would take it as the command to exit" : null;
}
