import { columns, oneLine, type Paint } from "../printable.js";
import { counted, groupBy, listed } from "../wording.js";
import type { Compared, Finding, Scan, SkipReason, Use, Uses } from "./scan.schema.js";
import { placeOf as areaOf, breakingRelease, wasOf } from "./wording.js";

const TEXT_LIMIT = 100;
const BRIEF = { possible: 5, places: 8 };

const SKIPPED: Record<SkipReason, string> = {
  malformed: "in part, for a syntax error",
  ignored: "ignored by git",
  excluded: "excluded",
  vendored: "vendored",
  test: "of tests",
  generated: "generated",
  minified: "minified",
  binary: "binary",
  huge: "over 2 MB",
  undecodable: "not UTF-8",
  unreadable: "unreadable",
  "too-complex": "nested too deeply or too hard to parse",
  link: "behind a link",
};
/** These may hide a break, so one of them is named. */
const UNREAD: SkipReason[] = ["binary", "huge", "undecodable", "unreadable", "too-complex", "link"];

const short = (text: string) => oneLine(text, TEXT_LIMIT);
const placeOf = ({ file, line }: Finding) => `${oneLine(file)}:${line}`;
const example = ({ count, first }: Scan["skipped"][number]) => ` (${count > 1 ? "such as " : ""}${oneLine(first)})`;
const ranges = (compared: readonly Compared[]) =>
  listed(compared.map(({ title, from, to }) => `${title} ${from}..${to}`));

/** Findings by upstream change, which is what one release did to one part of an agent. */
const byChange = (findings: readonly Finding[]) => [
  ...groupBy(
    findings,
    ({ agent, area, goneIn }) => `${agent} ${area === "dialog" ? "screen" : area} ${goneIn}`,
  ).values(),
];

/** True if no literal could be compared with a recording. The scan then says nothing about the code. */
export const checkedNothing = ({ findings, accepted, relied }: Scan): boolean =>
  findings.length + accepted.length + relied === 0;

/** The answer, what it rests on, and what it leaves out. */
export function headline(scan: Scan): string {
  const { findings, compared, relied, unobserved, skipped, skippedPatterns, files } = scan;
  const likely = findings.filter(({ confidence }) => confidence === "likely");
  const possible = findings.length - likely.length;
  const unread = skipped.reduce((sum, { reason, count }) => sum + (UNREAD.includes(reason) ? count : 0), 0);
  const gaps = [
    unobserved > 0 && `${counted(unobserved, "use")} that the last release's recordings do not cover`,
    unread > 0 && `${counted(unread, "file")} that could not be read`,
    skippedPatterns > 0 && `${counted(skippedPatterns, "pattern")} that could not be run`,
  ].filter((gap) => gap !== false);
  const malformed = skipped.find(({ reason }) => reason === "malformed");
  const rest =
    (gaps.length > 0 ? ` Not checked: ${listed(gaps)}.` : "") +
    (malformed
      ? ` Only partly checked: ${counted(malformed.count, "file")} with a syntax error${example(malformed)}.`
      : "");
  if (compared.length === 0) return `Nothing was checked: the code names no agent.${rest}`;
  if (checkedNothing(scan))
    return `Nothing was checked: no literal in ${counted(files, "file")} matches a recording of ${ranges(compared)}.${rest}`;
  if (likely.length === 0) {
    const checked = counted(relied + findings.length + scan.accepted.length, "use");
    return `No likely break${possible > 0 ? `, and ${possible} possible,` : ""} in ${checked} of ${ranges(compared)}.${rest}`;
  }
  const lines = new Set(likely.map(placeOf)).size;
  const changes = counted(byChange(likely).length, "change");
  return `${counted(lines, "line")} likely ${lines === 1 ? "breaks" : "break"}, from ${changes} in ${ranges(compared)}.${rest}`;
}

/** The command that runs the user's own tests on both sides of the findings, or on the whole range if there are none. */
function proof({ findings, compared }: Scan): string[] {
  const likely = findings.filter(({ doubt }) => !doubt);
  const shown = likely.length > 0 ? likely : findings;
  const commands = compared.flatMap(({ agent, from, to }) => {
    const own = shown.filter((finding) => finding.agent === agent);
    const ends = own
      .flatMap(({ lastSeen, goneIn }) => [lastSeen, goneIn])
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    return own.length > 0 || shown.length === 0
      ? `  agent-compat test --${agent} ${ends[0] ?? from}..${ends.at(-1) ?? to} -- YOUR_TEST_COMMAND`
      : [];
  });
  return commands.length > 0 ? ["To prove it, run your own tests on the real releases:", ...commands] : [];
}

