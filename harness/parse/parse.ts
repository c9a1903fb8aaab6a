import type { Profile } from "../../profiles/profile.js";
import type { Conversation, ScreenReading } from "../../profiles/reading.schema.js";
import { CompatError } from "../../recorders/error.js";
import { readCapture } from "./capture.js";
import { readJsonLines, type Skipped } from "./json-lines.js";
import type { Source } from "./source.js";

export const INPUT_KINDS = ["screen", "transcript", "rpc"] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

export interface Parsed {
  reading: ScreenReading | Conversation;
  skipped?: Skipped;
}

/** The way to read one kind of input with a profile. Throws if the agent has no such input. */
export function parserFor(kind: InputKind, profile: Profile, title?: string): (source: Source) => Promise<Parsed> {
  if (kind === "screen") {
    return async (source) => ({ reading: profile.readScreen({ ansi: await readCapture(source), title }) });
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
    const skipped = await readJsonLines(source, (record) => {
      if (isTimelineFrame(record)) {
        throw new CompatError("usage", `${source.name} is a whole timeline, which mixes several streams.`, {
          hint: 'Read one of the files that "agent-compat export" writes under transcripts/ or rpc/.',
        });
      }
      reader.push(kind === "rpc" ? messageIn(record) : record);
    });
    return { reading: reader.read(), skipped };
  };
}

/** A log of traffic, such as a timeline's `rpc` events, wraps each message with its direction. */
function messageIn(record: object): unknown {
  return "direction" in record && "message" in record ? record.message : record;
}

function isTimelineFrame(record: object): boolean {
  return "ansi" in record && "t" in record && "type" in record && record.type === "frame";
}
