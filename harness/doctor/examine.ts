import { rmdirSync, statfsSync } from "node:fs";
import satisfies from "semver/functions/satisfies.js";
import { AGENTS } from "../../recorders/agents.js";
import { CompatError, messageOf } from "../../recorders/error.js";
import { cacheDirectory, inWorkFolder, listInstalls } from "../../recorders/install/cache.js";
import { packagePlatform } from "../../recorders/install/platform.js";
import { resolveVersion } from "../../recorders/install/releases.js";
import { createRunRoot } from "../../recorders/sandbox/folders.js";
import { probeNetworkNamespace } from "../../recorders/sandbox/network.js";
import { locateTerminal, TERMINAL_IDS } from "../../recorders/terminals/drivers.js";
import { counted, megabytes } from "../../reports/wording.js";
import { pathFromHere } from "../corpus/paths.js";
import { selectFixtures } from "../corpus/select.js";
import { NODE_RANGE } from "../report/tool.js";

export interface Finding {
  name: string;
  /** `limited`: something is lost, but recording works. `blocked`: it does not. */
  status: "ok" | "limited" | "blocked";
  detail: string;
  remedy: string | null;
}

/** Tries something for real, and says what it found or throws an error with a hint. */
type Probe = () => string | Promise<string>;

/** A download and its unpacked binary, side by side. */
const BYTES_TO_INSTALL = 2 ** 30;

/** What this machine can do, and how to mend the rest. It starts no agent and no terminal server. */
export async function examine(options: {
  corpus?: string;
  offline?: boolean;
}): Promise<{ canRecord: boolean; findings: Finding[] }> {
  const terminals = await Promise.all(TERMINAL_IDS.map((id) => attempt(id, "limited", () => terminal(id))));
  if (!terminals.some(({ status }) => status === "ok")) for (const each of terminals) each.status = "blocked";
  const findings = await Promise.all([
    attempt("node", "blocked", node),
    attempt("platform", "blocked", platform),
    attempt("run folder", "blocked", runFolder),
    attempt("isolation", "limited", isolation),
    ...terminals,
    attempt("cache", "limited", cache),
    ...(options.offline ? [] : AGENTS).map((agent) =>
      attempt(
        agent.id,
        "limited",
        async () => `npm's latest ${agent.title} is ${await resolveVersion(agent, "latest")}`,
      ),
    ),
    attempt("corpus", "limited", () => corpus(options.corpus)),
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

async function terminal(id: string): Promise<string> {
  const { version, binary } = await locateTerminal(id);
  if (binary) return `${version} at ${binary}`;
  await import("node-pty").catch((cause: unknown) =>
    lacking("Could not load node-pty.", "Install tmux, and record with --terminal tmux.", cause),
  );
  return `${version}, built in`;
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
