// Works out which recordings would show a fact if it were there, and puts that to `decide`.

import { groupBy } from "../../../reports/wording.js";
import { defaultModelOf, idOf, nameOf, parentOf, partsOfRun } from "../facts/fact.js";
import type { Identity, IndexedRelease, Run } from "../facts/facts.schema.js";
import type { Sighting } from "../facts/release-facts.js";
import { type Decision, decide, type Look } from "./decide.js";
import { haveLikeNames } from "./replacement.js";
import type { Sightings } from "./spans.js";

export interface Observed {
  identity: Identity;
  /** Facts that are seen in just the same way share one. */
  sightings: Sightings;
}

interface Answer {
  key: number;
  sightings: Sightings;
  wouldShow(recording: Look): boolean;
  decisions: Decision[];
}

/** What may be missing from one run by chance, or is a value that every run has. */
const NEVER_LACKING: Identity["what"][] = ["observation", "verdict", "keyboard", "layout"];
/** Facts of any other area are listed or tried on purpose, so a run that lacks one proves it gone. */
const BY_THE_WAY: Identity["area"][] = ["screen", "title", "transcript", "rpc", "stream", "hook", "session"];

/** Facts that are looked for together. If a run has none of a sort, the terminal or the reader did not give them. */
const sortOf = ({ area, what, kind }: Identity) =>
  area === "dialog" ? `${what} ${kind}` : ["title", "cli", "tool"].includes(area) ? `${area} ${what}` : undefined;

