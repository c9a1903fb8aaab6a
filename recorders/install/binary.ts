import { accessSync, constants, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentPackage, AgentRecorder, Installed } from "../agent.js";
import { CompatError, messageOf } from "../error.js";
import { sha256OfFile } from "../fixture/hash.js";
import { startSupervisor } from "../supervisor/client.js";
import { findOnPath } from "../terminals/binary.js";
import { packagePlatform, requireUnix } from "./platform.js";
import { resolveVersion } from "./releases.js";

const VERSION_DEADLINE_MS = 30_000;

/** A build that the user already has, by its path or its name on PATH. It is asked its version inside the sandbox. */
export async function useBinary(agent: AgentRecorder, path: string, expectedVersion?: string): Promise<Installed> {
  requireUnix(`Running ${agent.title}`);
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

// What `which codex` finds is seldom the binary: npm links to a launcher script, and pnpm writes a shell script that
// runs that launcher. The binary is in a platform package that the launcher's own package lists as optional.

/** Launchers are a few kilobytes, and agents hundreds of megabytes. */
const LARGEST_LAUNCHER = 256 * 1024;
const SHIM_TARGET = /"\$basedir\/([^"]+)"\s+"\$@"/;

interface PackageJson {
  name?: string;
  optionalDependencies?: Record<string, string>;
}

/** The native binary behind a package manager's launcher. Any other file is returned as it is. */
export function nativeBinary(agentPackage: AgentPackage, file: string): string {
  const real = realpathSync(file);
  if (statSync(real).size > LARGEST_LAUNCHER) return real;
  const shimmed = SHIM_TARGET.exec(readFileSync(real, "latin1"))?.[1];
  const target = shimmed && resolve(dirname(real), shimmed);
  const launcher = target && existsSync(target) ? realpathSync(target) : real;
  for (const folder of packagesBehind(agentPackage, launcher)) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
    const found = files.find((path) => agentPackage.binary.test(path) && statSync(join(folder, path)).isFile());
    if (found) return realpathSync(join(folder, found));
  }
  return real;
}

function packagesBehind(agentPackage: AgentPackage, launcher: string): string[] {
  for (let folder = dirname(launcher); folder !== dirname(folder); folder = dirname(folder)) {
    const { name, optionalDependencies = {} } = packageIn(folder);
    if (name !== agentPackage.name) continue;
    // A vendor whose Linux build is static has no musl package.
    const platforms = [packagePlatform(), packagePlatform().replace(/-musl$/, "")];
    const names = platforms.flatMap((platform) =>
      Object.keys(optionalDependencies).filter((each) => each.endsWith(`-${platform}`)),
    );
    const roots = createRequire(launcher).resolve.paths(name) ?? [];
    return names.flatMap((each) => roots.map((root) => join(root, each))).filter(existsSync);
  }
  return [];
}

function packageIn(folder: string): PackageJson {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) ?? {};
  } catch {
    return {};
  }
}
