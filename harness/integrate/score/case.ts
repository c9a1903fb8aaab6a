import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { type Fixture, terminalIn } from "../../../recorders/fixture/fixture.js";
import type { Case } from "../../../reports/score/score.schema.js";
import { groupBy } from "../../../reports/wording.js";
import { screenAt } from "../../judge/checks/evidence.js";
import type { Graded } from "../../judge/checks/grade.js";
import { AdapterFault } from "../adapter/process.js";

export interface Mark extends Pick<Case, "grade" | "seen" | "refusal">, Pick<Graded, "blindness"> {
  /** Right because the tool did nothing. It counts only if the tool got some other case right by acting. */
  passive?: boolean;
  /** What went wrong, without the particulars of this case, so that like misses can be grouped. */
  cause?: string;
  /** Not right on this frame, but right with a spinner in another phase. */
  inOnePhase?: boolean;
}

/** A graded point of one timeline. */
export interface Finding extends Mark, Pick<Case, "expected" | "at"> {
  name: string;
  instance?: string | undefined;
  /** The title and text of the frame that was read, without white space. */
  shown?: string;
  /** The frame shows a spinner, so that recording it again may give another grade. */
  animated?: boolean;
  /** The cases among which a tool is blind if it abstains on most, such as `idle screens`. */
  topic?: string;
}

/** The parts of a case's id, and what tells two recordings of one run apart. */
export interface Place {
  method: string;
  agent: string;
  version: string;
  terminal: string;
  /** The scenario and its variant. */
  run: string;
  name: string;
  terminalVersion: string;
  platform: string;
}

export type IdParts = Omit<Place, "terminalVersion" | "platform">;

/** A case with what the scorer needs and a report leaves out. */
export interface MarkedCase extends Case, Omit<Finding, keyof Case | "name" | "instance"> {
  /** Only noise before `hello` has none. */
  place?: Place;
  /** Whether its recording is one that we ship, or stands for one in another corpus. A user's own has neither. */
  source?: "bundled" | "copy";
}

export type PlacedCase = MarkedCase & { place: Place };

export const isPlaced = (each: MarkedCase): each is PlacedCase => Boolean(valid(each.place?.version));

/** For comparing releases, where the phase in which a recording caught a spinner must not matter. */
export const isReadRightly = ({ grade, inOnePhase }: MarkedCase) => grade === "right" || inOnePhase === true;

/** Each case on all the releases that have it, oldest first. */
export function acrossReleases(cases: readonly PlacedCase[]): PlacedCase[][] {
  const versions = [...new Set(cases.map(({ place }) => place.version))].sort(compare);
  const order = new Map(versions.map((version, at) => [version, at]));
  const at = ({ place }: PlacedCase) => order.get(place.version) ?? 0;
  const histories = groupBy(cases, ({ place }) => idOf({ ...place, version: "" }));
  return [...histories.values()].map((history) => history.sort((a, b) => at(a) - at(b)));
}

const SEVERITY: Case["grade"][] = ["right", "indistinguishable", "abstained", "wrong", "unsafe", "error"];

export function worstOf<T extends Mark>(first: T, ...others: T[]): T {
  return others.reduce(
    (worst, each) => (SEVERITY.indexOf(each.grade) > SEVERITY.indexOf(worst.grade) ? each : worst),
    first,
  );
}

export const idOf = ({ method, agent, version, terminal, run, name }: IdParts) =>
  [method, agent, version, terminal, run, name].join("/");

/** The ids that a case answers to, shortest first. The longer ones add the terminal's version, then the platform. */
export function idsOf({ id, place }: MarkedCase): string[] {
  if (!place) return [id];
  const build = [place.terminal, place.terminalVersion].filter(Boolean).join("-");
  return [place.terminal, build, `${build}-${place.platform}`].map((terminal) => idOf({ ...place, terminal }));
}

/** Gives each case the shortest id that no earlier case has. Two copies of one recording are numbered. */
export function withUniqueIds(cases: readonly MarkedCase[]): MarkedCase[] {
  const taken = new Set<string>();
  return cases.map((each) => {
    const ids = idsOf(each);
    let id = ids.find((candidate) => !taken.has(candidate));
    for (let copy = 2; !id || taken.has(id); copy++) id = `${ids[0]}#${copy}`;
    taken.add(id);
    return { ...each, id };
  });
}

/** `file` is the name by which `show` finds the fixture. */
export function caseOf(method: string, fixture: Fixture, file: string | undefined, found: Finding): MarkedCase {
  const { agent, scenario, variant, platform, look } = fixture.manifest;
  const terminal = terminalIn(fixture.manifest);
  const { name, instance, expected, seen, at, ...mark } = found;
  const place = {
    method,
    agent: agent.id,
    version: agent.version,
    terminal: terminal.id,
    run: variant ? `${scenario.id}.${variant}` : scenario.id,
    name: instance ? `${instance}.${name}` : name,
    terminalVersion: terminal.version,
    platform,
  };
  const release = `${agent.id} ${agent.version}`;
  const marked = { id: idOf(place), method, release, scenario: scenario.id, look, ...mark, fixture: file, at, place };
  if (mark.grade === "right") return marked;
  return { ...marked, expected, seen, screen: screenAt(fixture.timeline, at ?? fixture.timeline.length, instance) };
}

/** A point of a timeline at which the truth is known, with a function that asks the adapter and grades its answer. */
export interface Probe extends Omit<Finding, keyof Mark> {
  /** Null if the answer shows that this kind of case does not apply to the tool. */
  mark(): Promise<Mark | null>;
}

/** If the adapter misbehaves, only this probe is graded `error`. */
export async function findingOf({ mark, ...place }: Probe): Promise<Finding | null> {
  try {
    const marked = await mark();
    return marked && { ...place, ...marked };
  } catch (fault) {
    if (!(fault instanceof AdapterFault)) throw fault;
    return { ...place, grade: "error", seen: fault.message, cause: `the adapter fails (${fault.kind})` };
  }
}
