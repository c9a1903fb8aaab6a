import { rmdirSync, statfsSync } from "node:fs";
import satisfies from "semver/functions/satisfies.js";
import { AGENTS } from "../../recorders/agents.js";
import { CompatError, messageOf } from "../../recorders/error.js";
import { cacheDirectory, inWorkFolder, listInstalls } from "../../recorders/install/cache.js";
import { packagePlatform, requireUnix } from "../../recorders/install/platform.js";
import { resolveVersion } from "../../recorders/install/releases.js";
import { managedSettingsOf } from "../../recorders/preflight/managed-settings.js";
import { testTerminal } from "../../recorders/preflight/terminal.js";
import { createRunRoot } from "../../recorders/sandbox/folders.js";
import { probeNetworkNamespace, remedyFor, userNamespaceFailure } from "../../recorders/sandbox/network.js";
import { locateTerminal, TERMINAL_IDS } from "../../recorders/terminals/drivers.js";
import type { Finding } from "../../reports/command-output.schema.js";
import { counted, megabytes } from "../../reports/wording.js";
import { pathFromHere } from "../corpus/paths.js";
import { selectFixtures } from "../corpus/select.js";
import { NODE_RANGE } from "../corpus/tool.js";

/** Returns what it found, or throws an error with a hint. */
type Probe = () => string | Promise<string>;

/** A download and its unpacked binary, side by side. */
const BYTES_TO_INSTALL = 2 ** 30;

/** Checks what recording needs on this machine, with a remedy for each thing that is missing. It starts no agent. */
export async function examine(options: {
  corpus?: string;
  offline?: boolean;
}): Promise<{ canRecord: boolean; findings: Finding[] }> {
  const basics = [await attempt("node", "blocked", node), await attempt("platform", "blocked", platform)];
  const corpusFinding = attempt("corpus", "limited", () => corpus(options.corpus));
  // The other probes need a shell and Unix sockets, and their remedies would mislead.
  if (process.platform === "win32") return { canRecord: false, findings: [...basics, await corpusFinding] };

  // A broken terminal blocks only if `record` would choose it. Choosing fails only for want of a working tmux.
  const chosen = await locateTerminal(undefined).then(
    ({ id }) => id,
    () => "tmux",
  );
  const terminals = TERMINAL_IDS.map((id) => attempt(id, id === chosen ? "blocked" : "limited", () => terminal(id)));
  const findings = await Promise.all([
    ...basics,
    attempt("run folder", "blocked", runFolder),
    attempt("isolation", "limited", isolation),
    ...(process.platform === "linux" ? [attempt("user namespaces", "limited", userNamespaces)] : []),
    attempt("managed settings", "limited", managedSettings),
    ...terminals,
    attempt("cache", "limited", cache),
    ...(options.offline ? [] : AGENTS).map((agent) =>
      attempt(
        agent.id,
        "limited",
        async () => `npm's latest ${agent.title} is ${await resolveVersion(agent, "latest")}`,
      ),
    ),
    corpusFinding,
  ]);
  return { canRecord: findings.every(({ status }) => status !== "blocked"), findings };
}

async function attempt(name: string, otherwise: Finding["status"], probe: Probe): Promise<Finding> {
  try {
    return { name, status: "ok", detail: await probe(), remedy: null };
  } catch (error) {
    const { cause, hint } = error instanceof CompatError ? error : { cause: undefined, hint: undefined };
    const detail = cause ? `${messageOf(error).replace(/\.$/, "")}: ${messageOf(cause)}` : messageOf(error);
    return { name, status: otherwise, detail, remedy: hint ?? null };
  }
}

function lacking(message: string, hint: string, cause?: unknown): never {
  throw new CompatError("environment", message, { hint, cause });
}

function node(): string {
  const version = process.versions.node;
  return satisfies(version, NODE_RANGE, { includePrerelease: true })
    ? version
    : lacking(`${version} is too old.`, `Install Node ${NODE_RANGE}.`);
}

function platform(): string {
  requireUnix("Running an agent");
  return ["linux", "darwin"].includes(process.platform)
    ? packagePlatform()
    : lacking(`Recording does not work on ${process.platform}.`, "Record on Linux or macOS, or under WSL.");
}

function runFolder(): string {
  rmdirSync(createRunRoot());
  return "/tmp is writable";
}

async function isolation(): Promise<string> {
  const probe = await probeNetworkNamespace();
  return probe.available
    ? "agents run in a loopback-only network namespace"
    : lacking("Only the refusing proxy keeps agents off the network.", probe.remedy, probe.reason);
}

async function userNamespaces(): Promise<string> {
  const failure = await userNamespaceFailure();
  if (failure?.includes("ENOENT")) lacking("They cannot be tried without unshare.", remedyFor(failure));
  const titles = AGENTS.flatMap((agent) => (agent.needsUserNamespaces ? agent.title : [])).join(" and ");
  return failure === null
    ? `${titles} can sandbox its commands`
    : lacking(`A scenario in which ${titles} runs a command cannot be recorded.`, remedyFor(failure), failure);
}

function managedSettings(): string {
  const found = AGENTS.flatMap((agent) => managedSettingsOf(agent));
  const hint = "They can change what is recorded. Record in a container or on a machine that has none.";
  return found.length === 0
    ? "none on this machine"
    : lacking("An agent reads these despite its fresh home.", hint, found.join(", "));
}

async function terminal(id: string): Promise<string> {
  const build = await locateTerminal(id);
  await testTerminal(build);
  const passed = `${build.version} ${build.binary ? `at ${build.binary}` : "(built in)"} passed the self-test`;
  return build.warning ? `${passed}. ${build.warning}` : passed;
}

async function cache(): Promise<string> {
  const { bavail, bsize } = await inWorkFolder(async (folder) => statfsSync(folder));
  const state = `${cacheDirectory()} holds ${counted(listInstalls().length, "install")}, with ${megabytes(bavail * bsize)} free`;
  return bavail * bsize >= BYTES_TO_INSTALL
    ? state
    : lacking(state, 'An install needs about 1 GB. Run "agent-compat cache prune", or set AGENT_COMPAT_CACHE.');
}

async function corpus(given: string | undefined): Promise<string> {
  const { files, corpus } = await selectFixtures({ corpus: given });
  const place = !corpus || corpus.bundled ? "the bundled corpus" : pathFromHere(corpus.directory);
  return `${counted(files.length, "fixture")} in ${place}`;
}
