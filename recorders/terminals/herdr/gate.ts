import { existsSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CompatError } from "../../error.js";
import { commandFor } from "../program.js";
import type { Program, Size } from "../terminal.js";

const OPEN_TIMEOUT_MS = 30_000;
const OPEN_POLL_MS = 10;

/** What Herdr sets in every pane. The rest of a pane's variables are the server's, and not for the program. */
const HERDRS_OWN = /^(TERM|COLORTERM|SHELL|HERDR_.*)$/;

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

export interface Gate {
  command: string[];
  /** Lets the program start, and resolves when it does. */
  open(): Promise<void>;
}

/**
 * A command that waits, and then becomes the program. Herdr starts a pane before its size can be set, so the script
 * waits until its own tty has that size. Being a file, it also keeps the program's variables out of recorded requests.
 */
export async function gateFor(program: Program, size: Size, folder: string, inherited: string[]): Promise<Gate> {
  const own = await mkdtemp(join(folder, "gate-"));
  const [script, flag] = [join(own, "start.sh"), join(own, "open")];
  const unset = inherited.filter((name) => !HERDRS_OWN.test(name));
  const lines = [
    `until [ -e ${quote(flag)} ] && [ "$(command -p stty size)" = "${size.rows} ${size.cols}" ]`,
    "do command -p sleep 0.02; done",
    `command -p rm ${quote(flag)}`,
    `exec ${commandFor(program, unset).map(quote).join(" ")}`,
  ];
  await writeFile(script, `${lines.join("\n")}\n`);
  return {
    command: ["/bin/sh", script],
    async open() {
      await writeFile(flag, "");
      const deadline = performance.now() + OPEN_TIMEOUT_MS;
      while (existsSync(flag)) {
        if (performance.now() > deadline) {
          const cause = `its pane did not become ${size.cols}x${size.rows}`;
          throw new CompatError("environment", `Could not start ${program.argv[0]} in Herdr`, { cause });
        }
        await sleep(OPEN_POLL_MS);
      }
    },
  };
}
