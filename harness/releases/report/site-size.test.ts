import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { change, phrase } from "../../../reports/diff/change.js";
import { indexFiles, releaseFiles } from "../../../reports/site/files.js";
import { writeRun } from "../diff/corpus.testkit.js";
import { releaseNotes } from "./notes.js";
import { writeSite } from "./site.js";
import { browsing, CHROMIUM } from "./site.testkit.js";
import { writeNewFiles } from "./write.js";

const hashOf = (text) => createHash("sha256").update(text).digest("hex");

/** As many releases, runs and breaking changes as the corpus has, and rather more. No run has its data. */
function multiplied(note) {
  return Array.from({ length: 168 }, (_, at) => {
    const [agent, version] = [at < 112 ? "one" : "other", `1.0.${at}`];
    const results = Array.from({ length: at % 5 === 0 ? 100 : 14 }, (_, run) => {
      const scenario = `scenario-${hashOf(`${run}`).slice(0, 10)}`;
      const fixture = `${agent}/${version}/linux-x64/tmux-3.3a/${scenario}.tar.gz`;
      return { ...note.results[0], agent, version, scenario, fixture, contentHash: hashOf(fixture) };
    });
    const changes = [change("kind-gone", "transcript", phrase`${hashOf(version)} is gone.`)];
    const diff = { agent, from: `1.0.${at - 1}`, to: version, compared: [], notCompared: [], changes, possible: [] };
    return { ...note, agent, title: agent, version, results, diff };
  });
}

describe.skipIf(!CHROMIUM)("168 releases in Chromium", () => {
  const open = browsing(async (folder) => {
    const files = [await writeRun(join(folder, "corpus"), { version: "1.0.0" })];
    await writeSite(files, join(folder, "site"));
    const { notes } = await releaseNotes(files);
    const many = multiplied(notes[0]);
    const histories = ["one", "other"].map((agent) => ({
      agent,
      title: agent,
      releases: many
        .filter((note) => note.agent === agent)
        .map(({ version, results }) => ({
          version,
          runs: Object.fromEntries(results.map((run) => [run.scenario, run])),
        })),
    }));
    await writeNewFiles(
      join(folder, "site"),
      { ...indexFiles(histories, many, [], []), ...releaseFiles(many[40]) },
      true,
    );
  });

  test("the first view is under 500 kB, the headings stay in view, and Back returns to the same place", async () => {
    const { page, requests, texts } = await open();
    const sizes = requests.filter((url) => url.startsWith("file:")).map((url) => statSync(fileURLToPath(url)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(500_000);

    const box = page.locator(".scroll").first();
    await box.evaluate((element) => {
      element.scrollIntoView();
      element.scrollTo(1500, 900);
    });
    const [frame, heading, name] = [
      await box.boundingBox(),
      await box.locator("th[scope=col]", { hasText: /^1.0.40$/ }).boundingBox(),
      await box.locator("tbody th").nth(50).boundingBox(),
    ];
    expect([heading.y - frame.y, name.x - frame.x].map(Math.round)).toEqual([1, 1]);
    const corner = ({ x, y }) => document.elementFromPoint(x + 100, y + 30).textContent;
    expect(await page.evaluate(corner, frame)).toBe("Scenario");

    const place = () => box.evaluate((element) => [scrollY, element.scrollLeft, element.scrollTop]);
    const before = await place();
    expect(Math.min(...before)).toBeGreaterThan(300);
    await page.mouse.click(heading.x + heading.width / 2, heading.y + heading.height / 2);
    await page.locator(".release").waitFor();
    await page.goBack();
    expect([await texts(".matrix :focus"), await place()]).toEqual([["1.0.40"], before]);
    await page.reload();
    expect(await place()).toEqual(before);
  });
});