/** `declared` has, by a fact's area and name, the scenarios that say that they cause it. */
export function decider(
  releases: readonly IndexedRelease[],
  facts: ReadonlyMap<string, Observed>,
  declared: ReadonlyMap<string, string[]>,
): (fact: Observed) => Decision[] {
  const runOn = (name: string, position: number) => releases[position]?.runs[name] as Run;
  const recorded = groupBy(
    releases.flatMap(({ runs }, position) =>
      Object.entries(runs).map(([name, run]) => ({ name, run, position, form: undefined })),
    ),
    ({ name }) => name,
  );
  const terminals = new Set([...recorded.values()].map(([first]) => first?.run.terminal?.split(" ")[0]));
  const defaultModels = releases.map(defaultModelOf);
  const bySort = groupBy(
    [...facts.values()],
    ({ identity }) => sortOf(identity) ?? `${identity.area} ${identity.what}`,
  );
  const unions = new Map<string, Sightings>();

  /** The recordings that show any fact of the same sort. */
  function alike(identity: Identity): Sightings {
    const sort = sortOf(identity) ?? `${identity.area} ${identity.what}`;
    const union: Sightings = unions.get(sort) ?? new Map();
    for (const sightings of unions.has(sort) ? [] : new Set(bySort.get(sort)?.map((each) => each.sightings))) {
      for (const [name, all] of sightings) {
        const row = union.get(name) ?? [];
        for (const { position } of recorded.get(name) ?? []) row[position] ??= all[position];
        union.set(name, row);
      }
    }
    unions.set(sort, union);
    return union;
  }

  /** Whether a new kind comes just as these runs lose this one: with a like name, or in the very same runs. */
  const isRenamed = ({ area, what, kind = "" }: Identity, lost: readonly Look[], position: number) =>
    bySort.get(`${area} ${what}`)?.some(({ identity, sightings }) => {
      const runs = [...sightings].flatMap(([name, all]) => (all[position] ? name : []));
      const shared = lost.filter(({ name }) => runs.includes(name));
      if (shared.length === 0 || shared.some((look) => [...sightings.values()].some((all) => all[look.position])))
        return false;
      return (
        haveLikeNames(kind, identity.kind ?? "") ||
        (runs.length > 1 && shared.length === runs.length && lost.length === runs.length)
      );
    });

  const numbers = new Map<Sightings, number>();
  const answers = new Map<string, Answer>();

  const byFact = new Map<Observed, Answer>();
  const answer = (fact: Observed): Answer => byFact.get(fact) ?? (byFact.set(fact, workOut(fact)).get(fact) as Answer);

  function workOut({ identity, sightings }: Observed): Answer {
    const { area, what, kind, path, value } = identity;
    const parent = parentOf(identity);
    const holder = parent && facts.get(idOf(parent));
    const outer = holder && answer(holder);
    const [sort, scenarios] = [sortOf(identity), declared.get(`${area} ${nameOf(identity)}`)];
    if (!numbers.has(sightings)) numbers.set(sightings, numbers.size);
    // A field that is named after the terminal, such as `tmux` in a session file, depends on the terminal's version.
    const isOfTerminal = path !== undefined && terminals.has(path);
    const own = what === "kind" && area !== "schema" ? kind : isOfTerminal ? path : path?.endsWith("[]");
    const namesModel = what === "heading" && value?.includes("‹model›");
    const key = [numbers.get(sightings), outer?.key, area, what, sort, scenarios, own, namesModel].join("\0");
    const known = answers.get(key);
    if (known) return known;

    const outerStatus = (position: number) => outer?.decisions.findLast(({ first }) => first <= position)?.status;
    const ofSort = sort && alike(identity);
    function wouldShow(recording: Look): boolean {
      const { name, run, position } = recording;
      if (run.stopped || NEVER_LACKING.includes(what)) return false;
      if (isOfTerminal && !sightings.get(name)?.some((each, at) => each && runOn(name, at).terminal === run.terminal))
        return false;
      if (ofSort) return ofSort.get(name)?.[position] !== undefined;
      if (run.otherBackend && area !== "screen") return false;
      // Whether there is a reply is up to the client that asks.
      if (!outer) return !kind?.endsWith(" reply");
      const form = outer.sightings.get(name)?.[position]?.form;
      if (!form) return outerStatus(position) !== "seen" && outer.wouldShow(recording);
      // An empty list or a null says nothing of what it would hold.
      if (parent?.what === "kind" || what === "value" || area === "schema") return true;
      return !path?.endsWith("[]") && form.type?.includes("object") === true;
    }

    function cause(lost: readonly Look[], position: number): boolean | undefined {
      const again = lost.filter(({ name }) => runOn(name, position));
      if (outer && again.every(({ name }) => !outer.sightings.get(name)?.[position])) {
        return outerStatus(position) !== "no-longer-seen";
      }
      // The sweep leaves out a number that it cannot explain, so one that is missing may still be there.
      if (what === "usage-field") return false;
      // What a permission mode brings with it is not gone because the default mode is now another.
      const inOtherMode = ({ name, run }: Look) => {
        const { permissionMode } = runOn(name, position);
        return run.permissionMode && permissionMode && run.permissionMode !== permissionMode;
      };
      if (BY_THE_WAY.includes(area) && again.every(inOtherMode)) return false;
      // A heading that names a model may be that model's own, so only a run with the same model shows it gone.
      if (namesModel && !again.some(({ name, run }) => run.model && run.model === runOn(name, position).model))
        return false;
      // Nor is each kind of record gone from a run that no longer writes any, while other runs do.
      const writers = [...(what === "kind" ? alike(identity) : [])].flatMap(([name, all]) =>
        all[position] ? name : [],
      );
      if (writers.length > 0 && !again.some(({ name }) => writers.includes(name))) return false;
      if (what !== "slash-command" && !BY_THE_WAY.includes(area)) return true;
      const isDeclared = lost.some(({ name }) => scenarios?.includes(partsOfRun(name).scenario));
      return isDeclared || (what === "kind" && isRenamed(identity, lost, position)) || undefined;
    }

    // This runs for each recording of each distinct history, so it is a plain loop.
    function looksOf(name: string, all: (Sighting | undefined)[]): Look[] {
      const looks: Look[] = [];
      for (const look of recorded.get(name) ?? []) {
        const form = all[look.position]?.form;
        if (form) looks.push({ name, run: look.run, position: look.position, form });
        else if (wouldShow(look)) looks.push(look);
      }
      return looks;
    }

    const decisions = decide({
      identity,
      looks: Array.from(sightings, ([name, all]) => looksOf(name, all)),
      holders: (position) =>
        [...(outer?.sightings ?? alike(identity))].flatMap(([name, all]) =>
          all[position] ? runOn(name, position) : [],
        ),
      cause,
      defaultModel: (position) => defaultModels[position],
    });
    answers.set(key, { key: answers.size, sightings, wouldShow, decisions });
    return answers.get(key) as Answer;
  }
  return (fact) => answer(fact).decisions;
}
