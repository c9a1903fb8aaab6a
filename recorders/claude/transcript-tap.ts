import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { tailLines } from "../taps/tail.js";
import { parseOrKeep } from "./json.js";

/** Sessions that have an owner. A run's instances share one process, and a resumed session stays with its first. */
const claimed = new Set<string>();

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

/** `<id>.jsonl` is a session's transcript, and those of its subagents lie below `<id>/`. */
function transcriptsIn(folder: string, wanted: (name: string) => boolean = () => true): string[] {
  return entriesOf(folder)
    .filter(({ name }) => wanted(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return transcriptsIn(path);
      return path.endsWith(".jsonl") ? [path] : [];
    });
}

export interface TranscriptTap {
  /** Follows this session from now on, unless another instance already does. */
  claim(sessionId: string): void;
  flush(): void;
  close(): void;
}

export function tapTranscripts(config: string, onRecord: (file: string, record: unknown) => void): TranscriptTap {
  const projects = join(config, "projects");
  const sessions = new Set<string>();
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
