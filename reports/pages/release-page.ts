import { AREAS, type Change, ofGrade } from "../diff/change.js";
import { changeList, digestOf, markdownOf } from "../diff/markdown.js";
import type { RuleId } from "../diff/rules.js";
import { BRIEF, inUse, scopeOf, sinceRemark, some, tally } from "../diff/wording.js";
import { failures } from "../markdown-sections.js";
import { blocks, bullets, code, section, text } from "../markdown-syntax.js";
import type { Result } from "../result.schema.js";
import { counted, groupBy, isFailure, listed, scenarioOf } from "../wording.js";
import { breakingChange } from "./breaking.js";
import { evidenceOf } from "./evidence.js";
import type { ReleaseInContext, UnavailableRelease } from "./note.js";
import { breakingIn, brokenRuns, folded, gapRemark, releaseLink } from "./parts.js";

const NAMED = 5;

/** What a cosmetic change is called in a conclusion. */
const TRIFLES: Partial<Record<RuleId, string>> = {
  "field-new": "added fields",
  "field-compatible": "compatible changes to the schema",
  "model-list": "the model list",
  redrawn: "borders and wrapping",
  indent: "indents",
  style: "colours and styles",
};

const distinct = (names: readonly string[]) => [...new Set(names)];
const scenarioNames = (runs: readonly Result[]) => some(distinct(runs.map((run) => code(scenarioOf(run)))), NAMED);

export function releasePage(release: ReleaseInContext): string {
  const { agent, title, version, results, diff, behaviours } = release;
  const changes = diff?.changes ?? [];
  const [breaking, notable, cosmetic] = [
    breakingIn(release),
    ofGrade(changes, "notable"),
    ofGrade(changes, "cosmetic"),
  ];
  const range = `--${agent} ${diff?.from}..${version}`;
  const older = diff?.possible ?? [];
  return blocks(
    `# ${text(`${title} ${version}`)}`,
    release.deprecated && `**The vendor has deprecated this release:** ${text(release.deprecated)}`,
    conclusion(release),
    digestOf(breaking),
    older.length > 0 && `First seen here, but [perhaps older](#first-seen-here-but-perhaps-older): ${tally(older)}.`,
    digestOf(ofGrade(older, "breaking"), (change) => markdownOf(sinceRemark(change))),
    caveats(release),
    changes.length > cosmetic.length &&
      `To see which of the changes touch your own code, run ${code(`agent-compat scan PATH ${range}`)}. For every item and row, run ${code(`agent-compat diff ${range} --all`)}.`,
    section(
      "## Breaking changes",
      blocks(
        ...inUse(breaking).map((change) => breakingChange(change, release)),
        changeList(
          breaking.filter(({ unused }) => unused),
          BRIEF,
          diff,
        ),
      ),
    ),
    section("## What failed", folded("Each failed check", failures(results))),
    section(
      breaking.length > 0 ? "## Other changes" : "## Changes",
      blocks(
        changeList(notable, BRIEF, diff),
        folded(`Cosmetic (${cosmetic.length})`, changeList(cosmetic, BRIEF, diff)),
      ),
    ),
    older.length > 0 &&
      section(
        "## First seen here, but perhaps older",
        blocks(
          "The scenarios that show these were not recorded on the release before this one, so they may have come earlier.",
          folded(`Each change (${older.length})`, changeList(older, BRIEF, diff)),
        ),
      ),
    section("## Front end and backend", pairs(release)),
    section("## Not covered", bullets(gaps(release))),
    `See also [how to drive and read ${text(title)}](README.md), and the [breaking changes of all releases](../README.md).`,
    folded("What this release was seen to do", bullets(behaviours.map(markdownOf))),
    folded("Evidence and hashes", evidenceOf(release)),
  );
}

export function unavailablePage({ title, version, reason }: UnavailableRelease): string {
  return blocks(
    `# ${text(`${title} ${version}`)}`,
    `**This release could not be installed, so nothing was recorded.** The registry that was used gave this: ${text(reason)}`,
    "Any change that it made is listed under the next recorded release. See the [breaking changes of all releases](../README.md).",
  );
}

