/** Compares the findings of `scan` with the labels. */
import semver from "semver";
import type { Break, Labels, Verdict } from "./labels.js";
import type { Finding } from "./scans.js";

export interface BreakResult {
  label: Break;
  /** The grade of the best finding that is on the code at fault and blames the right release. */
  found: Finding["confidence"] | "missed";
  /** Null unless the break was found as likely and we have its fix. */
  goneAfterFix: boolean | null;
}

export interface FindingResult {
  repository: string;
  commit: string;
  finding: Finding;
  verdict: Verdict["verdict"] | "unlabelled";
}

export interface Accuracy {
  breaks: BreakResult[];
  /** One for each line and release. */
  likely: FindingResult[];
}

type Scan = (repository: string, commit: string) => Finding[];

const isLikely = (finding: Finding) => finding.confidence === "likely";

/** A finding that knows the release only within bounds blames every release within them. */
const blames = (finding: Finding, release: string) =>
  semver.gt(release, finding.lastSeen) && semver.lte(release, finding.goneIn);

function isOf(finding: Finding, { agent, releases, places }: Break): boolean {
  const isAtFault = places.some(
    ({ file, lines }) =>
      file === finding.file && lines.some(([first, last]) => first <= finding.line && finding.line <= last),
  );
  return isAtFault && finding.agent === agent && releases.some((release) => blames(finding, release));
}

/** Says nothing of the line, which a fix may move. */
const subjectOf = ({ file, agent, goneIn, text }: Finding) => JSON.stringify([file, agent, goneIn, text]);

function judgeBreak(label: Break, scan: Scan): BreakResult {
  const findings = scan(label.repository, label.broken);
  const hits = findings.filter((finding) => isOf(finding, label));
  const likelyHits = hits.filter(isLikely);
  if (likelyHits.length === 0) return { label, found: hits.length > 0 ? "possible" : "missed", goneAfterFix: null };
  if (label.fix === null) return { label, found: "likely", goneAfterFix: null };

  // The file may have the same text on other lines, which the fix had no reason to touch.
  const subjects = new Set(likelyHits.map(subjectOf));
  const count = (all: Finding[]) => all.filter((one) => isLikely(one) && subjects.has(subjectOf(one))).length;
  const goneAfterFix = count(scan(label.repository, label.fix)) <= count(findings) - likelyHits.length;
  return { label, found: "likely", goneAfterFix };
}

function judgeFindings({ repository, broken: commit }: Break, verdicts: Verdict[], scan: Scan): FindingResult[] {
  const likely = scan(repository, commit).filter(isLikely);
  const byLine = new Map(likely.map((one) => [JSON.stringify([one.file, one.line, one.agent, one.goneIn]), one]));
  const ofCommit = verdicts.filter((verdict) => verdict.repository === repository && verdict.commit === commit);
  return [...byLine.values()].map((finding) => {
    const label = ofCommit.find(
      ({ file, lines, agent, release }) =>
        file === finding.file && lines.includes(finding.line) && agent === finding.agent && blames(finding, release),
    );
    return { repository, commit, finding, verdict: label?.verdict ?? "unlabelled" };
  });
}

export function measureAccuracy({ breaks, verdicts }: Labels, scanOnce: Scan): Accuracy {
  const scanned = new Map<string, Finding[]>();
  const scan: Scan = (repository, commit) => {
    const key = `${repository}@${commit}`;
    const findings = scanned.get(key) ?? scanOnce(repository, commit);
    scanned.set(key, findings);
    return findings;
  };
  // A repository with several breaks counts once towards precision.
  const firsts = breaks.filter((label) => label === breaks.find(({ repository }) => repository === label.repository));
  return {
    breaks: breaks.map((label) => judgeBreak(label, scan)),
    likely: firsts.flatMap((label) => judgeFindings(label, verdicts, scan)),
  };
}
