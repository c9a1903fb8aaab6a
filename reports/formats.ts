import { renderMarkdown } from "./markdown.js";
import type { Report } from "./result.schema.js";

/** Contents by relative path. */
export type Documents = Record<string, string>;

/** Each value of `report --format`. One that gives a single document can go to standard output. */
export const FORMATS = {
  markdown: (report) => ({ "report.md": renderMarkdown(report) }),
  json: (report) => ({ "report.json": `${JSON.stringify(report, null, 2)}\n` }),
} satisfies Record<string, (report: Report) => Documents>;

export type Format = keyof typeof FORMATS;
