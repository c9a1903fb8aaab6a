import { homedir } from "node:os";
import { basename, isAbsolute, relative, resolve } from "node:path";
import type { Report } from "../../reports/result.schema.js";
import { pathWithin, rootOf } from "../corpus/paths.js";

/**
 * The report with none of this machine's paths. A fixture is named from the corpus, else from the working directory,
 * else from the folder that the report goes to.
 */
export function portableReport(report: Report, out?: string): Report {
  const roots = [report.corpus, ".", out].flatMap((root) => (root ? resolve(root) : []));
  const nameOf = (file: string) =>
    roots.map((root) => pathWithin(root, file)).find(Boolean) ?? relative(rootOf(file), file);

  // An error's text may quote any path.
  const prefixes = [...roots.map((root) => [root, ""]), [homedir(), "~/"]].filter(([root]) => root !== "/");
  const scrub = (text: string, file: string | null) =>
    prefixes.reduce(
      (scrubbed, [root, name = ""]) =>
        scrubbed.replaceAll(new RegExp(`(?<![\\w./-])${escaped(`${root}/`)}`, "g"), name),
      file ? text.split(file).join(nameOf(file)) : text,
    );

  return {
    ...report,
    corpus: report.corpus && isAbsolute(report.corpus) ? basename(report.corpus) : report.corpus,
    results: report.results.map((result) => ({
      ...result,
      fixture: result.fixture && nameOf(result.fixture),
      reason: result.reason && scrub(result.reason, result.fixture),
      checks: result.checks.map((check) =>
        check.verdict === "fail" && check.seen ? { ...check, seen: scrub(check.seen, null) } : check,
      ),
    })),
    unreadable: report.unreadable?.map(({ fixture, reason }) => ({
      fixture: nameOf(fixture),
      reason: scrub(reason, fixture),
    })),
  };
}

function escaped(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
