import { expect, test } from "vitest";
import { recordedVersions } from "../../profiles/agents.js";
import { subjectFor } from "../controller/driver.js";
import { recorded } from "../judge/replay/corpus.testkit.js";
import { replayFixture } from "../judge/replay/replay.js";
import { selectScenarios } from "../scenario/select.js";
import { nameOf, nameRuns, releaseWarning } from "./plan.js";

test("a run with no step for the release is left out", () => {
  const scenario = { id: "own", about: "Mine.", steps: [{ only: "claude", checkpoint: { id: "a" } }] };
  expect(nameRuns({ agent: "codex", version: "0.159.2" }, [scenario])).toEqual([]);
  expect(nameRuns({ agent: "claude", version: "2.1.285" }, [scenario])).toHaveLength(1);
});

test.each([
  ["codex", "0.130.0", `Codex CLI 0.130.0 is older than ${recordedVersions("codex")[0]}, the oldest supported`],
  ["claude", "2.1.150", `Claude Code 2.1.150 is older than ${recordedVersions("claude")[0]}, the oldest supported`],
  ["claude", "9.0.0", "the newest release on which every scenario was recorded"],
])("%s %s gets a warning", (agent, version, warning) => {
  expect(releaseWarning({ agent, version })).toContain(warning);
});

test("a release within the recorded range gets none", () => {
  expect(releaseWarning({ agent: "claude", version: "2.1.248" })).toBeNull();
});

test("a failure is put down to the release's age only if it is older than the oldest supported", async () => {
  const { fixture } = await recorded("claude", "send");
  const timeline = fixture.timeline.map((event) => (event.type === "transcript" ? { ...event, record: {} } : event));
  const judgedAs = (version) => {
    const manifest = { ...fixture.manifest, agent: { ...fixture.manifest.agent, version } };
    const [{ verdict, cause }] = replayFixture({ manifest, timeline }, "", subjectFor("claude", version));
    return [verdict, cause];
  };
  expect(judgedAs("2.1.150")).toEqual(["fail", "old-release"]);
  expect(judgedAs("9.0.0")).toEqual(["fail", undefined]);
});

test("the survey is in the default look, and shares with the catalogue the runs that are so already", () => {
  const release = { agent: "claude", version: "2.1.285" };
  const runs = nameRuns(release, selectScenarios(["survey"]));
  const others = runs.filter(({ look }) => look !== "default").map(nameOf);
  expect(others.sort()).toEqual([
    "cli-surface",
    "files-and-processes",
    "headless-turn",
    "hook-effects.headless",
    "hook-effects.terminal",
    "launch-screens.inline",
    "launch-screens.motion",
    "mcp-session",
    "model-requests.shape",
    "screen-tour.default-91x29",
    "settings.keys",
    "two-at-once.session",
    "usage-and-cost.counts",
  ]);
  expect(runs.map(nameOf)).toEqual(expect.arrayContaining(["send.default-look", "hook-payloads.default-look"]));
  const both = nameRuns(release, selectScenarios(["survey", "send", "cli-surface"])).map(nameOf);
  expect(both.sort()).toEqual([...runs.map(nameOf), "send"].sort());
});
