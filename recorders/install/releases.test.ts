import { beforeEach, expect, test } from "vitest";
import { makeTool, serveRegistry } from "./registry.testkit.js";
import { deprecatedReleases, listRange, resolveVersion } from "./releases.js";
import { isTag } from "./tag.js";

const tool = makeTool();
let registry: Awaited<ReturnType<typeof serveRegistry>>;
beforeEach(async () => {
  registry = await serveRegistry();
  registry.tags = { latest: "1.2.0", stable: "1.0.0", beta: "2.0.0-beta.1" };
});

test("a tag is a word that does not read as a version or range", () => {
  expect(["latest", "stable", "next-2", "very.new"].filter(isTag)).toHaveLength(4);
  expect(["1.2.3", "v1.2.3", "v1", "x", "*", "", "stable..latest", "a b", "--force"].filter(isTag)).toEqual([]);
});

test("any npm tag names a release, and an unknown one lists the others", async () => {
  expect(await resolveVersion(tool, "stable")).toBe("1.0.0");
  const hint = expect.stringContaining("stable (1.0.0)");
  await expect(resolveVersion(tool, "constructor")).rejects.toMatchObject({ kind: "usage", hint });
});

test.for([
  ["stable", "beta", ["1.0.0", "1.2.0", "1.10.0", "2.0.0-beta.1"], null],
  ["1.2.0", null, ["1.2.0", "1.10.0"], null],
  ["1.10.0", "latest", ["1.10.0"], /is now 1.10.0..1.2.0.* 1.10.0 alone/],
  ["latest", "stable", ["1.0.0", "1.2.0"], /taken as 1.0.0..1.2.0/],
])("%s..%s", async ([from, to, releases, warning]) => {
  const warnings = [];
  expect(await listRange(tool, { from, to }, (text) => warnings.push(text))).toEqual(releases);
  expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
});

test("deprecated releases come with the vendor's message, the latest one too", async () => {
  registry.deprecated = { "1.0.0": "Loses data.", "1.2.0": "Use 1.10.0." };
  expect(Object.fromEntries(await deprecatedReleases(tool))).toEqual(registry.deprecated);
});
