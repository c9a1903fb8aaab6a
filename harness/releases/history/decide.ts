// Decides, once, what became of a fact: seen, partly gone, gone or no longer seen, and between which releases.
// Each run is compared only with its own recordings.
import { some } from "../../../reports/diff/wording.js";
import { listed } from "../../../reports/wording.js";
import { BETWEEN_CHECKPOINTS } from "../facts/fact.js";
import type { Form, Identity, Period, Run } from "../facts/facts.schema.js";

/** One recording of a run that shows the fact, or that would show it and does not. */
export interface Look {
  name: string;
  run: Run;
  /** The release's position. */
  position: number;
  /** Absent if the recording lacks the fact. */
  form?: Form;
}

export interface Question {
  identity: Identity;
  /** Of each run that ever shows the fact, oldest first. */
  looks: Look[][];
  /** The runs of a release that had what would hold the fact, such as a field's record. */
  holders(position: number): Run[];
  /** Whether something other than the runs' number explains the loss, or rules a cause out. Undefined if nothing does. */
  cause(lost: readonly Look[], position: number): boolean | undefined;
  defaultModel(position: number): string | undefined;
}

/** A period, with releases by position and runs by name. */
export interface Decision extends Pick<Period, "status" | "where" | "still"> {
  first: number;
  after: number | null;
  last?: number;
  runs: string[];
}

/** How many runs must lose or gain an intermittent fact together before it counts. */
export const QUORUM = 8;
/** The share of runs that is "nearly every run". */
const NEARLY_ALL = 0.75;
/** With fewer runs than this, what they have in common may be chance. */
const SEVERAL = 3;
const SCENARIOS_NAMED = 2;

/** No number of runs is enough for these. What a screen shows between checkpoints depends on the machine's speed. */
export const hasQuorum = ({ area }: Identity): boolean => !["screen", "title", "tool"].includes(area);

const isSteady = ({ form }: Look) => form !== undefined && !form.intermittent;
const distinct = <T>(items: readonly T[]) => [...new Set(items)].sort();

/** Two looks of one run, one after the other, of which only one shows the fact. */
interface Step {
  before: Look;
  after: Look;
}

const DEFAULT_MODEL = "the default model";

interface Condition {
  of(look: Look, question: Question): string | undefined;
  inWords(values: string[]): string;
  /** How many runs must lose a fact before this is taken for the reason. */
  runs: number;
}

const modeOf = ({ run, form }: Look) =>
  form?.subagent ? "some subagents" : run.terminal ? "interactive sessions" : `${form?.client ?? "headless"} runs`;

const CONDITIONS: Condition[] = [
  { of: modeOf, inWords: (values) => `in ${listed(values)}`, runs: 1 },
  { of: ({ run }) => run.platform, inWords: (values) => `on ${listed(values)}`, runs: 1 },
  { of: ({ run }) => run.terminal?.split(" ")[0], inWords: (values) => `in ${listed(values)}`, runs: 1 },
  { of: ({ run }) => run.look ?? "quiet", inWords: (values) => `in the ${listed(values)} look`, runs: SEVERAL },
  {
    of: ({ run: { model }, position }, { defaultModel }) =>
      model && (model === defaultModel(position) ? DEFAULT_MODEL : model),
    inWords: (values) => `with ${values.includes(DEFAULT_MODEL) ? DEFAULT_MODEL : listed(values)}`,
    runs: SEVERAL,
  },
];

function inScenarios(looks: readonly Look[]): string {
  const names = distinct(looks.map(({ name }) => name));
  return `in the scenario${names.length > 1 ? "s" : ""} ${some(names, SCENARIOS_NAMED)}`;
}

/** The condition that parts the runs which lost the fact from those which keep it, if there is one. */
function dividingLine(question: Question, lost: readonly Look[], kept: readonly Look[]) {
  // Only headless runs list all the tools, so of their conditions only the model tells anything.
  for (const { of, inWords, runs } of question.identity.area === "tool" ? CONDITIONS.slice(-1) : CONDITIONS) {
    const [where = [], still = []] = [lost, kept].map((looks) =>
      distinct(looks.flatMap((look) => of(look, question) ?? [])),
    );
    if (lost.length >= runs && where.length > 0 && still.length > 0 && !where.some((each) => still.includes(each))) {
      return { where: inWords(where), still: inWords(still) };
    }
  }
  return undefined;
}