/** The page's first sentence. */
function conclusion(release: ReleaseInContext): string {
  const broken = brokenRuns(release);
  const warning = `**This release did not work when it was recorded:** ${broken} runs stopped before their end, so little could be compared.`;
  if (!broken) return comparison(release);
  return blocks(warning, breakingIn(release).length > 0 && comparison(release));
}

function comparison(release: ReleaseInContext): string {
  const { diff } = release;
  if (!diff) return "**This is the earliest recorded release**, so there is nothing to compare it with.";
  const previous = releaseLink(diff.from);
  const breaking = breakingIn(release);
  const rest = diff.changes.filter((each) => !breaking.includes(each));
  if (breaking.length > 0) {
    const others = rest.length > 0 ? `, beside ${tally(rest)}` : "";
    return `**${counted(breaking.length, "breaking change")} since ${previous}**${others}, in ${scopeOf(diff)}:`;
  }
  if (rest.length === 0 && diff.compared.length === 0) {
    return `**It shares no scenario with ${previous}**, so nothing was compared.`;
  }
  const places = (changes: Change[]) =>
    listed(distinct(changes.map(({ rule, area }) => TRIFLES[rule] ?? AREAS[area].toLowerCase())));
  const notable = ofGrade(rest, "notable");
  if (notable.length > 0) {
    return `**No breaking change was seen since ${previous}**, in ${scopeOf(diff)}. ${counted(notable.length, "notable change")}: ${places(notable)}.`;
  }
  return `**No change was seen since ${previous}${rest.length > 0 ? `, apart from ${places(rest)}` : ""}**, in ${scopeOf(diff)}.`;
}

/** What limits the conclusion. */
function caveats(release: ReleaseInContext): string {
  const { beyondSurvey, results, diff } = release;
  const extras = beyondSurvey?.length
    ? ` and ${some(
        beyondSurvey.map((id) => code(id)),
        NAMED,
      )} were`
    : " was";
  const failed = results.filter(isFailure);
  return [
    beyondSurvey &&
      `Only the [survey](../README.md#scenarios)${extras} run on this release, so a change that another scenario would show is not here.`,
    diff?.changes.length && markdownOf(gapRemark(release)),
    failed.length > 0 && `Our own checks [failed](#what-failed) in ${scenarioNames(failed)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only where this release is the front end, so that the page does not depend on the recordings of others. */
function pairs({ version, results, evidence, pairRemarks }: ReleaseInContext): string | null {
  const paired = results.filter((run) => run.backendVersion !== null && run.evidence !== "synthetic");
  const backends = [...groupBy(paired, (run) => run.backendVersion ?? "")].sort(
    ([a], [b]) => Number(b === version) - Number(a === version),
  );
  const lines = backends.map(([backend, runs]) => {
    const worked = runs.filter((run) => run.verdict === "pass" && evidence[run.fixture ?? ""]?.turnIds.length);
    const outcome = worked.length > 0 ? "works" : "no run with a turn met all its checks";
    if (backend === version) return `${text(version)} on its own backend: ${outcome}.`;
    return `${text(version)} on the backend of ${text(backend)}: ${outcome}, in ${scenarioNames(worked.length > 0 ? worked : runs)}.`;
  });
  const alone = backends.length === 1 && backends[0]?.[0] === version;
  return alone ? `${lines[0]} No other pair was tried.` : blocks(bullets(lines), ...pairRemarks.map(markdownOf));
}

function gaps({ results, diff, notCovered }: ReleaseInContext): string[] {
  const excused = groupBy(
    results.filter((run) => run.reason && !isFailure(run)),
    (run) => `${run.verdict}: ${run.reason}`,
  );
  return [
    ...[...excused].map(([reason, runs]) => `${scenarioNames(runs)}, ${text(reason)}`),
    ...[...notCovered, ...(diff?.notCompared ?? [])].map(text),
  ];
}
