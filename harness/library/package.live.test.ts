import { afterAll, expect, test } from "vitest";
import { publishLocally, sh } from "./package.testkit.js";

const published = await publishLocally();
afterAll(published.remove);

async function resultsOf(project, command) {
  const { results } = JSON.parse(await sh(project, `npx --no agent-compat ${command} --json`));
  return results.filter((result) => result.evidence !== "synthetic");
}

test.each([
  ["npm pack", () => published.tarball, "--codex 0.159.2"],
  ["a git URL", () => `git+file://${published.repository}`, "--claude 2.1.285"],
])("installed from %s, it records and replays", async (name, source, target) => {
  const project = published.folder(name);
  await sh(project, `npm init -y && npm install '${source()}'`);
  const [live] = await resultsOf(project, `record ${target} --scenario send --terminal pty`);
  expect(live).toMatchObject({ scenario: "send", verdict: "pass", evidence: "live" });
  expect(await resultsOf(project, "replay")).toMatchObject([
    { verdict: "pass", evidence: "replayed", behaviourHash: live.behaviourHash },
  ]);
});
