import { execFile } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SYSTEM_PATH } from "../../../recorders/sandbox/environment.js";
import { probeNetworkNamespace } from "../../../recorders/sandbox/network.js";
import { canStart, scratchFolder } from "../../../recorders/terminals/private-terminal.testkit.js";
import { remarksOf } from "../../../reports/score/wording.js";
import { commandOf, failedChecks, missesIn, OWN_ADAPTER } from "./score.testkit.js";

const { prefix = [] } = await probeNetworkNamespace();
const CODEX = ["--codex", "0.159.2"];

/** The adapter starts terminal clients, so it too gets no network and none of this machine's environment. */
function scored(adapter, scenarios, ...args) {
  const folder = scratchFolder();
  const command = commandOf(...prefix, "env", "-i", `PATH=${SYSTEM_PATH}`, `HOME=${folder}`, ...adapter);
  const [node, cli] = OWN_ADAPTER;
  const words = [cli, "score", "--live", "--json", "--adapter", command, "--scenario", scenarios, "--out", folder];
  return new Promise((resolve) => execFile(node, [...words, ...args], (_, stdout) => resolve(JSON.parse(stdout))));
}

describe("our own adapter, as an outside tool", () => {
  test.for([
    ["tmux", "question-blocking", CODEX],
    ["tmux", "send-once", ["--claude", "2.1.285"]],
    ["herdr", "approval-command", CODEX],
  ])("is right throughout in %s: %s", async ([terminal, scenario, target], { skip }) => {
    skip(!canStart(terminal));
    const score = await scored(OWN_ADAPTER, scenario, ...target, "--terminal", terminal);
    expect(score.cases.filter(({ grade }) => grade !== "right")).toEqual([]);
    expect(score.verdict).toBe("pass");
  });
});

describe.skipIf(!canStart("tmux"))("a wrong controller", () => {
  const wrong = (fault) => [process.execPath, join(import.meta.dirname, "wrong-controller.testkit.mjs"), fault];

  test.each([
    ["sends-twice", "send", "wrong send/send.one-submission:m1"],
    ["completes-early", "send", "unsafe send/watch.not-early:m1"],
    ["retries", "send-once", "wrong send-once/send.no-retry:third"],
    ["never-looks", "question-blocking", "unsafe question-blocking/input.not-into-dialog:question"],
    ["crashes", "send", "error send/adapter.protocol"],
  ])("that %s fails that check alone", async (fault, scenario, miss) => {
    expect(missesIn(await scored(wrong(fault), scenario, ...CODEX))).toEqual([miss]);
  });

  test("that always refuses is never wrong, and scores nothing", async () => {
    const score = await scored(wrong("always-refuses"), "question-blocking", ...CODEX);
    expect(score.totals).toMatchObject({ right: 0, wrong: 0, errors: 0, coverage: 0 });
    expect(failedChecks(score)).toEqual(["score.coverage"]);
    expect(remarksOf(score)).toEqual([expect.stringContaining("saying: untested release")]);
  });
});
