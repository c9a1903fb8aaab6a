// Counts what sorts of record there are. Nothing that it keeps is a message's text.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { CLASSIFIERS, identifyRecord, PROFILES, readerFor, recordedVersions } from "../../../profiles/agents.js";
import type { RecordFormat } from "../../../profiles/record-kind.js";
import { CompatError } from "../../../recorders/error.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import type { Census, KindCount, TagCount } from "../../../reports/command-output.schema.js";
import { describeSkipped, readJsonLines } from "../../corpus/parse/json-lines.js";
import { openSource } from "../../corpus/parse/source.js";
import { readEach, type Unreadable } from "../../corpus/read-each.js";
import { namingFixture } from "../../judge/replay/guard.js";

/** A name comes from a record's own fields, so one that is not shaped like a name is withheld. */
const NAME = /^[\w./:-]{1,120}$|^model input$/;
const named = (name: string) => (NAME.test(name) ? name : "(not a name)");

/** Transcripts and fixtures: the given files, and those under the given folders. */
export function censusFiles(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) => {
    if (!existsSync(path) || !statSync(path).isDirectory()) return path;
    const entries = readdirSync(path, { recursive: true, encoding: "utf8" }).sort();
    const files = entries.filter(
      (name) => /\.(jsonl|jsonl\.zst|tar\.gz)$/.test(name) && !basename(name).startsWith("._"),
    );
    if (files.length > 0) return files.map((name) => join(path, name));
    throw new CompatError("usage", `There is no transcript or fixture in ${path}.`, {
      hint: "Name a .jsonl transcript, a .tar.gz fixture, or a folder that holds some.",
    });
  });
  return [...new Set(found)];
}

/** `version` is the one to read the transcripts as. A fixture gives its own, and the default is the newest known. */
export async function takeCensus(
  files: readonly string[],
  target?: { agent: string; version: string },
): Promise<{ census: Census; unreadable: Unreadable[]; warnings: string[] }> {
  const kinds = new Map<string, KindCount>();
  const tags = new Map<string, TagCount>();
  const totals = { records: 0, unrecognised: 0, skippedLines: 0 };
  const warnings: string[] = [];

  /** `file` is what the file's other records have shown it to be, for a record that does not tell. */
  function take(record: unknown, file: ReturnType<typeof identifyRecord>, from = target): void {
    totals.records++;
    const shown = identifyRecord(record) ?? file;
    const agent = shown?.agent ?? from?.agent ?? Object.keys(CLASSIFIERS).find((id) => CLASSIFIERS[id]?.(record));
    const found = agent !== undefined && agent === (from?.agent ?? agent) && CLASSIFIERS[agent]?.(record);
    if (!found) {
      totals.unrecognised++;
      return;
    }
    const format = shown?.format ?? "transcript";
    const kind = format === "transcript" ? named(found.kind) : `${format}:${named(found.kind)}`;
    const counted = kinds.get(`${agent} ${kind}`) ?? {
      agent,
      kind,
      count: 0,
      known: isKnown(agent, format, record, from?.version),
    };
    kinds.set(`${agent} ${kind}`, counted);
    counted.count++;
    if (!found.prompt) return;
    const { tag, knownTag } = found.prompt;
    const source = found.prompt.source && named(found.prompt.source);
    const key = `${agent} ${source} ${tag}`;
    const opening = tags.get(key) ?? { agent, source, tag, count: 0, known: tag === null || knownTag };
    tags.set(key, opening);
    opening.count++;
  }

  const { values, unreadable } = await readEach(files, async (file) => {
    if (!file.endsWith(".tar.gz")) {
      const source = openSource(file);
      let shown: ReturnType<typeof identifyRecord> = null;
      const skipped = await readJsonLines(source, (record) => {
        shown ??= identifyRecord(record);
        take(record, shown);
      });
      const warning = describeSkipped(source, skipped);
      if (warning) warnings.push(warning);
      totals.skippedLines += skipped.count;
      return;
    }
    const { manifest, timeline } = await readFixture(file, { schemas: false });
    const release = { agent: manifest.agent.id, version: manifest.agent.version };
    namingFixture(file, () => {
      for (const event of timeline) if (event.type === "transcript") take(event.record, null, release);
    });
  });
  const sorted = <T>(counts: Map<string, T>) => [...counts.keys()].sort().flatMap((key) => counts.get(key) ?? []);
  const census = { files: values.length, ...totals, kinds: sorted(kinds), tags: sorted(tags) };
  return { census, unreadable, warnings };
}

/** Asks the profile's own reader. Alone, a record may also lack its parent, which the reader notes in brackets. */
function isKnown(agent: string, format: RecordFormat, record: unknown, version = "latest"): boolean {
  const exact = version === "latest" ? recordedVersions(agent).at(-1) : version;
  const profile = exact ? PROFILES[agent]?.(exact) : undefined;
  const reader = profile ? readerFor(profile, format) : null;
  reader?.push(record);
  return reader !== null && Object.keys(reader.read().unknownKinds).every((kind) => kind.startsWith("("));
}