/** Whether nearly every run that could show the fact did, on this release. */
function isWidespread({ looks, holders }: Question, position: number): boolean {
  const showing = looks.flatMap((all) => all.filter((look) => look.position === position && look.form));
  const modes = new Set(showing.map(({ run }) => run.terminal === undefined));
  return (
    showing.length >= NEARLY_ALL * holders(position).filter(({ terminal }) => modes.has(terminal === undefined)).length
  );
}

/** How the runs stand when some have just lost the fact. `lost` and `untried` hold each run's last sighting. */
interface Loss {
  lost: Look[];
  kept: Look[];
  /** They showed it, and were not recorded again. */
  untried: Look[];
  after: number;
  position: number;
}

/** Gone needs a cause: nearly every run showed it, or the runs set out to show it. */
function hasCause(question: Question, { lost, untried, after, position }: Loss): boolean {
  const { area, what } = question.identity;
  const known = question.cause(lost, position);
  if (known !== undefined) return known;
  // A checkpoint is there to show its dialog or composer, but not whatever output happens to be in view.
  const isAimedAt = ({ form }: Look) => form?.zone && form.zone !== "output" && form.zone !== BETWEEN_CHECKPOINTS;
  const mostRanAgain = lost.length >= untried.filter(({ name }) => !name.endsWith("]")).length;
  // Only the slower scenarios list the aliases of slash commands.
  if (what === "slash-command") return mostRanAgain;
  if ((area === "screen" || area === "title") && (mostRanAgain || lost.some(isAimedAt))) return true;
  // What depends on timing comes from the agent's background work, some of which every run turns off.
  return lost.some(isSteady) && isWidespread(question, after);
}

/** Where a fact is known to be gone, if the runs that had it leave out conditions that are known to matter. */
function scopeOfLoss({ area, what }: Identity, lost: readonly Look[]): string | undefined {
  // Which tools the agent has depends on the model, and few models are tried.
  if (what === "tool") return `with ${DEFAULT_MODEL}`;
  // A transcript's format depends on how its session was started.
  const [mode, other] = distinct(lost.filter(isSteady).map(modeOf));
  return area === "transcript" && what === "kind" && mode && !other ? `in ${mode}` : undefined;
}

/** Undefined if the loss says nothing, as when a row has scrolled out of view in one run. */
function judge(
  question: Question,
  loss: Loss,
  wasPartlyGone: boolean,
): Pick<Decision, "status" | "where" | "still"> | undefined {
  const { area, what } = question.identity;
  const { lost, kept, after } = loss;
  const isCaused = wasPartlyGone || hasCause(question, loss);
  if (kept.length === 0) {
    if (!isCaused) return { status: "no-longer-seen", where: inScenarios(lost) };
    return {
      status: "gone",
      where: wasPartlyGone && what !== "tool" ? undefined : scopeOfLoss(question.identity, lost),
    };
  }
  const line = isCaused && dividingLine(question, lost, kept);
  if (line) return { status: "partly-gone", ...line };
  const places = { where: inScenarios(lost), still: inScenarios(kept) };
  const isMost = lost.length >= SEVERAL && lost.length >= NEARLY_ALL * (lost.length + kept.length);
  const isKind = what === "kind" && area !== "schema";
  const isPartly = isKind
    ? wasPartlyGone || (isCaused && lost.length > 1 && isWidespread(question, after))
    : what === "field" && isCaused && isMost;
  if (isPartly) return { status: "partly-gone", ...places, ...(isMost && { where: "in most scenarios" }) };
  return isKind ? { status: "no-longer-seen", ...places } : undefined;
}

