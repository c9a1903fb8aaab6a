import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { CompatError } from "../error.js";

const PROBE_TIMEOUT_MS = 20_000;

/** A terminal's program, and what to tell a user who lacks it. */
export interface Wanted {
  name: string;
  /** The environment variable that chooses a binary. */
  variable: string;
  hint: string;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

/** The absolute path of the binary given, else of the one in the variable, else of the one on PATH. */
export function findBinary({ name, variable, hint }: Wanted, given?: string): string {
  const chosen = given || process.env[variable] || name;
  const isPath = chosen.includes("/");
  const path = isPath ? resolve(chosen) : findOnPath(chosen);
  if (path && isExecutable(path)) return path;
  const origin = !given && process.env[variable] ? ` (from ${variable})` : "";
  const cause = `${chosen}${origin} is not ${isPath ? "an executable file" : "on PATH"}`;
  throw new CompatError("environment", `Could not find ${name}`, { cause, hint });
}

/** What a binary prints for a question that starts no server. It sees none of the user's environment or files. */
export async function probe({ hint }: Wanted, binary: string, args: string[]): Promise<string> {
  const home = await mkdtemp(join(tmpdir(), "agent-compat-probe-"));
  try {
    const options = { cwd: home, env: { PATH: "/usr/bin:/bin", HOME: home }, timeout: PROBE_TIMEOUT_MS };
    return (await promisify(execFile)(binary, args, options)).stdout.trim();
  } catch (cause) {
    throw new CompatError("environment", `Could not run ${binary} ${args.join(" ")}`, { cause, hint });
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
