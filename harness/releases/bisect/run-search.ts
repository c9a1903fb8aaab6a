// Carries a search out: tries one release at a time, while those that may come next download.
import type { AgentRecorder, Installed } from "../../../recorders/agent.js";
import { install, releaseInstall } from "../../../recorders/install/install.js";
import type { Bisection, Trial } from "../../../reports/command-output.schema.js";
import { type Attempt, differencesIn, likelyAfter, nextRelease, type Outcome, type Search, WHOLE } from "./search.js";

export interface Downloads {
  agent: AgentRecorder;
  /** False for a release that can be tried without its binary. */
  isNeeded?(version: string): boolean;
  signal?: AbortSignal | undefined;
  /** Told how a download is going, once the search waits for it. */
  onProgress?(text: string): void;
}

interface Download {
  /** Resolves with the error if it fails. */
  done: Promise<Installed | Error>;
  cancel: AbortController;
  latest?: string;
}

function createDownloader({ agent, isNeeded = () => true, signal, onProgress }: Downloads) {
  const started = new Map<string, Download>();
  const ending: Promise<unknown>[] = [];
  let awaited: string | undefined;

  function start(version: string, after?: Promise<unknown>): Download {
    const cancel = new AbortController();
    const until = AbortSignal.any([cancel.signal, ...(signal ? [signal] : [])]);
    function report(text: string): void {
      download.latest = text;
      if (awaited === version) onProgress?.(text);
    }
    const done = Promise.resolve(after)
      .then(() => until.throwIfAborted())
      .then(() => install(agent, version, report, until))
      .catch((error: Error) => error);
    const download: Download = { done, cancel };
    started.set(version, download);
    return download;
  }

  /** Stops the other downloads, and lets the cache prune what they fetched. */
  function keepOnly(version?: string): void {
    for (const [each, { done, cancel }] of started) {
      if (each === version) continue;
      cancel.abort();
      started.delete(each);
      ending.push(done.then((result) => result instanceof Error || releaseInstall(result)));
    }
  }

  return {
    /** Resolves once the release is in the cache, with the error if it cannot be. Then fetches the others, in turn. */
    async fetch(version: string, next: string[]): Promise<Error | undefined> {
      keepOnly(version);
      awaited = version;
      const download = isNeeded(version) ? (started.get(version) ?? start(version)) : undefined;
      let isDone = false;
      // A download that began earlier has said nothing yet.
      setImmediate(() => !isDone && download?.latest && onProgress?.(download.latest));
      const result = await download?.done;
      isDone = true;
      signal?.throwIfAborted();
      let previous: Download | undefined;
      for (const each of next.filter(isNeeded)) previous = start(each, previous?.done);
      return result instanceof Error ? result : undefined;
    },
    async close(): Promise<void> {
      keepOnly();
      await Promise.all(ending);
    },
  };
}

interface SearchRun<Made extends Attempt> extends Search {
  downloads?: Downloads | undefined;
  /** From an earlier search, which this one continues. */
  earlier?: readonly Made[];
  /** `failure` says why the release could not be installed. */
  attempt(version: string, failure: Error | undefined): Promise<Made>;
}

export async function runSearch<Made extends Attempt>(run: SearchRun<Made>): Promise<Made[]> {
  const attempts = [...(run.earlier ?? [])];
  const downloader = run.downloads && createDownloader(run.downloads);
  try {
    for (;;) {
      const version = nextRelease(run, attempts);
      if (version === undefined) return attempts;
      const failure = await downloader?.fetch(version, likelyAfter(run, attempts, version));
      attempts.push(await run.attempt(version, failure));
    }
  } finally {
    await downloader?.close();
  }
}

/** Finds the first release whose outcome differs from the oldest one's, stepping over those that cannot be tried. */
export async function findChange(
  releases: string[],
  attempt: (version: string) => Promise<Trial>,
  downloads?: Downloads,
): Promise<Bisection> {
  const attempts = await runSearch({
    releases,
    downloads,
    async attempt(version) {
      const trial = await attempt(version);
      return { version, trial, outcomes: new Map(trial.outcome ? [[WHOLE, trial.outcome as Outcome]] : []) };
    },
  });
  const trials = attempts.map(({ trial }) => trial);
  const [change] = differencesIn(releases, attempts);
  if (change) return { lastGood: change.older, firstBad: change.newer, skipped: change.between, trials };
  const judged = new Set(trials.flatMap(({ version, outcome }) => (outcome ? version : [])));
  return { lastGood: releases.findLast((version) => judged.has(version)) ?? null, firstBad: null, skipped: [], trials };
}
