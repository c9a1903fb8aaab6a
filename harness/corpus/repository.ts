import { dirname, resolve } from "node:path";
import { repositoryOf } from "../../recorders/repository.js";
import { pathFromHere, pathWithin } from "./paths.js";

/**
 * A file's path from the root of its git repository, as code review names it. The working directory's repository comes
 * first, so that a submodule's files keep the submodule's path. Outside any repository, it is the path from here.
 */
export function pathInRepository(file: string): string {
  const path = resolve(file);
  const within = (root: string | undefined) => root && pathWithin(root, path);
  return within(repositoryOf(process.cwd())) ?? within(repositoryOf(dirname(path))) ?? pathFromHere(path);
}

/** The same result, with each finding's `file` as `pathInRepository` gives it. */
export function withRepositoryPaths<Result extends { findings: { file: string }[] }>(result: Result): Result {
  return {
    ...result,
    findings: result.findings.map((finding) => ({ ...finding, file: pathInRepository(finding.file) })),
  };
}
