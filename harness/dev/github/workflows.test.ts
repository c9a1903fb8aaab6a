import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratchFolder, shellScript } from "../../../recorders/terminals/private-terminal.testkit.js";

const GITHUB = join(import.meta.dirname, "../../../.github");
const ACTION = join(GITHUB, "actions/agent-compat");

/** Runs one step of the action as a runner would, with stand-ins for the programs that it calls. */
function runStep(name, programs) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "bin"));
  for (const [program, body] of Object.entries(programs)) shellScript(join(folder, "bin", program), body);
  const { run } = parse(readFileSync(join(ACTION, "action.yml"), "utf8")).runs.steps.find((step) => step.name === name);
  const env = { PATH: `${folder}/bin:/usr/bin:/bin` };
  return spawnSync("bash", ["-eo", "pipefail", "-c", run], { cwd: folder, env, encoding: "utf8" });
}

test.for([
  ["exit 0", 'echo "$@"', /^$/],
  ["exit 1", 'echo sudo "$@"', /^sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0\n$/],
  ["exit 1", "exit 1", /^::warning::User namespaces are denied/],
])("the action allows user namespaces only where they are denied, case %#", ([unshare, sudo, printed]) => {
  const stdout = expect.stringMatching(printed);
  expect(runStep("Allow user namespaces", { unshare, sudo })).toMatchObject({ status: 0, stdout });
});

test("no action is used in a version that runs on Node 20, which GitHub has retired", () => {
  const firstOnNode24 = { "actions/upload-artifact": 6, "actions/download-artifact": 7 };
  const files = readdirSync(GITHUB, { recursive: true }).filter((file) => file.endsWith(".yml"));
  const uses = files.flatMap((file) => [...readFileSync(join(GITHUB, file), "utf8").matchAll(/uses: (\S+)@v(\d+)/g)]);
  expect(uses.length).toBeGreaterThan(0);
  expect(uses.filter(([, name, major]) => major < (firstOnNode24[name] ?? 5)).map(([line]) => line)).toEqual([]);
});

test.each(["test", "scan"])("the manual shows the example workflow %s, which uses only the action's inputs", (name) => {
  const docs = join(GITHUB, "../docs");
  const workflow = readFileSync(join(docs, `examples/workflows/${name}.yml`), "utf8");
  expect(readFileSync(join(docs, "ci.md"), "utf8")).toContain(workflow);
  const { inputs } = parse(readFileSync(join(ACTION, "action.yml"), "utf8"));
  const steps = Object.values(parse(workflow).jobs).flatMap((job) => job.steps);
  const given = steps.flatMap((step) => (step.uses?.startsWith("OWNER/") ? Object.keys(step.with) : []));
  expect([given.length > 0, given.filter((input) => !(input in inputs))]).toEqual([true, []]);
});
