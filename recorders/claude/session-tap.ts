import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Fields, isFields, parseOrKeep } from "./json.js";

const POLL_MS = 50;

function readIfPresent(file: string): string | null {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

export interface SessionTap {
  follow(pid: number): void;
  flush(): void;
  close(): void;
}

/** Reports each change to the session files of the processes that it follows, and null once one is gone. */
export function tapSessions(config: string, onChange: (file: string, content: Fields | null) => void): SessionTap {
  const reported = new Map<string, string | null>();

  function flush(): void {
    for (const [file, before] of reported) {
      const text = readIfPresent(file);
      if (text === before) continue;
      const content = text === null ? null : parseOrKeep(text);
      // The file is rewritten in place, so a read can find it empty or cut short.
      if (content !== null && !isFields(content)) continue;
      reported.set(file, text);
      onChange(file, content);
    }
  }

  const timer = setInterval(flush, POLL_MS).unref();
  return {
    follow(pid) {
      const file = join(config, "sessions", `${pid}.json`);
      if (!reported.has(file)) reported.set(file, null);
    },
    flush,
    close() {
      clearInterval(timer);
      flush();
    },
  };
}
