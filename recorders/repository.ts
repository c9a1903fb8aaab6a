import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder, from this one up, that is the root of a git repository. */
export function repositoryOf(folder: string): string | undefined {
  // A worktree has a file there. An empty folder is what Codex's sandbox keeps in /tmp while it runs a command.
  const git = join(folder, ".git");
  if (existsSync(join(git, "HEAD")) || statSync(git, { throwIfNoEntry: false })?.isFile()) return folder;
  return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder));
}
