/**
 * Records a pane that the user has open, and the transcripts that they name. It only reads. Everything is held in
 * memory until the end, when it is redacted as a whole: a name that shows late is also taken out of what came before.
 */

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { isFields, parseOrKeep } from "../../../profiles/json.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError, messageOf } from "../../../recorders/error.js";
import { behaviourHash } from "../../../recorders/fixture/behaviour.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { tailLines } from "../../../recorders/taps/tail.js";
import { terminalDriver } from "../../../recorders/terminals/drivers.js";
import type { PaneAddress } from "../../../recorders/terminals/terminal.js";
import type { Frame, TimelineEvent, UntimedEvent } from "../../../recorders/timeline/events.schema.js";
import { subjectFor } from "../../controller/driver.js";
import { readJsonLines } from "../../corpus/parse/json-lines.js";
import { openSource } from "../../corpus/parse/source.js";
import type { Target } from "../../corpus/select.js";
import { redactCapture } from "./redact.js";

const LARGEST_TRANSCRIPT_BYTES = 64 * 2 ** 20;

async function recordsIn(path: string): Promise<object[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LARGEST_TRANSCRIPT_BYTES) {
    const size = `It is over ${LARGEST_TRANSCRIPT_BYTES / 2 ** 20} MB.`;
    throw new CompatError("usage", `Cannot capture the transcript ${path}.`, {
      cause: stats?.isFile() ? size : "There is no such file.",
      hint: "Name the session's .jsonl file, or a copy of its last lines.",
    });
  }
  const records: object[] = [];
  await readJsonLines(openSource(path), (record) => records.push(record));
  return records;
}

/**
 * Gives the records that the files hold now, however they were saved, and then those that the agent appends. A file
 * is named without its folders, since those are named after the user's projects.
 */
export async function followTranscripts(given: string[], onRecord: (name: string, record: object) => void) {
  const paths = [...new Set(given.map((path) => resolve(path)))];
  const nameOf = (path: string) => `${paths.length > 1 ? `${paths.indexOf(path) + 1}/` : ""}${basename(path)}`;
  /** Counts the records of the first reading, to skip them when the tail reads the file from its start. */
  const early = new Map<string, number>();
  const keyOf = (path: string, record: object) => `${path}\0${JSON.stringify(record)}`;
  for (const path of paths) {
    for (const record of await recordsIn(path)) {
      const key = keyOf(path, record);
      early.set(key, (early.get(key) ?? 0) + 1);
      onRecord(nameOf(path), record);
    }
  }
  return tailLines(
    () => paths,
    (path, line) => {
      const record = parseOrKeep(line);
      if (!isFields(record)) return;
      const key = keyOf(path, record);
      const left = early.get(key) ?? 0;
      if (left > 0) early.set(key, left - 1);
      else onRecord(nameOf(path), record);
    },
  );
}

/** A sentence on the lines that a capture of this file leaves out, if there are any. */
export async function corruptLines(path: string): Promise<string | null> {
  const { count, lines } = await readJsonLines(openSource(path), () => {});
  return count === 0 ? null : `${path} has lines that are no JSON records, and are left out: ${lines.join(", ")}.`;
}

const FRAME_INTERVAL_MS = 100;
/** Of JSON. A capture ends here, well inside what a reader of fixtures will open. */
const LARGEST_TIMELINE = 64 * 2 ** 20;

export interface CaptureOptions extends Target, PaneAddress {
  terminal: string;
  transcripts: string[];
  /** Further texts to take out. */
  redact: string[];
  /** By default, until the signal. */
  seconds?: number;
  signal: AbortSignal;
  onStart(): void;
  onWarning(text: string): void;
}

/** `secrets` is how many different ones were taken out. */
export async function capture(options: CaptureOptions): Promise<{ fixture: Fixture; secrets: number }> {
  const { terminal, version, seconds = Number.POSITIVE_INFINITY, signal, onWarning } = options;
  const agent = agentRecorder(options.agent);
  const { borrow } = await terminalDriver(terminal);
  if (!borrow) throw new CompatError("usage", `The terminal "${terminal}" has no panes of yours to capture.`);
  const pane = await borrow(options);
  const first = await pane.capture();

  const began = performance.now();
  const raw: TimelineEvent[] = [];
  let bytes = 0;
  function append(event: UntimedEvent): void {
    bytes += JSON.stringify(event).length;
    raw.push({ t: Math.round(performance.now() - began), ...event });
  }
  append({ type: "frame", ...first });
  const transcripts = await followTranscripts(options.transcripts, (file, record) =>
    append({ type: "transcript", file, record }),
  );
  options.onStart();

  let last: Frame = first;
  try {
    while (!signal.aborted && performance.now() - began < seconds * 1000) {
      if (bytes > LARGEST_TIMELINE) throw new Error(`It has grown to ${LARGEST_TIMELINE / 2 ** 20} MB.`);
      await sleep(FRAME_INTERVAL_MS);
      const frame = await pane.capture();
      if (!isDeepStrictEqual(frame, last)) append({ type: "frame", ...frame });
      last = frame;
    }
  } catch (error) {
    // Ctrl-C also reaches the terminal's client, if one was running just then.
    if (!signal.aborted) onWarning(`The capture ends early, and keeps what it has. ${messageOf(error)}`);
  } finally {
    transcripts.close();
  }

  for (const path of options.transcripts) {
    const warning = await corruptLines(path).catch(messageOf);
    if (warning) onWarning(warning);
  }

  const { profile } = subjectFor(agent.id, version);
  const { timeline, secrets } = redactCapture(raw, agent, profile, options.redact);
  const scenario = { id: "capture", about: "A pane of the user's own, recorded read-only." };
  const fixture = sealFixture(
    {
      agent: { id: agent.id, version, integrity: null, sha256: "unknown" },
      backend: null,
      terminal: { id: terminal, version: pane.version, cols: first.cols, rows: first.rows },
      platform: currentPlatform(),
      isolation: null,
      model: "unknown",
      look: "default",
      variant: null,
      scenario,
      variables: {},
      recordedAt: new Date().toISOString(),
      behaviourHash: behaviourHash({ scenario, variables: {}, timeline, shapes: agent.shapes(timeline) }),
    },
    timeline,
  );
  return { fixture, secrets };
}
