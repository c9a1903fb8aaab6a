// What `capture`, `exec --record` and `test` keep: archives with no checkpoints, outside any corpus.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sampleFixture } from "../../../recorders/fixture/fixture.testkit.js";
import { writeFixture } from "../../../recorders/fixture/write.js";
import { checkpoint } from "../diff/corpus.testkit.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM } from "./site.testkit.js";

const frame = (text, instance) => ({ ...checkpoint([text])[0], instance });

async function writeRecording(path, version, ending) {
  const events = [
    frame("first agent"),
    { type: "child.start", child: "2", args: ["-p", "Hello"], protocol: "text" },
    frame("second agent", "1.2"),
    { type: "child.line", child: "2", pipe: "stderr", record: "a warning" },
    frame(ending),
    frame(""),
  ];
  const agent = { id: "claude", version, integrity: null, sha256: "a".repeat(64) };
  const fixture = sampleFixture(
    { agent, scenario: { id: "command" } },
    events.map((event, t) => ({ t, ...event })),
  );
  await writeFixture(path, fixture);
  return path;
}

describe.skipIf(!CHROMIUM)("a user's recordings in Chromium", () => {
  const open = browsing(async (folder) => {
    const files = [
      await writeRecording(join(folder, "bad/run.tar.gz"), "2.1.248", "stuck"),
      await writeRecording(join(folder, "good/run.tar.gz"), "2.1.247", "done"),
    ];
    expect((await writeSite(files, join(folder, "site"))).unreadable).toEqual([]);
  });

  test("a recording opens at its last frame with anything on it, and has each agent's screen and pipes", async () => {
    const { page, texts } = await open();
    expect(await texts(".recordings a")).toEqual(["Claude Code 2.1.247", "Claude Code 2.1.248"]);
    await page.getByRole("link", { name: "Claude Code 2.1.248" }).click();
    expect(await texts(".screen > div")).toEqual(["stuck"]);
    await page.getByRole("button", { name: "1.2", exact: true }).click();
    expect(await texts(".screen > div")).toEqual(["second agent"]);
    await page.getByRole("button", { name: "main (pipes)" }).click();
    expect([await texts(".command"), await texts(".pipes summary")]).toEqual([["-p Hello"], ["! a warning"]]);
  });

  test("two recordings stand side by side, and the published history says what changed between them", async () => {
    const { page, texts } = await open();
    await page.getByRole("link", { name: "Claude Code 2.1.248" }).click();
    await page.getByRole("button", { name: "Compare" }).click();
    expect([await texts(".side-a .differs"), await texts(".side-b .differs")]).toEqual([["done"], ["stuck"]]);
    await page.getByRole("link", { name: "All changes from 2.1.247 to 2.1.248" }).click();
    expect((await texts(".change .summary"))[0]).toContain("No, exit");
  });
});
