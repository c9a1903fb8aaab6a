import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../fixture/fixture.testkit.js";
import { installDirectory } from "./cache.js";
import { readNotes, writeNotes } from "./notes.js";
import { packagePlatform } from "./platform.js";

afterEach(() => vi.unstubAllEnvs());

function cached() {
  vi.stubEnv("AGENT_COMPAT_CACHE", scratchFolder());
  const directory = installDirectory("a", "1.0.0", packagePlatform());
  mkdirSync(directory, { recursive: true });
  return { directory, installed: { agent: "a", version: "1.0.0", binary: join(directory, "binary") } };
}

test("an install keeps its notes by name, and a build of the user's own neither has nor changes them", async () => {
  const { installed } = cached();
  const own = { ...installed, binary: join(scratchFolder(), "binary") };
  await writeNotes(installed, "facts", { model: "one" });
  await writeNotes(own, "facts", { model: "two" });
  expect(readNotes(installed, "facts")).toEqual({ model: "one" });
  expect([readNotes(installed, "other"), readNotes(own, "facts")]).toEqual([null, null]);
});

test.each(["", '{"model":"on', "null", '"one"', '["one"]', '{"model":1}', '{"model":""}'])(
  "notes that read %j count as none",
  async (text) => {
    const { directory, installed } = cached();
    await writeNotes(installed, "facts", { model: "one" });
    writeFileSync(join(directory, readdirSync(directory)[0]), text);
    expect(readNotes(installed, "facts")).toBeNull();
  },
);