export function renderScanText(scan: Scan, paint: Paint, { all = false, unobserved = false } = {}): string {
  const { findings, compared, unchecked } = scan;
  const [likely = [], possible = []] = ["likely", "possible"].map((confidence) =>
    byChange(findings.filter((finding) => finding.confidence === confidence)),
  );

  function block(group: readonly Finding[]): string {
    const first = group[0] as Finding;
    const shown = all ? group : group.slice(0, BRIEF.places);
    const detail = (label: string, value?: string | null) =>
      value ? `    ${paint("dim", label)}  ${oneLine(value, 2 * TEXT_LIMIT)}` : [];
    const causes = groupBy(shown, ({ fact, now, doubt }) => `${fact} ${now} ${doubt}`);
    return [
      paint("bold", `${breakingRelease(first, compared)} changed ${areaOf(first)}`),
      ...[...causes.values()].flatMap((alike) => {
        const { now, doubt } = alike[0] as Finding;
        const lines = alike.map(
          (each) => `  ${paint(doubt ? "yellow" : "red", placeOf(each))}  "${short(each.text)}" ${each.summary}`,
        );
        return [...lines, detail("was", wasOf(alike[0] as Finding)), detail("now", now), detail("but", doubt)].flat();
      }),
      ...(shown.length < group.length ? [`  --all shows ${group.length - shown.length} more.`] : []),
      ...(first.evidence && (all || !first.doubt)
        ? [`  ${paint("dim", "see")} ${oneLine(first.evidence.command)}`]
        : []),
    ].join("\n");
  }

  const shown = all ? possible : possible.slice(0, BRIEF.possible);
  const hidden = possible.slice(shown.length).flat().length;
  const unknown = unchecked.map((each) => [
    `  ${oneLine(each.file)}:${each.line}`,
    STATUSES[each.status],
    short(each.text),
  ]);
  return [
    paint("bold", headline(scan)),
    ...likely.map(block),
    shown.length > 0 && paint("bold", "Possible:"),
    ...shown.map(block),
    hidden > 0 && `--all shows ${hidden} more.`,
    unobserved &&
      [paint("bold", `Relied on, and not observed: ${unknown.length || "nothing"}`), ...columns(unknown)].join("\n"),
    footer(scan).join("\n"),
    proof(scan).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function footer(scan: Scan): string[] {
  const { files, lines, compared, relied, unchecked, accepted, skipped } = scan;
  const skips = skipped.map(
    (each) => `${each.count} ${SKIPPED[each.reason]}${UNREAD.includes(each.reason) ? example(each) : ""}`,
  );
  return [
    `Read ${counted(lines, "line")} in ${counted(files, "file")}.`,
    compared.length === 0
      ? "Say which agent the code is for, with --for AGENT=PATH or that agent's own option."
      : `${counted(relied, "use still holds", "uses still hold")}.`,
    unchecked.length > 0 && `--unobserved lists ${counted(unchecked.length, "use")} that the recordings do not show.`,
    accepted.length > 0 && `${counted(accepted.length, "finding is", "findings are")} accepted by a comment.`,
    skips.length > 0 && `Files and folders left out: ${listed(skips)}.`,
    `Never checked: ${scan.notCovered.join(" ")}`,
  ].filter((line) => line !== false);
}

const STATUSES: Record<Use["status"], string> = {
  gone: "gone",
  changed: "changed",
  "not-observed": "not observed",
  "never-observed": "never observed",
  unchanged: "unchanged",
};

export function renderUsesText({ uses, compared, notCovered }: Uses, paint: Paint, all: boolean): string {
  const groups = Object.entries(STATUSES).map(([status, word]) => ({
    word,
    members: uses.filter((use) => use.status === status),
  }));
  const counts = groups.flatMap(({ word, members }) => (members.length > 0 ? [`${members.length} ${word}`] : []));
  const rows = groups.flatMap(({ word, members }) =>
    members.flatMap(({ text, breaks }) => {
      const details = breaks.slice(0, all ? undefined : 3).map((found) => {
        const now = found.now ? `. Now: ${short(found.now)}` : "";
        return `${breakingRelease(found, compared)}, ${found.area}: ${short(found.fact)}${now}`;
      });
      if (details.length < breaks.length) details.push(`--all shows ${breaks.length - details.length} more.`);
      return [[word, oneLine(text, 50), details[0] ?? ""], ...details.slice(1).map((detail) => ["", "", detail])];
    }),
  );
  return [
    paint("bold", `Of ${counted(uses.length, "use")} in ${ranges(compared)}: ${listed(counts)}.`),
    columns(rows).join("\n"),
    `Not checked: ${notCovered.join(" ")}`,
  ].join("\n\n");
}
