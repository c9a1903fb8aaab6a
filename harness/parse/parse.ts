import type { Profile } from "../../profiles/profile.js";
import type { Conversation, ScreenReading } from "../../profiles/reading.schema.js";
import type { Capture } from "../../profiles/screen/screen.js";
import { CompatError } from "../../recorders/error.js";
import { readCapture } from "./capture.js";
import { describeSkipped, readJsonLines, type Skipped } from "./json-lines.js";
import type { Source } from "./source.js";

export const INPUT_KINDS = ["screen", "transcript", "rpc"] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

export interface Parsed {
  reading: ScreenReading | Conversation;
  skipped?: Skipped;
  /** What a person should know of a file that was read all the same. */
  warning: string | null;
}

/** The way to read one kind of input with a profile. Throws if the agent has no such input. */
export function parserFor(kind: InputKind, profile: Profile, title?: string): (source: Source) => Promise<Parsed> {
  if (kind === "screen") {
    return async (source) => {
      const ansi = await readCapture(source);
      const warning = ansi.trim() === "" ? `${source.name} is blank.` : null;
      return { reading: readSaved(profile, { ansi, title }), warning };
    };
  }
  const { rpcReader } = profile;
  const newReader = kind === "rpc" ? rpcReader : () => profile.transcriptReader();
  if (!newReader) {
    throw new CompatError("usage", `${profile.agent} has no app-server, so it has no rpc traffic to read.`, {
      hint: 'Read its transcript with "agent-compat parse transcript".',
    });
  }
  return async (source) => {
    const reader = newReader();
    let empty = true;
    const skipped = await readJsonLines(source, (record) => {
      empty = false;
      if (isTimelineFrame(record)) {
        throw new CompatError("usage", `${source.name} is a whole timeline, which mixes several streams.`, {
          hint: 'Read one of the files that "agent-compat export" writes under transcripts/ or rpc/.',
        });
      }
      reader.push(kind === "rpc" ? messageIn(record) : record);
    });
    const warning = empty ? `${source.name} holds no whole record yet.` : describeSkipped(source, skipped);
    return { reading: reader.read(), skipped, warning };
  };
}

/** Text that was copied from a web page has no-break spaces for spaces. An agent may also mark its prompt with one. */
function readSaved(profile: Profile, capture: Capture): ScreenReading {
  const reading = profile.readScreen({ ...capture, ansi: capture.ansi.replaceAll("\u00a0", " ") });
  return reading.surface === "unknown" ? profile.readScreen(capture) : reading;
}

/** A log of traffic, such as a timeline's `rpc` events, wraps each message with its direction. */
function messageIn(record: object): unknown {
  return "direction" in record && "message" in record ? record.message : record;
}

function isTimelineFrame(record: object): boolean {
  return (record as { type?: unknown }).type === "frame" && "ansi" in record && "t" in record;
}
