import { renderMarkdown } from "./markdown.js";
import type { Report } from "./result.schema.js";

/** Contents by relative path. */
export type Documents = Record<string, string>;

/** The documents of a run's own report. */
export const FORMATS = {
  markdown: (report) => ({ "report.md": renderMarkdown(report) }),
  json: (report) => ({ "report.json": `${JSON.stringify(report, null, 2)}\n` }),
} satisfies Record<string, (report: Report) => Documents>;
