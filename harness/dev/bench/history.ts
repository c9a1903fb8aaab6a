// Whole processes, each with an empty cache: `diff` from the published history, and the first questions after a recording.
import { cpSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordedVersions } from "../../../profiles/agents.js";
import { fixturePath } from "../../../recorders/fixture/corpus.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { mapStrings } from "../../../recorders/fixture/strings.js";
import { sealFixture, writeFixture } from "../../../recorders/fixture/write.js";
import { selectFixtures } from "../../corpus/select.js";
import { agents } from "../../releases/history/data.js";
import { CLI, CORPUS, interleaved, medianCost, runNode } from "./measure.js";
import type { Row } from "./row.js";

const ROUNDS = 5;
const NEXT = "99.0.0";

/** Stands in for `record --scenario core` on a new release: a recent release's own runs, under another number. */
async function recordNext(agent: string, corpus: string): Promise<void> {
  const { files, version = "" } = await selectFixtures({
    corpus: CORPUS,
    // The very newest may have only the survey.
    target: { agent, version: recordedVersions(agent).at(-1) ?? "latest" },
    scenarios: ["core"],
  });
  for (const file of files.filter((each) => !each.includes("default-look"))) {
    const fixture = await readFixture(file);
    const { manifest, timeline } = mapStrings(fixture, (text) => text.replaceAll(version, NEXT)) as typeof fixture;
    await writeFixture(fixturePath(corpus, manifest), sealFixture(manifest, timeline));
  }
  const schemas = readdirSync(join(CORPUS, agent, version)).filter((name) => name.endsWith(".json.gz"));
  for (const name of schemas) cpSync(join(CORPUS, agent, version, name), join(corpus, agent, NEXT, name));
}

export async function measure(scratch: string): Promise<Row[]> {
  async function row(work: string, args: string[], cwd: string, most: number): Promise<Row> {
    const place = () => ({ cwd, env: { AGENT_COMPAT_CACHE: mkdtempSync(join(scratch, "cache-")) } });
    const { ours } = await interleaved(ROUNDS, { ours: () => runNode([CLI, ...args], 0, place()) });
    const value = medianCost(ours).ms / 1000;
    return { work, figure: { value, unit: "s" }, target: `within ${most} s`, met: value <= most };
  }
  const rows = [];
  for (const { agent, title } of Object.values(agents)) {
    const own = mkdtempSync(join(scratch, `${agent}-`));
    await recordNext(agent, join(own, "fixtures"));
    writeFileSync(
      join(own, "tool.js"),
      `export const isBusy = (screen) => screen.includes("esc to interrupt"); // ${agent}\n`,
    );
    rows.push(
      await row(`\`diff\` of ${title}'s newest release`, ["diff", `--${agent}`, "latest"], scratch, 1),
      await row(`\`diff\` of all ${title} releases`, ["diff", `--${agent}`, ".."], scratch, 1),
      await row(`First \`when\` after recording \`core\` on ${title}`, ["when", "esc to interrupt"], own, 2),
      await row(
        `First \`scan\` after recording \`core\` on ${title}`,
        ["scan", "tool.js", `--${agent}`, "latest"],
        own,
        2,
      ),
    );
  }
  return rows;
}