export function decide(question: Question): Decision[] {
  const { identity, looks } = question;
  const steps = new Map<number, Step[]>();
  const sighted = new Set<number>();
  for (const all of looks) {
    let before: Look | undefined;
    for (const after of all) {
      const { position, form } = after;
      if (form) sighted.add(position);
      if (before && !before.form !== !form)
        steps.get(position)?.push({ before, after }) ?? steps.set(position, [{ before, after }]);
      before = after;
    }
  }
  /** The steps that count: those of a steady sighting, or enough intermittent ones together. */
  const counted = (some: Step[]) => {
    const steady = some.filter(({ before, after }) => isSteady(before) || isSteady(after));
    return steady.length === 0 && some.length >= QUORUM && hasQuorum(identity) ? some : steady;
  };
  const latest = (some: Step[]) => (some.length > 0 ? Math.max(...some.map(({ before }) => before.position)) : null);
  const namesOf = (some: readonly Look[]) => distinct(some.map(({ name }) => name));

  const decisions: Decision[] = [];
  /** The runs whose loss the current decision already covers. */
  let covered = new Set<string>();
  /** Where the current run of losses began. */
  let lostSince = Infinity;

  /** Sorts the runs by what their next recordings show, until one that has just lost the fact shows it again. */
  function lossAt(position: number, fresh: Step[]): Loss & { comesBack: boolean } {
    const names = new Set(fresh.map(({ after }) => after.name));
    const nextSighting = (all: Look[]) => all.find((look) => look.position >= position && look.form);
    const returns = looks.flatMap((all) => (names.has(all[0]?.name ?? "") && nextSighting(all)?.position) || []);
    const until = Math.min(...returns);
    const loss = { lost: fresh.map(({ before }) => before), kept: [] as Look[], untried: [] as Look[] };
    for (const all of looks) {
      const [last, next] = [
        all.findLast((look) => look.position < position),
        all.find((look) => look.position >= position),
      ];
      const again = nextSighting(all);
      if (names.has(all[0]?.name ?? "") || covered.has(all[0]?.name ?? "")) continue;
      if (again && again.position < until) loss.kept.push(again);
      else if (last?.form && last.position >= lostSince && next?.position !== position) loss.kept.push(last);
      else if (last && isSteady(last)) (next && next.position < until ? loss.lost : loss.untried).push(last);
    }
    return { ...loss, after: latest(fresh) ?? 0, position, comesBack: returns.length > 0 };
  }

  for (const position of [...new Set([...sighted, ...steps.keys()])].sort((a, b) => a - b)) {
    const here = steps.get(position) ?? [];
    let current = decisions.at(-1);
    if (current?.status === "seen" && here.length === 0) {
      current.last = position;
      continue;
    }
    const gains = here.filter(({ after }) => after.form);
    const isBack =
      current?.still === undefined ? current?.status !== "seen" : gains.some(({ after }) => covered.has(after.name));
    if (sighted.has(position) && isBack) {
      const proof = current ? gains : counted(gains);
      const after = latest(proof) ?? current?.first ?? null;
      current = { status: "seen", first: position, after, runs: namesOf(proof.map((step) => step.after)) };
      decisions.push(current);
      [covered, lostSince] = [new Set(), Infinity];
    }
    if (!current) continue;
    const wasPartlyGone = current.status === "partly-gone";
    const losses = here.filter(({ after }) => !after.form && !covered.has(after.name));
    // Once it is partly gone, the last runs to keep it count even if they had it only now and then.
    const fresh = wasPartlyGone && !sighted.has(position) ? losses : counted(losses);
    const loss =
      fresh.length > 0 &&
      (current.status === "seen" || current.still) &&
      current.first < position &&
      lossAt(position, fresh);
    const isNoise =
      loss &&
      ((loss.kept.length > 0 && !loss.lost.some(isSteady)) ||
        (!hasQuorum(identity) && identity.area !== "tool" && loss.comesBack && fresh.length < SEVERAL));
    const verdict = loss && !isNoise && judge(question, loss, wasPartlyGone);
    if (loss && verdict && (!wasPartlyGone || verdict.status !== "no-longer-seen")) {
      const after = loss.kept.length > 0 ? loss.after : Math.max(loss.after, current.last ?? 0);
      current = { ...verdict, first: position, after, runs: namesOf(loss.lost) };
      decisions.push(current);
      for (const name of current.runs) covered.add(name);
      if (verdict.status === "partly-gone") lostSince = Math.min(lostSince, position);
    }
    if (sighted.has(position)) current.last = position;
  }
  return decisions;
}
