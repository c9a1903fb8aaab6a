import { startAgent } from "agent-compat";
import { expect, onTestFinished, test } from "vitest";

// The first run downloads the release.
test("Codex works until the model answers", { timeout: 300_000 }, async () => {
  const codex = await startAgent({
    agent: "codex",
    version: "0.159.2",
    model: [{ hold: "thinking" }, { say: "All done" }],
  });
  onTestFinished(() => codex.close());

  await codex.send("Tidy the README");
  const working = await codex.waitFor({ held: "thinking", running: true });
  // Give working.ansi to your own parser here. `reading` is what ours makes of it.
  expect(working.reading.activity).toBe("working");

  await codex.release("thinking");
  const done = await codex.waitFor({ shows: "All done", running: false });
  expect(done.reading).toMatchObject({ surface: "composer", activity: "idle" });
});
