import { join } from "node:path";
import { entriesOf, transcriptsIn } from "../taps/files.js";
import { tailLines } from "../taps/tail.js";
import { parseOrKeep } from "./json.js";

/** Sessions that have an owner. A run's instances share one process, and a resumed session stays with its first. */
const claimed = new Set<string>();

export interface TranscriptTap {
  /** Follows this session from now on, unless another instance already does. */
  claim(sessionId: string): void;
  flush(): void;
  close(): void;
}

export function tapTranscripts(config: string, onRecord: (file: string, record: unknown) => void): TranscriptTap {
  const projects = join(config, "projects");
  const sessions = new Set<string>();
  // `<id>.jsonl` is a session's transcript, and those of its subagents lie below `<id>/`.
  const isOwn = (name: string) => sessions.has(name.replace(/\.jsonl$/, ""));
  const tail = tailLines(
    () =>
      entriesOf(projects)
        .filter((project) => project.isDirectory())
        .flatMap((project) => transcriptsIn(join(projects, project.name), isOwn)),
    (file, line) => onRecord(file, parseOrKeep(line)),
  );
  return {
    claim(sessionId) {
      const key = join(config, sessionId);
      if (!claimed.has(key)) sessions.add(sessionId);
      claimed.add(key);
    },
    ...tail,
  };
}
