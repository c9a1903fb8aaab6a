import { copyFileSync, rmSync } from "node:fs";
import { CompatError } from "../../../recorders/error.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { renderDiffMarkdown } from "../../../reports/diff/markdown.js";
import { renderDiffText } from "../../../reports/diff/text.js";
import { WHOLE } from "../../../reports/diff/wording.js";
import { exportFiles } from "../../../reports/export.js";
import { renderJunit } from "../../../reports/junit.js";
import { renderMarkdown } from "../../../reports/markdown.js";
import { NO_PAINT, printable, printableJson } from "../../../reports/printable.js";
import { renderStepSummary } from "../../../reports/step-summary.js";
import { renderSummary } from "../../../reports/summary.js";
import { renderTimeline } from "../../../reports/timeline.js";
import { takeCensus } from "../../census/census.js";
import { compareReleases } from "../../diff/compare.js";
import { loadRelease } from "../../diff/release.js";
import { assembleReport } from "../../report/assemble.js";
import { serveFixture } from "../../serve/serve.js";

function requirePrintable(...outputs: string[]): void {
  for (const output of outputs.map(printableJson)) {
    if (printable(output) !== output) throw new Error("A control character reached the output.");
  }
}

/** What `show`, `export`, `serve`, `census`, `replay`, `report` and `diff` do with a fixture. `original` is what it was made from. */
export async function useEveryWay(path: string, original: { path: string }): Promise<void> {
  const fixture = await readFixture(path);
  requirePrintable(renderTimeline(fixture, { all: true }));
  if (Object.keys(exportFiles(fixture)).some((name) => !/^(?:\w+\/)?[\w-]+\.\w+$/.test(name))) {
    throw new Error("An exported file has a name that is not plain.");
  }
  try {
    await (await serveFixture(fixture)).close();
  } catch (error) {
    if (!(error instanceof CompatError)) throw error;
  }

  // A census knows a fixture by its name.
  const named = `${path}.tar.gz`;
  copyFileSync(path, named);
  await takeCensus([named]).finally(() => rmSync(named));

  const { id: agent, version } = fixture.manifest.agent;
  const after = await loadRelease({ agent, version, files: [path] });
  if (after.unreadable[0]) throw new CompatError("check", after.unreadable[0].reason);
  const results = after.runs.flatMap((run) => run.results);
  const report = assembleReport({ results, notCovered: [], corpus: null, unreadable: [] });
  requirePrintable(renderSummary(report), renderMarkdown(report), renderStepSummary(report), renderJunit(report));
  const before = await loadRelease({ agent, version, files: [original.path] });
  const diff = compareReleases({ ...before, schemas: new Map() }, after);
  requirePrintable(renderDiffText(diff, NO_PAINT, WHOLE), renderDiffMarkdown(diff, WHOLE));
}
