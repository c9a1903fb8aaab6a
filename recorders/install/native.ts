// What `which codex` finds is seldom the binary: npm links to a launcher script, and pnpm writes a shell script that
// runs that launcher. The binary is in a platform package that the launcher's own package lists as optional.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { AgentPackage } from "../agent.js";
import { packagePlatform } from "./platform.js";

/** Launchers are a few kilobytes, and agents hundreds of megabytes. */
const LARGEST_LAUNCHER = 256 * 1024;
const SHIM_TARGET = /"\$basedir\/([^"]+)"\s+"\$@"/;

interface PackageJson {
  name?: string;
  optionalDependencies?: Record<string, string>;
}

/** The native binary behind a package manager's launcher. Any other file stands for itself. */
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
