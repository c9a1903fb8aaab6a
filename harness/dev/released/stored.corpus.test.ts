// However the corpus has grown, a tool that has not changed passes with the baseline that it had.
import gt from "semver/functions/gt.js";
import { expect, test } from "vitest";
import { fails } from "../../../reports/score/wording.js";
import { cliAmongStoredFiles, python, scoreBundled, WHOLE_BASELINES } from "./stored.testkit.js";

/** The newest of both released corpora. On a later release a stored adapter may really break, and should then fail. */
const NEWEST = { codex: "0.177.3", claude: "2.1.358" };
const isNewer = ({ release }) => {
  const [agent, version] = release.split(" ");
  return gt(version, NEWEST[agent]);
};

test.each(WHOLE_BASELINES)("%s still holds on the whole corpus", async (baseline, adapter) => {
  const { cases, stale } = await scoreBundled(cliAmongStoredFiles(), baseline, adapter);
  expect(cases.filter((each) => fails(each) && !isNewer(each)).map(({ id }) => id)).toEqual([]);
  expect(stale).toEqual([]);
});

test("a baseline of the user's own recordings holds, now that the bundled ones are scored with them", async () => {
  const score = ["score", "--adapter", python("adapter.py"), "--baseline", "baseline.json"];
  expect(await cliAmongStoredFiles().start(score).ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Not counted"),
  });
});
