// Scans small sources against the published facts. The ranges are fixed, so a new release changes no test.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { loadReleases, within } from "./releases.js";
import { scanPaths } from "./scan.js";

export const TRUST = "Do you trust the contents of this directory";
export const READER = 'if row["type"] == "event_msg" and row["payload"]["type"] == "user_message":\n    pass\n';

export const releases = { ...(await loadReleases({ codex: "..0.177.3", claude: "..2.1.358" })), named: [] };
export const codexRange = (range) => ({ comparisons: [within(releases.comparisons[0], range)], named: ["codex"] });

export function project(files) {
  const root = mkdtempSync(join(tmpdir(), "scan-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const scan = (files, against = releases, options = {}) => scanPaths([project(files)], against, options);

export const brief = async (...args) =>
  (await scan(...args)).findings.map((each) => `${each.line} ${each.confidence} ${each.goneIn}`);
