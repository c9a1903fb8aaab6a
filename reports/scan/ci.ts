// A scan for code review: as SARIF 2.1.0, as GitHub's workflow commands, and as Markdown for a step summary.
// Code review needs each finding's `file` to start at the repository's root. The caller sees to that.
import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { blocks, bullets, code, section, table, text } from "../markdown-syntax.js";
import { oneLine, printable } from "../printable.js";
import { counted, groupBy } from "../wording.js";
import type { Finding, Scan } from "./scan.schema.js";
import { footer, headline } from "./text.js";
import { breakingRelease, findingMessage, placeOf, whatHappened } from "./wording.js";

/** GitHub shows this many errors for a step, and as many warnings. It drops the others without a word. */
const ANNOTATIONS_SHOWN = 10;
const LONGEST_CELL = 200;

const ruleOf = ({ area, change }: Finding) => `${area}-${change}`;
const levelOf = ({ confidence }: Finding) => (confidence === "likely" ? "error" : "warning");

function sarifRule(finding: Finding): object {
  const short = `The code relies on something that ${finding.change === "gone" ? "is gone from" : "changed in"} ${placeOf(finding)}`;
  const full = `${short}. Recordings of the real agent show one form on an earlier release and another on a later one, so this code may fail, or silently do nothing, on the later release.`;
  const help = [
    "The alert names the release, what stands there now if that is known, and a command that shows the recording.",
    "Handle the new form too. If the line serves only older releases, put the comment `agent-compat: accept` on it.",
  ].join("\n\n");
  return {
    id: ruleOf(finding),
    shortDescription: { text: short },
    fullDescription: { text: full },
    help: { text: help, markdown: help },
  };
}

/** Code scanning follows an alert by this value, so it leaves out the line's number and the releases. */
function fingerprintsOf(findings: readonly Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const identity = JSON.stringify([finding.file, finding.agent, ruleOf(finding), finding.text]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return `${createHash("sha256").update(identity).digest("hex").slice(0, 16)}:${seen.get(identity)}`;
  });
}

/** Accepted findings are left out: code scanning ignores `suppressions`, and would open an alert for each. */
export function sarifOf(scan: Scan, tool: { name: string; version: string }): object {
  const { findings } = scan;
  const rules = [...new Map(findings.map((finding) => [ruleOf(finding), finding])).values()].map(sarifRule);
  const fingerprints = fingerprintsOf(findings);
  // In a message, SARIF reads square brackets as a link and braces as a placeholder.
  const message = (said: string) => ({ text: said.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });
  const results = findings.map((finding, index) => ({
    ruleId: ruleOf(finding),
    level: levelOf(finding),
    message: message(findingMessage(finding, scan.compared)),
    locations: [
      { physicalLocation: { artifactLocation: { uri: uriOf(finding.file) }, region: { startLine: finding.line } } },
    ],
    partialFingerprints: { primaryLocationLineHash: fingerprints[index] },
    properties: { agent: finding.agent, lastSeen: finding.lastSeen, goneIn: finding.goneIn },
  }));
  const toolExecutionNotifications = footer(scan).map((line) => ({ level: "note", message: message(line) }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: tool.name, version: tool.version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}

const uriOf = (file: string) =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split("/").map(encodeURIComponent).join("/");

/** One workflow command that makes an annotation. Its text and properties may be anyone's. */
export function annotation(level: string, message: string, properties: Record<string, string | number> = {}): string {
  const data = (value: string) => printable(value).replace(/[%\n]/g, encodeURIComponent);
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${data(String(value)).replace(/[:,]/g, encodeURIComponent)}`,
  );
  return `::${level}${pairs.length > 0 ? ` ${pairs.join(",")}` : ""}::${data(message)}`;
}

/** As many as GitHub shows. Each cause gets one before any gets a second. */
function toAnnotate(findings: readonly Finding[]): Set<Finding> {
  return new Set(
    [...groupBy(findings, levelOf).values()].flatMap((ofLevel) => {
      const causes = groupBy(ofLevel, ({ agent, area, fact }) => `${agent} ${area} ${fact}`);
      const firsts = [...causes.values()].flatMap((group) => group.slice(0, 1));
      return [...new Set([...firsts, ...ofLevel])].slice(0, ANNOTATIONS_SHOWN);
    }),
  );
}

export function renderAnnotations(scan: Scan): string {
  const { findings, compared } = scan;
  const annotated = toAnnotate(findings);
  const annotations = findings
    .filter((finding) => annotated.has(finding))
    .map((finding) => {
      const { file, line, doubt } = finding;
      const title = `${doubt ? "May break" : "Breaks"} with ${breakingRelease(finding, compared)}`;
      return annotation(levelOf(finding), findingMessage(finding, compared), { file, line, title });
    });
  const others = findings
    .filter((finding) => !annotated.has(finding))
    .map((each) =>
      oneLine(`${each.confidence}: ${each.file}:${each.line} "${each.text}" ${whatHappened(each, compared)}`),
    );
  if (others.length > 0) {
    const more = `GitHub has no room to annotate ${counted(others.length, "more finding")}. This step's log has them all.`;
    annotations.push(annotation("notice", more));
  }
  // The runner also obeys `##[command]` anywhere in a plain line, and a file's name is the user's text.
  const plain = [...others, ...footer(scan)].map((line) => line.replaceAll("##[", "## ["));
  return [headline(scan), ...annotations, ...plain].join("\n");
}

/** Every finding, the likely ones first. `filesUrl` is the address under which the repository's files can be seen. */
export function renderScanMarkdown(scan: Scan, filesUrl?: string): string {
  function row(finding: Finding): string[] {
    const { file, line, now, doubt } = finding;
    const place = code(`${file}:${line}`);
    return [
      filesUrl && !isAbsolute(file) ? `[${place}](<${filesUrl}/${uriOf(file)}#L${line}>)` : place,
      `${code(finding.text, LONGEST_CELL)} ${text(whatHappened(finding, scan.compared))}`,
      [now && `Now ${code(now, LONGEST_CELL)}.`, doubt && text(doubt)].filter(Boolean).join(" "),
    ];
  }
  function tableOf(confidence: Finding["confidence"]): string | null {
    const rows = scan.findings.filter((finding) => finding.confidence === confidence).map(row);
    return rows.length > 0 ? table(["Line", "What happened", "Note"], rows) : null;
  }
  return blocks(
    "# Scan",
    `**${text(headline(scan))}**`,
    tableOf("likely"),
    section("## Possible breaks", tableOf("possible")),
    "## What was checked",
    bullets(footer(scan).map(text)),
  );
}
