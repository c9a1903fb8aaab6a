// The three jobs of .github/workflows/nightly.yml: plan, record one release, and propose what was recorded.
// While its pull request is open, each night adds a commit to it, so that a maintainer's own commits there are kept.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { describePath } from "../../../recorders/fixture/corpus.js";
import { blocks, bullets, text } from "../../../reports/markdown-syntax.js";
import { noteDeprecations } from "../../releases/matrix/deprecated.js";
import { mergeShards } from "../../releases/matrix/merge.js";
import { versionsIn } from "../../releases/matrix/release-folders.js";
import { PAGES_FOLDER } from "../../releases/report/pages.js";
import { gitHubWith } from "./api.js";
import { alreadyRecorded, dueForCatalogue, type Job, jobsFor, RUNNERS } from "./nightly-plan.js";
import { annotate, annotateFailure, type Cli, cli, runUrl, setOutput, summarise, variable } from "./runner.js";

const BRANCH_PREFIX = "new-releases/";
/** Recordings are compared only within one terminal, and the corpus is in tmux. */
const TERMINAL = ["--terminal", "tmux"];
const BOT = ["user.name=github-actions[bot]", "user.email=41898282+github-actions[bot]@users.noreply.github.com"];

interface PullRequest {
  number: number;
  head: { ref: string; repo: { full_name: string } | null };
}

const github = () => gitHubWith(variable("GH_TOKEN"));

function git(checkout: string, ...args: string[]): string {
  const settings = BOT.flatMap((setting) => ["-c", setting]);
  try {
    return execFileSync("git", [...settings, ...args], { cwd: checkout, encoding: "utf8", stdio: "pipe" }).trim();
  } catch (cause) {
    throw new CompatError("environment", `git ${args[0]} failed.`, { cause });
  }
}

/** Anyone can open a pull request from a fork with a branch of that name, and its code must not run here. */
async function openProposal(): Promise<PullRequest | undefined> {
  return (await github().list<PullRequest>("pulls?state=open")).find(
    ({ head }) => head.ref.startsWith(BRANCH_PREFIX) && head.repo?.full_name === variable("GITHUB_REPOSITORY"),
  );
}

/** Sets the outputs `jobs` and `branch`. If the registry fails for one agent, the other is planned all the same. */
export async function plan(checkout = "."): Promise<number> {
  const branch = (await openProposal())?.head.ref;
  if (branch) {
    git(checkout, "fetch", "--depth=1", "origin", branch);
    git(checkout, "checkout", "FETCH_HEAD", "--", "fixtures");
  }
  const jobs: Job[] = [];
  let code = 0;
  for (const agent of AGENTS) {
    try {
      jobs.push(...(await jobsFor(agent, join(checkout, "fixtures"))));
    } catch (error) {
      annotateFailure(error);
      code = EXIT_CODES.environment;
    }
  }
  setOutput("branch", branch ?? "");
  setOutput("jobs", JSON.stringify(jobs));
  return code;
}

/** Each job has a folder of its own under `shards`, so that no two write one file when the artifacts are unpacked. */
export async function record(shards: string, { agent, version, platform }: Job, run: Cli = cli): Promise<number> {
  const shard = join(shards, `${platform}-${agent}-${version}`);
  const places = ["--corpus", join(shard, "fixtures"), "--out", join(shard, "report")];
  const { code } = await run("matrix", `--${agent}`, version, "--scenario", "survey", ...TERMINAL, ...places);
  const report = join(shard, "report/matrix.md");
  if (existsSync(report)) summarise({ "matrix.md": readFileSync(report, "utf8") });
  return code;
}

/** Gives a sentence for each shard that was left out. The first platform's schemas are the ones that are kept. */
async function mergeEach(shards: string, corpus: string): Promise<string[]> {
  const names = existsSync(shards) ? readdirSync(shards).sort() : [];
  const problems: string[] = [];
  for (const name of Object.keys(RUNNERS).flatMap((platform) => names.filter((each) => each.startsWith(platform)))) {
    const shard = join(shards, name, "fixtures");
    if (!existsSync(shard)) continue;
    for (const file of alreadyRecorded(shard, corpus)) rmSync(file);
    await mergeShards([shard], corpus, (warning) => annotate("warning", warning)).catch((error) => {
      annotateFailure(error);
      problems.push(`The recordings of ${name} could not be merged. They will be made again.`);
    });
  }
  return problems;
}

/** Whatever fails on the way, what was recorded is proposed: a release that breaks us is the one most worth keeping. */
export async function propose(shards: string, checkout = ".", run: Cli = cli): Promise<number> {
  const corpus = join(checkout, "fixtures");
  const problems = await mergeEach(shards, corpus);
  let worst = problems.length > 0 ? EXIT_CODES.check : 0;
  const releases = AGENTS.flatMap(({ id }) => versionsIn(corpus, id).map((version) => ({ agent: id, version })));
  await noteDeprecations(corpus, releases);
  if (git(checkout, "status", "--porcelain", "fixtures") === "") return worst;

  const catalogues = AGENTS.flatMap(({ id }) => {
    const version = dueForCatalogue(id, corpus);
    return version ? [["matrix", `--${id}`, version, ...TERMINAL]] : [];
  });
  for (const command of [...catalogues, ["pin"], ["report"]]) {
    const { code } = await run(...command);
    if (code !== 0) problems.push(`"agent-compat ${command.join(" ")}" exited with ${code}.`);
    // 1 says that a check failed or that a change has no exact release, which the pages are there to tell.
    if (code !== EXIT_CODES.check) worst = Math.max(worst, code);
  }
  await publish(checkout, problems);
  return worst;
}

async function publish(checkout: string, problems: string[]): Promise<void> {
  git(checkout, "add", "fixtures", PAGES_FOLDER);
  const added = git(checkout, "diff", "--cached", "--name-only", "--diff-filter=A").split("\n");
  const places = added.flatMap((file) => describePath(file) ?? []);
  const recorded = [...new Set(places.map(({ agent, version }) => `${agent} ${version}`))].join(", ");
  const news = recorded ? `New recordings of ${recorded}.` : "Notes on releases that are deprecated or have no binary.";
  git(checkout, "commit", "--quiet", "-m", "Record new releases", "-m", news);

  const open = await openProposal();
  const isOnIt = open?.head.ref === git(checkout, "branch", "--show-current");
  const run = `${variable("GITHUB_RUN_ID")}-${variable("GITHUB_RUN_ATTEMPT")}`;
  const branch = open && isOnIt ? open.head.ref : BRANCH_PREFIX + run;
  // A maintainer may have pushed while this job ran.
  if (isOnIt) git(checkout, "pull", "--rebase", "origin", branch);
  git(checkout, "push", "origin", `HEAD:refs/heads/${branch}`);

  const body = blocks(`${text(news)} See [the run](${runUrl()}).`, bullets(problems.map(text)));
  if (open && isOnIt) return github().call("POST", `issues/${open.number}/comments`, { body });
  const advice = `Start at \`${PAGES_FOLDER}/README.md\`. If a release has the whole catalogue, add it to its version table, as \`docs/extending.md\` says. You can push to this branch: later nights add their commits after yours.`;
  const base = variable("GITHUB_REF_NAME");
  await github().call("POST", "pulls", {
    title: "Record new releases",
    head: branch,
    base,
    body: blocks(body, advice),
  });
}
