/**
 * Chooses which release to try next, to find where results change. It is a pure function of the attempts so far, so a
 * search can be stopped, resumed, merged with another, or asked what it would do after a result that is not in yet.
 */
export type Outcome = "pass" | "fail";

/** The subject that stands for the attempt as a whole. Any other is the caller's own, such as one test. */
export const WHOLE = "";

export interface Attempt {
  version: string;
  /** By subject. Empty if the release could not be judged. */
  outcomes: ReadonlyMap<string, Outcome>;
}

export interface Search {
  /** Oldest first. */
  releases: readonly string[];
  /** Tries each release, and not only those that bisection needs. */
  every?: boolean | undefined;
  /** Tries both sides of each change again. */
  confirm?: boolean | undefined;
  /** Also confirms these ends, because another search has the releases beyond them. */
  confirmEnds?: { oldest: boolean; newest: boolean } | undefined;
}

/** Two releases with different outcomes, and none with an outcome between them. */
export interface Difference {
  subject: string;
  older: string;
  newer: string;
  /** The outcome on the older one. */
  from: Outcome;
  /** The releases between the two. None of them has an outcome. */
  between: string[];
}

const TIMES_TO_CONFIRM = 2;
/** A coin would repeat itself on both sides one time in four, so a subject that has been flaky must do so more often. */
const TIMES_TO_CONFIRM_IF_FLAKY = 4;
/** A subject that is flaky on this many releases is not searched further, and has no changes. */
const MOST_FLAKY_RELEASES = 3;

/** What several attempts at one release say of a subject. An attempt with no outcome for it says nothing. */
export function standingOf(attempts: readonly Attempt[], subject: string): Outcome | "flaky" | undefined {
  const seen = new Set(attempts.flatMap(({ outcomes }) => outcomes.get(subject) ?? []));
  return seen.size > 1 ? "flaky" : [...seen][0];
}

function analyse(releases: readonly string[], attempts: readonly Attempt[]) {
  const made = new Map<string, Attempt[]>();
  for (const attempt of attempts) made.set(attempt.version, [...(made.get(attempt.version) ?? []), attempt]);
  const timesTried = (version: string) => made.get(version)?.length ?? 0;
  const tried = releases.filter((version) => made.has(version));
  const subjects = new Set([WHOLE, ...attempts.flatMap(({ outcomes }) => [...outcomes.keys()])]);

  const differences = [...subjects].flatMap((subject) => {
    const standings = tried.map((version) => ({ version, standing: standingOf(made.get(version) ?? [], subject) }));
    const flaky = standings.filter(({ standing }) => standing === "flaky").length;
    if (flaky >= MOST_FLAKY_RELEASES) return [];
    const times = flaky > 0 ? TIMES_TO_CONFIRM_IF_FLAKY : TIMES_TO_CONFIRM;
    const decided = standings.flatMap(({ version, standing }) =>
      standing && standing !== "flaky" ? { version, standing } : [],
    );
    return decided.flatMap(({ version: older, standing: from }, at) => {
      const next = decided[at + 1];
      if (!next || next.standing === from) return [];
      const between = releases.slice(releases.indexOf(older) + 1, releases.indexOf(next.version));
      const outcomesOn = (version: string) => made.get(version)?.filter(({ outcomes }) => outcomes.has(subject)) ?? [];
      const unconfirmed = [older, next.version].filter((version) => outcomesOn(version).length < times);
      return {
        difference: { subject, older, newer: next.version, from, between },
        untried: between.filter((version) => !made.has(version)),
        unconfirmed,
        // One more try makes up for an attempt that gave no outcome.
        toRepeat: unconfirmed.filter((version) => timesTried(version) <= times),
      };
    });
  });
  const isJudged = (version: string) => made.get(version)?.some(({ outcomes }) => outcomes.size > 0) ?? false;
  /** The first release, in this order, that has not turned out to be one that cannot be judged. */
  const endOf = (ordered: readonly string[]) => ordered.find((version) => !made.has(version) || isJudged(version));
  return { timesTried, differences, ends: [endOf(releases), endOf(releases.toReversed())] };
}

/** Undefined once the search is complete. */
export function nextRelease(search: Search, attempts: readonly Attempt[]): string | undefined {
  const { releases, every, confirm, confirmEnds } = search;
  const { timesTried, differences, ends } = analyse(releases, attempts);
  const [oldest, newest] = ends;
  const first = [...ends, ...(every ? releases : [])];
  const middles = differences.map(({ untried }) => untried[Math.floor(untried.length / 2)]);
  const fresh = [...first, ...middles].find((version) => version !== undefined && timesTried(version) === 0);
  if (fresh !== undefined || !confirm) return fresh;
  const edges = [confirmEnds?.oldest && oldest, confirmEnds?.newest && newest];
  const edge = edges.find((version) => version && timesTried(version) < TIMES_TO_CONFIRM);
  return differences.flatMap(({ toRepeat }) => toRepeat)[0] ?? (edge || undefined);
}

/** Each place where a subject's outcome changes. It is `confirmed` once it is narrowed down, and both sides repeated. */
export function differencesIn(releases: readonly string[], attempts: readonly Attempt[]) {
  return analyse(releases, attempts).differences.map(({ difference, untried, unconfirmed }) => ({
    ...(difference satisfies Difference),
    confirmed: untried.length + unconfirmed.length === 0,
  }));
}

/** The untried releases that may come after this one: it will most likely behave as one of its neighbours did. */
export function likelyAfter(search: Search, attempts: readonly Attempt[], version: string): string[] {
  const position = (each: string) => search.releases.indexOf(each);
  const judged = attempts.filter(({ outcomes }) => outcomes.size > 0);
  const ordered = judged.toSorted((a, b) => position(a.version) - position(b.version));
  const older = ordered.findLast((each) => position(each.version) <= position(version));
  const newer = ordered.find((each) => position(each.version) >= position(version));
  const all = (outcome: Outcome) => new Map([...(judged[0]?.outcomes.keys() ?? [WHOLE])].map((key) => [key, outcome]));
  const guesses = older && newer ? [older.outcomes, newer.outcomes] : [all("pass"), all("fail")];
  const next = guesses.map((outcomes) => nextRelease(search, [...attempts, { version, outcomes }]));
  const tried = new Set([version, ...attempts.map((each) => each.version)]);
  return [...new Set(next)].filter((each): each is string => each !== undefined && !tried.has(each));
}
