// The peak memory of a command whose input is at its limit, and of one whose input is far larger.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar } from "../../../recorders/fixture/archive.js";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { LIMITS, MANIFEST_ENTRY, MEGABYTE, TIMELINE_ENTRY } from "../../../recorders/fixture/fixture.js";
import type { Manifest } from "../../../recorders/fixture/manifest.schema.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { CLI, CORPUS, runNode, WITH_MEMORY } from "./measure.js";
import type { Measure, Row } from "./row.js";
import { peakMemory } from "./row.js";

const filled = (start: string, end: string, bytes: number) => start.padEnd(bytes - end.length, "x") + end;

/** An archive that unpacks to exactly the limit. */
async function largestArchive(manifest: Manifest): Promise<Buffer> {
  const pack = (timeline: TimelineEvent[]) =>
    packTar([
      [MANIFEST_ENTRY, `${JSON.stringify(sealFixture(manifest, timeline).manifest, null, 2)}\n`],
      [TIMELINE_ENTRY, timeline.map((event) => `${JSON.stringify(event)}\n`).join("")],
    ]);
  const lineBytes = (LIMITS.unpackedBytes - (await pack([])).length) / 4;
  const event = JSON.parse(filled('{"t":0,"type":"outbound","target":"', '"}', lineBytes - 1));
  return gzipSync(await pack(Array(4).fill(event)), { level: 1 });
}

function colourfulScreen(): string {
  const cell = (x: number) => `\x1b[38;2;${x % 256};100;100;48;2;100;100;${x % 251}m─`;
  return `${Array.from({ length: LIMITS.cols }, (_, x) => cell(x)).join("")}\n`.repeat(500);
}

export const measure: Measure = async (scratch) => {
  const { manifest } = await readFixture(findFixtures([CORPUS])[0] ?? "");
  const target = [`--${manifest.agent.id}`, manifest.agent.version];
  const [file, archive] = [join(scratch, "input.yaml"), join(scratch, "input.tar.gz")];
  const transcript = ["parse", "transcript", ...target, file];
  const screen = ["parse", "screen", ...target, file];
  const scenario = ["verify", ...target, "--scenario", file];
  const steps = `id: ${manifest.scenario.id}\nabout: Long.\nsteps:\n${"  - type: Hello\n".repeat(65_000)}#`;
  const rows: Row[] = [];

  async function run(work: string, args: string[], exitCode: number, most: number): Promise<void> {
    const { megabytes } = await runNode([...WITH_MEMORY, CLI, ...args], exitCode);
    rows.push(peakMemory(work, megabytes, most));
  }

  writeFileSync(file, `${filled('{"type":"long","text":"', '"}', LIMITS.eventBytes)}\n`);
  await run("Reading a transcript line of 64 MB", transcript, 0, 512);
  writeFileSync(file, colourfulScreen());
  await run("Reading a 1000x500 screen, each cell in its own colours", screen, 0, 512);
  writeFileSync(file, filled(steps, "\n", MEGABYTE));
  await run("Reading a scenario of 1 MB", scenario, 0, 512);
  writeFileSync(archive, await largestArchive(manifest));
  await run("Reading an archive of 256 MB unpacked", ["verify", archive], 0, 1024);

  // The file is sparse, so it takes no room on the disk.
  writeFileSync(file, "{");
  truncateSync(file, 4096 * MEGABYTE);
  await run("Refusing a transcript line of 4 GB", transcript, 2, 256);
  await run("Refusing a screen of 4 GB", screen, 2, 256);
  await run("Refusing a scenario of 4 GB", scenario, 2, 256);
  writeFileSync(archive, Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(MEGABYTE)))));
  await run("Refusing an archive of 4 GB unpacked", ["verify", archive], 1, 512);
  return rows;
};
