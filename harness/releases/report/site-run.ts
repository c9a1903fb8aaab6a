// Runs in the browser. It unpacks a fixture, and reads it with the profile, the masks and the extraction of facts that
// the commands use. So writing the site only copies each fixture's bytes.
import { parseTarGzip } from "nanotar";
import { PROFILES } from "../../../profiles/agents.js";
import { plainText } from "../../../profiles/screen/screen.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { type Fixture, MANIFEST_ENTRY, TIMELINE_ENTRY } from "../../../recorders/fixture/fixture.js";
import type { Frame } from "../../../recorders/timeline/events.schema.js";
import { type RunOpener, type Sighting, TITLE_ROW } from "../../../reports/site/scripts.js";
import { idOf, nameOf } from "../facts/fact.js";
import { evened, type Mask, maskFor } from "../facts/masks.js";
import { sightingsIn } from "../facts/run-facts.js";

/** The fixture was checked when the site was written. */
async function unpack(archive: Uint8Array): Promise<Fixture> {
  const files = await parseTarGzip(archive);
  const textOf = (entry: string) => files.find(({ name }) => name.replace(/^\.\//, "") === entry)?.text ?? "";
  const lines = textOf(TIMELINE_ENTRY).split("\n").slice(0, -1);
  return { manifest: JSON.parse(textOf(MANIFEST_ENTRY)), timeline: lines.map((line) => JSON.parse(line)) };
}

function maskedRows(agent: string, { ansi, title }: Frame, mask: Mask): Map<number, string> {
  const { maskRows, maskTitle } = agentRecorder(agent);
  const rows = maskRows(plainText(ansi).split("\n")).map((row, y) => [y, evened(mask(row))] as const);
  const all = [[TITLE_ROW, mask(maskTitle(title ?? ""))] as const, ...rows];
  return new Map(all.filter(([, text]) => text.trim() !== ""));
}

function everySighting(fixture: Fixture): Sighting[] {
  return [...sightingsIn(fixture)].flatMap(({ identity, form: { intermittent, subagent, ...form }, sample, at }) => {
    const { example, row } = sample ?? {};
    const named = { ...identity, fact: idOf(identity), name: nameOf(identity) };
    return at === undefined ? [] : { ...named, at, example, row, form, steady: !intermittent };
  });
}

export const openRun: RunOpener = async (archive) => {
  const fixture = await unpack(archive);
  const { id, version } = fixture.manifest.agent;
  const [profile, mask] = [PROFILES[id]?.(version), maskFor(fixture)];
  const frameAt = (at: number) => {
    const event = fixture.timeline[at];
    return event?.type === "frame" ? event : undefined;
  };
  let sightings: Sighting[] | undefined;
  return {
    ...fixture,
    mask,
    readingAt(at) {
      const frame = frameAt(at);
      return frame && profile?.readScreen(frame);
    },
    maskedAt(at) {
      const frame = frameAt(at);
      return frame ? maskedRows(id, frame, mask) : new Map();
    },
    sightings() {
      sightings ??= everySighting(fixture);
      return sightings;
    },
  };
};
