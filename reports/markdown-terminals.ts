import type { TerminalFinding } from "./diff/change.js";
import { markdownOf } from "./diff/markdown.js";
import { terminalRemarks } from "./diff/terminals.js";
import { blocks, bullets } from "./markdown-syntax.js";
import type { Result } from "./result.schema.js";

/** Whether one release's terminals agree on the verdicts, and where they change what it draws. */
export function terminals(results: readonly Result[], findings: readonly TerminalFinding[] = []): string | null {
  const remarks = terminalRemarks(results, findings);
  return (
    blocks(...remarks.map(({ summary, items }) => blocks(markdownOf(summary), bullets(items.map(markdownOf))))) || null
  );
}
