import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { fixturePath } from "../../../recorders/fixture/corpus.js";
import { serveRegistry } from "../../../recorders/install/registry.testkit.js";
import { writeArchive } from "../../cli/cli.testkit.js";
import { nameRuns } from "../../live/plan.js";
import { noteUnavailable } from "../../releases/matrix/unavailable.js";
import { selectScenarios } from "../../scenario/select.js";
import { onRunner } from "./github.testkit.js";
import { plan, propose, record } from "./nightly.js";
import { alreadyRecorded, dueForCatalogue } from "./nightly-plan.js";

const [CODEX, CLAUDE] = ["@openai/codex", "@anthropic-ai/claude-code"];

const git = (cwd, line) =>
  execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.invalid", ...line.split(" ")], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });

function write(path, content = "") {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A plan reads only the names of fixtures, so these are empty. */
function pretendRecorded(corpus, version, { scenarios = ["survey"], skip = 0 } = {}) {
  for (const run of nameRuns({ agent: "codex", version }, selectScenarios(scenarios)).slice(skip)) {
    const terminal = { id: "tmux", version: "3.3a" };
    write(fixturePath(corpus, { ...run, agent: { id: "codex", version }, platform: "linux-x64", terminal }));
  }
}

/** A runner, a registry that has releases 1.0.0, 1.2.0 and 1.10.0 of both agents, and a repository to clone. */
async function nightly() {
  const [registry, runner] = [await serveRegistry({ packages: [CODEX, CLAUDE] }), await onRunner()];
  git(runner.folder, "init -q --bare -b main origin");
  let count = 0;
  function clone(branch) {
    const name = `clone-${count++}`;
    git(
      runner.folder,
      `clone -q --depth=1 ${branch ? `-b ${branch} ` : ""}${pathToFileURL(runner.folder)}/origin ${name}`,
    );
    return join(runner.folder, name);
  }
  function push(branch, change) {
    const checkout = clone(branch);
    change(checkout);
    for (const line of ["add -A", "commit -qm Edit", `push -q origin HEAD:${branch ?? "main"}`]) git(checkout, line);
  }
  push(undefined, (checkout) => {
    write(join(checkout, "docs/compatibility/README.md"));
    pretendRecorded(join(checkout, "fixtures"), "1.0.0");
  });
  async function planned(checkout = clone()) {
    const code = await plan(checkout);
    const { jobs, branch } = runner.outputs();
    const linux = JSON.parse(jobs).filter(({ platform }) => platform === "linux-x64");
    return { code, branch, releases: linux.map(({ agent, version }) => `${agent} ${version}`) };
  }
  async function shardsWith(...versions) {
    const shards = join(runner.folder, `shards-${count++}`);
    for (const version of versions) await writeArchive(join(shards, `linux-x64-${version}/fixtures`), version, "send");
    return shards;
  }
  return { ...runner, registry, clone, push, planned, shardsWith, origin: join(runner.folder, "origin") };
}

const exits = (codes = {}) => vi.fn(async (command) => ({ code: codes[command] ?? 0, stdout: "" }));

test("a release that failed is planned again, wherever `latest` is, and one agent's failure spares the other", async () => {
  const { registry, clone, planned, log } = await nightly();
  Object.assign(registry, { tags: { latest: "1.0.0" }, failing: [CLAUDE] });
  const checkout = clone();
  pretendRecorded(join(checkout, "fixtures"), "1.10.0", { skip: 1 });
  expect(await planned(checkout)).toEqual({ code: 3, branch: "", releases: ["codex 1.2.0", "codex 1.10.0"] });
  expect(log()).toMatch(/^::error::Cannot look up @anthropic-ai/);
});

test("a release with no binary is tried until five newer ones exist", async () => {
  const { registry, clone, planned } = await nightly();
  registry.unbuilt = ["1.1.0", "1.3.0", "1.4.0", "1.5.0"];
  const checkout = clone();
  for (const version of ["1.1.0", "1.2.0"])
    await noteUnavailable(join(checkout, "fixtures"), "codex", version, "linux-x64");
  expect((await planned(checkout)).releases[0]).toBe("codex 1.2.0");
});

test("a release is recorded in the corpus's terminal, into a folder of its own", async () => {
  const run = exits({ matrix: 1 });
  expect(await record("shards", { agent: "codex", version: "1.2.0", platform: "linux-x64" }, run)).toBe(1);
  expect(run.mock.calls[0].join(" ")).toContain("--terminal tmux --corpus shards/linux-x64-codex-1.2.0/fixtures");
});

test("a second night adds to the open pull request, and keeps what a maintainer pushed to it", async () => {
  const { clone, push, planned, shardsWith, github, origin } = await nightly();
  github.pulls.push({
    number: 9,
    state: "open",
    head: { ref: "new-releases/x", repo: { full_name: "stranger/tool" } },
  });
  expect(await propose(await shardsWith("1.2.0"), clone(), exits({ pin: 1 }))).toBe(0);
  const { number, head, body } = github.pulls[1];
  expect(body).toMatch(/^New recordings of codex 1.2.0.*pin" exited with 1/s);

  push(head.ref, (checkout) => pretendRecorded(join(checkout, "fixtures"), "1.2.0"));
  expect(await planned()).toMatchObject({ branch: head.ref, releases: ["codex 1.10.0", "claude 1.10.0"] });
  const checkout = clone(head.ref);
  push(head.ref, (theirs) => write(join(theirs, "versions.ts"), "pushed while the job runs"));
  await propose(await shardsWith("1.10.0"), checkout, exits());

  expect(git(origin, `log --format=%s ${head.ref}`)).toBe(
    "Record new releases\nEdit\nEdit\nRecord new releases\nEdit\n",
  );
  expect(github.pulls).toHaveLength(2);
  expect(github.comments).toEqual([{ number, body: expect.stringMatching(/^New recordings of codex 1.10.0\./) }]);
});

test("a damaged shard and a failed step lose no other recording", async () => {
  const { clone, shardsWith, github } = await nightly();
  const shards = await shardsWith("1.2.0", "1.10.0");
  write(join(shards, "linux-x64-1.10.0/fixtures/codex/1.10.0/app.schema.json.gz"), "two writers");
  expect(await propose(shards, clone(), exits({ pin: 3 }))).toBe(3);
  expect(github.pulls[0].body).toMatch(/^New recordings of codex 1.2.0\..*1.10.0 could not be merged/s);
});

test("a quiet night proposes nothing, and a deprecation is proposed by itself", async () => {
  const { registry, clone, github, origin } = await nightly();
  const run = exits();
  await propose("no-shards", clone(), run);
  expect([github.pulls, run.mock.calls]).toEqual([[], []]);
  registry.deprecated = { "1.0.0": "Loses data." };
  await propose("no-shards", clone(), run);
  expect(git(origin, `show ${github.pulls[0].head.ref}:fixtures/codex/1.0.0/deprecated.txt`)).toBe("Loses data.\n");
});

test("a release that is tried again adds only the runs that it lacked, whatever the runner's tmux", async () => {
  const { folder } = await onRunner();
  const [kept, again, ...others] = ["corpus 3.3a a", "shard 3.4 a", "shard 3.4 b", "shard 3.4 a.wide"].map((each) => {
    const [place, tmux, run] = each.split(" ");
    return join(folder, place, `codex/1.0.0/linux-x64/tmux-${tmux}/${run}.tar.gz`);
  });
  for (const file of [kept, again, ...others]) write(file);
  expect(alreadyRecorded(join(folder, "shard"), join(folder, "corpus"))).toEqual([again]);
});

test("the whole catalogue is due on the twentieth release after the last that has it", async () => {
  const { folder } = await onRunner();
  pretendRecorded(folder, "1.0.0", { scenarios: [] });
  for (let patch = 1; patch < 20; patch++) pretendRecorded(folder, `1.0.${patch}`);
  expect(dueForCatalogue("codex", folder)).toBeUndefined();
  pretendRecorded(folder, "1.0.20");
  expect(dueForCatalogue("codex", folder)).toBe("1.0.20");
});
