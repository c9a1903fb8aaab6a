import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathFromHere, pathWithin } from "./paths.js";

function repositoryAbove(folder: string): string | null {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? null : repositoryAbove(dirname(folder));
}

/**
 * A file's path from the root of its git repository, as code review names it. The working directory's repository comes
 * first, so that a submodule's files keep the submodule's path. Outside any repository, it is the path from here.
 */
export function pathInRepository(file: string): string {
  const path = resolve(file);
  const within = (root: string | null) => root && pathWithin(root, path);
  return within(repositoryAbove(process.cwd())) ?? within(repositoryAbove(dirname(path))) ?? pathFromHere(path);
}

/** The same result, with each finding's `file` as `pathInRepository` gives it. */
export function withRepositoryPaths<Result extends { findings: { file: string }[] }>(result: Result): Result {
  return {
    ...result,
    findings: result.findings.map((finding) => ({ ...finding, file: pathInRepository(finding.file) })),
  };
}
