import { canonicalize } from "json-canonicalize";
import { type Change, change, type Phrase, phrase } from "../../reports/diff/change.js";
import { gather, groups, missingFrom, type Pair, scenariosOf, scenariosWith } from "./pairs.js";

const SHORT_VALUE = 70;

const json = (value: unknown) => canonicalize(value ?? null);

function lostAndGained(lost: readonly string[], gained: readonly string[]): Phrase[] {
  return [...(lost.length > 0 ? [phrase`lost ${lost}`] : []), ...(gained.length > 0 ? [phrase`gained ${gained}`] : [])];
}

function valueChange(name: string, was: unknown, now: unknown): Pick<Change, "summary" | "items"> {
  if (Math.max(json(was).length, json(now).length) <= SHORT_VALUE) {
    return { summary: phrase`${name} is ${json(now)}, where it was ${json(was)}.`, items: [] };
  }
  const only = (list: unknown[], other: unknown[]) => {
    const others = new Set(other.map(json));
    return list.flatMap((item) => (others.has(json(item)) ? [] : typeof item === "string" ? item : json(item)));
  };
  const items = Array.isArray(was) && Array.isArray(now) ? lostAndGained(only(was, now), only(now, was)) : [];
  return {
    summary: phrase`${name} changed.`,
    items: items.length > 0 ? items : [phrase`was ${json(was)}`, phrase`is ${json(now)}`],
  };
}

/** What the scenarios chose to observe. One that a single side observes says more of the scenario than of the agent. */
export function observationChanges(pairs: readonly Pair[]): Change[] {
  const moved = pairs.flatMap(({ scenario, before, after }) =>
    [...after.observations].flatMap(([name, now]) => {
      const was = before.observations.get(name);
      return before.observations.has(name) && json(was) !== json(now) ? { scenario, name, was, now } : [];
    }),
  );
  return groups(moved, ({ name, was, now }) => json([name, was, now])).map(([{ name, was, now }, alike]) => {
    const { summary, items } = valueChange(name, was, now);
    return change("notable", "observation", summary, { items, scenarios: scenariosOf(alike) });
  });
}

/** Whether input meets a response in time is a race in any one run, so this goes by all of a release's runs. */
export function preemptionChanges(pairs: readonly Pair[]): Change[] {
  const [was, now] = [pairs.filter(({ before }) => before.preempts), pairs.filter(({ after }) => after.preempts)];
  if (was.length > 0 === now.length > 0) return [];
  const summary =
    now.length > 0
      ? "A steer now preempts the response under way: the agent drops that response and asks the model again."
      : "A steer no longer preempts the response under way.";
  return [change("breaking", "observation", [summary], { scenarios: scenariosOf([...was, ...now]) })];
}

export function requestChanges(pairs: readonly Pair[]): Change[] {
  const moved = (field: "models" | "tools") => {
    const [was, now] = gather(pairs, (run) => run[field]);
    return [missingFrom(was, now), missingFrom(now, was)] as const;
  };
  const [from, to] = moved("models");
  const items = lostAndGained(...moved("tools"));
  return [
    ...(from.length > 0 && to.length > 0
      ? [change("notable", "model", phrase`The model asked for is ${to}, where it was ${from}.`)]
      : []),
    ...(items.length > 0 ? [change("notable", "model", ["Other tools are offered to the model."], { items })] : []),
  ];
}

/** A reader that does not know a new tag takes it for the person's words. */
export function tagChanges(pairs: readonly Pair[]): Change[] {
  const [was, now] = gather(pairs, (run) => run.tags.map((tag) => `<${tag}>`));
  return [
    ...missingFrom(now, was).map((tag) =>
      change("breaking", "transcript", phrase`A user row may now open with the wrapper ${tag}.`, {
        scenarios: scenariosWith(now, [tag]),
      }),
    ),
    ...missingFrom(was, now).map((tag) =>
      change("notable", "transcript", phrase`No user row opens with ${tag} any more.`, {
        scenarios: scenariosWith(was, [tag]),
      }),
    ),
  ];
}
