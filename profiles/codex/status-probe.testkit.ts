import type { Capture } from "../screen/screen.js";

const dim = (text: string) => `\x1b[2m${text}\x1b[0m`;
const field = (label: string, value: string) => dim(`  ${label}:`.padEnd(18)) + value;

export const SESSION = "019a0000-0000-7000-8000-000000000000";

/** A borderless card of /status, with the command's echo. */
export const CARD = [
  "/status",
  "",
  "  >_ OpenAI Codex (v0.159.2)",
  "",
  field("Server", "Local background server"),
  "",
  field("Model", "big"),
  field("Directory", "~/project"),
  field("Permissions", "Workspace"),
  field("Session", SESSION),
  "",
  field("Token usage", "0 total"),
];

interface Around {
  /** The row over the composer of a view that is scrolled back. */
  hint?: string;
  draft?: string;
  seconds?: number;
}

/** These rows of a transcript, between a pinned prompt and a running turn's timers. */
export function screenOf(rows: string[], { hint, draft, seconds = 1 }: Around = {}): Capture {
  const ansi = [
    "› The prompt",
    ...rows,
    "",
    `Working ${dim(`(${seconds}s • esc to interrupt)`)}`,
    "",
    "• Queued follow-up inputs",
    dim(`  ? 1 question · ${30 - seconds}s`),
    hint ? `${" ".repeat(20)}${hint}` : "",
    "",
    `\x1b[1m›\x1b[0m ${draft ?? dim("Ask Codex to do anything")}`,
    "",
    "  big low · ~/project",
  ];
  return { ansi: ansi.join("\n") };
}

export const scrolledTo = (rows: string[], around: Around = {}) =>
  screenOf(rows, { hint: "↓ Back to bottom · esc", ...around });
