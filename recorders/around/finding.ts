/** The kinds of thing that the sweeps find. */
export const FINDING_NAMES = [
  "request-path",
  "request-header",
  "request-beta",
  "request-field",
  "request-tool",
  "tool-argument",
  "credential",
  "resume-option",
  "setting-key",
  "setting",
  "method",
  "hook-firing",
  "hook-matcher",
  "hook-return",
  "mcp-message",
  "mcp-effect",
  "usage-field",
  "signal-effect",
  "file",
  "table",
  "process",
  "sharing",
] as const;
export type FindingKind = (typeof FINDING_NAMES)[number];

/** One thing that a release does. All but `result` say what was tried. With no `result`, the thing simply exists. */
export interface Finding {
  what: FindingKind;
  name: string;
  /** A part of `name`, such as a setting's value or a tool's argument. */
  value?: string | undefined;
  /** The condition, such as the level of a setting. */
  under?: string | undefined;
  result?: string | undefined;
}

/** The name of the observation that holds a sweep's findings. */
export const FINDINGS = "findings";

/** What became of a setting. A warning is said after any of these. */
export const SETTING_RESULTS = {
  effective: "takes effect",
  isDefault: "is the default",
  ineffective: "has no effect",
  /** No effect showed, but one may lie where the sweep does not look. */
  accepted: "is accepted",
  fatal: "stops the start",
  warning: ", with a warning",
};

/** What a usage field counts, if it is none of the spans that the sweep knows. */
export const UNEXPLAINED_SPAN = "some other requests";

/** Takes out what differs from run to run: ids, dates, hashes and long numbers. */
export const withoutIds = (text: string): string =>
  text
    .replace(/\/tmp\/[\w./-]+/g, "<path>")
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi, "<id>")
    .replace(/\d{4}-\d\d-\d\d(T[\d:.-]*\dZ?)?/g, "<date>")
    .replace(/(?<![a-z0-9]|code -)(?:\d{4,}|[0-9a-f]{8,})(?![a-z0-9])/gi, "<n>");

/** In a fixed order, each once. Where one thing had several results, they are joined by "or". */
export function tidied(findings: Finding[]): Finding[] {
  const results = new Map<string, { finding: Finding; all: Set<string> }>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.what, finding.name, finding.value, finding.under]);
    const entry = results.get(key) ?? { finding, all: new Set() };
    if (finding.result !== undefined) entry.all.add(finding.result);
    results.set(key, entry);
  }
  return [...results]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { finding, all }]) => (all.size > 1 ? { ...finding, result: [...all].sort().join(" or ") } : finding));
}
