import { gzipSync } from "node:zlib";
import { HEADLESS } from "../../recorders/fixture/fixture.js";
import type { Manifest } from "../../recorders/fixture/manifest.schema.js";
import { totalsOf } from "../diff/change.js";
import { terminalRemarks } from "../diff/terminals.js";
import type { Documents } from "../formats.js";
import type { ReleaseNote } from "../pages/note.js";
import { oneLine } from "../printable.js";
import { scenarioOf, terminalOf } from "../wording.js";
import {
  INDEX,
  type IndexData,
  type Located,
  RECEIVER,
  type ReleaseData,
  type ReleaseEntry,
  releaseKey,
  resultsKey,
  runKey,
} from "./data.js";

export const GENERATOR = '<meta name="generator" content="agent-compat">';

const REASON_LIMIT = 160;

/** It holds no recorded text, and its policy lets nothing be loaded from a network or run inline. */
const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src data:">
<title>agent-compat</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="agent-compat.css">
<script src="agent-compat.js" defer></script>
</head>
<body>
<header><a href="#/">agent-compat</a><span>real releases, a scripted model</span></header>
<p class="loading" role="status" hidden>Loading…</p>
<main><noscript>This report needs JavaScript. The Markdown pages do not.</noscript></main>
</body>
</html>
`;

export const packedFile = (key: string, gzipped: Buffer): Documents => ({
  [`data/${key}.js`]: `${RECEIVER}(${JSON.stringify(key)},"${gzipped.toString("base64")}");\n`,
});

export const dataFile = (key: string, data: object): Documents => packedFile(key, gzipSync(JSON.stringify(data)));

/** What the site needs of one agent's history. */
export interface Covered {
  agent: string;
  title: string;
  releases: readonly { version: string; runs: Record<string, { fixture: string }> }[];
}

/** A release's data, apart from its runs' fixtures. */
export const releaseFiles = (note: ReleaseNote): Documents => ({
  ...dataFile(releaseKey(note), dataOf(note)),
  ...dataFile(resultsKey(note), note.results),
});

/** What `capture` or `test` kept, and the name of its file. */
export interface Recording {
  manifest: Manifest;
  title: string;
  name: string;
}

/** The page and its index. */
export function indexFiles(
  histories: readonly Covered[],
  notes: readonly ReleaseNote[],
  recordings: readonly Recording[],
  unreadable: IndexData["unreadable"],
): Documents {
  const runs = histories.flatMap(({ releases }) => releases.flatMap(({ runs }) => Object.entries(runs)));
  const names = new Map(runs.map(([name, { fixture }]) => [fixture, name]));
  const index: IndexData = {
    agents: histories.map(({ agent, title, releases }) => ({
      agent,
      title,
      versions: releases.map(({ version }) => version),
    })),
    releases: notes.map((note) => entryOf(note, names)),
    recordings: recordings.map(recordingOf),
    abouts: Object.fromEntries(notes.flatMap(({ results }) => results.map((run) => [scenarioOf(run), run.about]))),
    unreadable,
  };
  return { ...dataFile(INDEX, index), "index.html": PAGE };
}

function recordingOf({ manifest, title, name }: Recording): Located {
  const { agent, scenario, terminal, platform } = manifest;
  return {
    release: { agent: agent.id, title, version: agent.version },
    run: {
      key: runKey(manifest),
      fixture: name,
      scenario: scenario.id,
      terminal: terminal ? `${terminal.id} ${terminal.version}` : HEADLESS,
      platform,
      synthetic: false,
    },
  };
}

/** `names` gives the history's name for each fixture that it is drawn from. */
function entryOf({ agent, title, version, diff, results }: ReleaseNote, names: Map<string, string>): ReleaseEntry {
  return {
    agent,
    title,
    version,
    changes: totalsOf(diff),
    compared: diff?.compared.length ?? 0,
    breaking: (diff ? [...diff.changes, ...diff.possible] : []).flatMap(
      ({ grade, area, summary, since, unused }, at) =>
        grade === "breaking" ? { area, summary, at, unused, since: since === diff?.from ? undefined : since } : [],
    ),
    runs: results.map((run) => ({
      key: runKey(run),
      fixture: run.fixture ?? "",
      scenario: scenarioOf(run),
      name: names.get(run.fixture ?? ""),
      terminal: terminalOf(run),
      platform: run.platform,
      verdict: run.verdict,
      reason: run.reason && oneLine(run.reason, REASON_LIMIT),
      synthetic: run.evidence === "synthetic",
    })),
  };
}

function dataOf({
  packageName,
  version,
  upstreamTag,
  results,
  diff,
  terminals,
  notCovered,
  fixturesHash,
}: ReleaseNote): ReleaseData {
  const distinct = (values: (string | null)[]) => [...new Set(values.filter(Boolean))].join(", ");
  const identity: ReleaseData["identity"] = [
    ["Package", `${packageName}@${version}`],
    ["Upstream tag", upstreamTag],
    ["Backends", distinct(results.map((run) => run.backendVersion))],
    ["Terminals", distinct(results.map(terminalOf))],
    ["Platforms", distinct(results.map((run) => run.platform))],
    ["Binary SHA-256", distinct(results.map((run) => run.binarySha256))],
    ["Fixtures' hash", fixturesHash],
  ];
  return {
    identity: identity.filter(([, value]) => value),
    diff,
    terminals: terminalRemarks(results, terminals),
    notCovered,
  };
}
