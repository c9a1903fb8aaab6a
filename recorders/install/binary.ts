import { accessSync, constants, existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentRecorder, Installed } from "../agent.js";
import { CompatError, messageOf } from "../error.js";
import { sha256OfFile } from "../fixture/hash.js";
import { startSupervisor } from "../supervisor/client.js";
import { findOnPath } from "../terminals/binary.js";
import { nativeBinary } from "./native.js";
import { resolveVersion } from "./releases.js";

const VERSION_DEADLINE_MS = 30_000;

/** A build that the user already has, by its path or its name on PATH. It is asked its version inside the sandbox. */
export async function useBinary(agent: AgentRecorder, path: string, expectedVersion?: string): Promise<Installed> {
  const hint = `Give --binary the path of a ${agent.title} executable.`;
  let binary: string;
  try {
    const file = path.includes("/") || existsSync(path) ? path : (findOnPath(path) ?? path);
    if (!statSync(file).isFile()) throw new Error("It is not a file.");
    binary = nativeBinary(agent.package, file);
    accessSync(binary, constants.R_OK | constants.X_OK);
  } catch (error) {
    throw new CompatError("usage", `Cannot run ${path}.`, { cause: messageOf(error), hint });
  }

  const output = await askVersion(binary);
  const version = agent.package.parseVersion(output);
  if (!version) {
    const cause = `Asked for --version, it said ${JSON.stringify(output.trim().slice(0, 200))}.`;
    throw new CompatError("usage", `${path} does not seem to be ${agent.title}.`, { cause, hint });
  }
  const expected = expectedVersion === undefined ? version : await resolveVersion(agent, expectedVersion);
  if (version !== expected) {
    throw new CompatError("usage", `${path} is ${agent.title} ${version}, not ${expected}.`, {
      hint: `Ask for --${agent.id} ${version}, or leave out --binary to install ${expected}.`,
    });
  }
  return { agent: agent.id, version, integrity: null, sha256: sha256OfFile(binary), binary };
}

async function askVersion(binary: string): Promise<string> {
  const supervisor = await startSupervisor({ terminal: null, look: "quiet", onEvent: () => {} });
  try {
    const silence = sleep(VERSION_DEADLINE_MS, { stdout: "", stderr: "" }, { ref: false });
    const { stdout, stderr } = await Promise.race([supervisor.run({ argv: [binary, "--version"] }), silence]);
    return stdout + stderr;
  } finally {
    await supervisor.close();
  }
}
