/** What trying one release showed. A null outcome means that it could not be tried. */
export interface Trial {
  version: string;
  outcome: string | null;
  note?: string;
}

export interface Change {
  /** Null if no release in the range could be tried, or none differs from the oldest that could. */
  lastGood: string | null;
  firstBad: string | null;
  /** Releases between the two that could not be tried. The change may lie in any of them. */
  skipped: string[];
  /** In the order in which they were made. */
  trials: Trial[];
}

/** Finds the first release whose outcome differs from the oldest one's, stepping over those that cannot be tried. */
export async function findChange(releases: string[], attempt: (version: string) => Promise<Trial>): Promise<Change> {
  const trials: Trial[] = [];
  let open = [...releases];
  /** Tries the release that `pick` chooses, and again with the next choice while they cannot be tried. */
  async function usable(pick: () => string | undefined): Promise<Trial | undefined> {
    for (let version = pick(); version !== undefined; version = pick()) {
      const trial = await attempt(version);
      trials.push(trial);
      open = open.filter((each) => each !== version);
      if (trial.outcome !== null) return trial;
    }
    return undefined;
  }

  let good = await usable(() => open[0]);
  let bad = await usable(() => open.at(-1));
  if (!good || !bad || good.outcome === bad.outcome) {
    return { lastGood: (bad ?? good)?.version ?? null, firstBad: null, skipped: [], trials };
  }
  const between = (low: Trial, high: Trial) =>
    releases.slice(releases.indexOf(low.version) + 1, releases.indexOf(high.version));
  for (;;) {
    const inside = between(good, bad);
    open = open.filter((version) => inside.includes(version));
    const middle = await usable(() => open[Math.floor(open.length / 2)]);
    if (!middle) return { lastGood: good.version, firstBad: bad.version, skipped: inside, trials };
    if (middle.outcome === good.outcome) good = middle;
    else bad = middle;
  }
}
