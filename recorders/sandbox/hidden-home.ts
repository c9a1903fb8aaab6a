/**
 * An agent reads instructions, skills and settings from each folder above the one that it starts in. For a project in
 * the user's home, that includes the home's own. They are covered with mounts that only the agent sees.
 */
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentRecorder } from "../agent.js";
import { shellQuoted } from "../fixture/strings.js";
import { repositoryOf } from "../repository.js";
import { ownIds } from "./network.js";

const isWithin = (folder: string, path: string) => join(path, "/").startsWith(join(folder, "/"));

/** Those of an agent's files that a home above this folder has. */
export function homeFilesAbove(folder: string, homes: string[], names: string[]): string[] {
  return homes
    .filter((home) => isWithin(home, folder))
    .flatMap((home) => names.map((name) => join(home, name)))
    .filter((path) => existsSync(path));
}

/** The paths that cover all of `path` but the way to each of `needed`, such as a project in the agent's own folder. */
function around(given: string, needed: string[]): string[] {
  // A mount lands on a link's target, which may hold the project.
  if (!existsSync(given)) return [];
  const path = realpathSync(given);
  if (needed.includes(path)) return [];
  if (!needed.some((each) => isWithin(path, each))) return [path];
  // A link that leads back up would be followed for ever.
  const entries = readdirSync(path, { withFileTypes: true }).map((entry) => ({ entry, inner: join(path, entry.name) }));
  return entries
    .filter(({ entry, inner }) => !entry.isSymbolicLink() || !existsSync(inner) || !isWithin(realpathSync(inner), path))
    .flatMap(({ inner }) => around(inner, needed));
}

/** What goes before a command so that it finds these paths empty. Every program in it replaces itself. */
export function prefixThatHides(paths: string[], needed: string[]): string[] {
  const mounts = paths
    .flatMap((path) => around(path, needed))
    .map(
      (path) => `mount ${statSync(path).isDirectory() ? "-t tmpfs tmpfs" : "--bind /dev/null"} ${shellQuoted(path)}`,
    );
  if (mounts.length === 0) return [];
  const script = ["sh", "-c", `${mounts.join(" && ")} && exec "$@"`, "sh"];
  if (process.getuid?.() === 0) return ["unshare", "--mount", ...script];
  return ["unshare", "--map-root-user", "--mount", ...script, ...ownIds()];
}

/** Where there are no mounts, the recipe's settings keep out what they can. This throws if that is not everything. */
export function refuseUnhidden(folder: string, above: string[], agent: AgentRecorder): void {
  const repository = repositoryOf(folder);
  const reached = [...new Set(above.map((path) => dirname(path)))].filter(
    (home) => !repository || isWithin(repository, home),
  );
  const loaded = homeFilesAbove(folder, reached, agent.loadedOutsideRepositories ?? []);
  if (loaded.length === 0) return;
  throw new Error(
    `${agent.title} would load your own ${loaded.join(" and ")}, which this machine cannot hide from it. ` +
      `Run "git init" in ${folder}, or move it out of your home.`,
  );
}
