// The user's own npm talks to the registry, so their mirror, proxy and login apply. Its messages name the registry's
// host, so only its error codes are passed on.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { isFields } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import { inWorkFolder } from "./cache.js";
import { installsCancelled } from "./cancel.js";

/** npm's defaults take minutes to give up on a registry that does not answer. */
const VIEW_TIMEOUT_MS = 10_000;
const COMMAND_NOT_FOUND = 127;

const REFUSED = {
  cause: "The registry refused the request",
  hint: "Check your login with `npm whoami`.",
};
const UNREACHABLE = {
  cause: "The npm registry did not answer, or the connection broke",
  hint: "Check your network and proxy with `npm ping`. A cached release, named by its number, needs no registry.",
};
const TOO_NEW = {
  cause: "The release is newer than your npm's `min-release-age` or `before` setting allows",
  hint: "Choose an older release, or lift the limit for this command with npm_config_min_release_age=0.",
};
/** A failed connection, as Node and npm name it, or a server's error. */
const NETWORK_CODE = /^(E(CONN|AI_|NET|HOST|SOCKET|PIPE|PROTO|NOTFOUND|5\d\d)|FETCH_ERROR|ERR_SOCKET)|TIME(D_?)?OUT/;
const FAILURES: Record<string, { cause: string; hint: string }> = {
  E401: REFUSED,
  E403: REFUSED,
  ENEEDAUTH: REFUSED,
  E404: { cause: "The registry does not have it", hint: "If you use a mirror, check that it carries this package." },
  // Only `npm pack` applies these two settings, and it runs after `npm view` has found the version.
  ETARGET: TOO_NEW,
  ENOVERSIONS: TOO_NEW,
  EINTEGRITY: { cause: "The download failed its integrity check", hint: "Try again, and then check your mirror." },
  ENOSPC: { cause: "The disk is full", hint: "Make room. `agent-compat cache prune` removes installs." },
  NO_NPM: {
    cause: "There is no npm on PATH",
    hint: "Install npm, which comes with Node. `record` also takes --binary PATH.",
  },
};

/** The given fields of a package's entry in the registry; null if it has no such package or version. */
export async function npmView(spec: string, fields: string[]): Promise<Record<string, unknown> | null> {
  return (await npmViewEach(spec, fields)).at(-1) ?? null;
}

/** The given fields of each version that a range such as `name@>=1.0.0` matches. */
export function npmViewEach(spec: string, fields: string[]): Promise<Record<string, unknown>[]> {
  const timeout = process.env.npm_config_fetch_timeout ?? VIEW_TIMEOUT_MS;
  return inWorkFolder(async (folder) => {
    // Asked for a single field, npm prints its bare value. `name` makes sure of an object.
    const args = ["view", spec, "name", ...fields, "--fetch-retries=0", `--fetch-timeout=${timeout}`];
    const { output, code } = await npm(args, folder);
    if (code !== null && code !== "E404") throw failure(`Cannot look up ${spec}.`, `view ${spec}`, code);
    return [output].flat().filter(isFields);
  });
}

/** Downloads a package's tarball into `folder`, and gives its path. */
export async function npmPack(spec: string, folder: string, signal?: AbortSignal): Promise<string> {
  const retries = ["--fetch-retries=1", "--fetch-retry-mintimeout=500"];
  const { code } = await npm(["pack", spec, `--pack-destination=${folder}`, ...retries], folder, signal);
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  if (code !== null || !tarball)
    throw failure(`Cannot download ${spec}.`, `pack --dry-run ${spec}`, code ?? "no tarball");
  return join(folder, tarball);
}

async function npm(
  args: string[],
  folder: string,
  signal = installsCancelled,
): Promise<{ output: unknown; code: string | null }> {
  const { $, quote, which } = await import("zx/core");
  // A cache of its own keeps these large tarballs, and logs that name the registry, out of the user's.
  const flags = ["--json", "--ignore-scripts", "--no-update-notifier", "--logs-max=0", `--cache=${folder}/npm`];
  // npm runs in the user's project to read its .npmrc, and there refuses every command if `devEngines` names another
  // package manager, as `pnpm init` writes it. For `view` and `pack`, that check is all that `--force` turns off.
  flags.push("--force");
  const shell = which.sync("bash", { nothrow: true }) ?? "/bin/sh";
  const options = { shell, quote, prefix: "", env: process.env, nothrow: true, quiet: true };
  signal.throwIfAborted();
  // npm gets a process group of its own, with a shell in it that ends the group when its standard input closes. That
  // happens however this process ends, SIGKILL included.
  const running = $({
    ...options,
    detached: true,
  })`exec 3<&0; { read -r _ <&3; kill -9 -$$; } & exec npm ${args} ${flags} </dev/null`;
  const stop = () => void running.child?.stdin?.destroy();
  signal.addEventListener("abort", stop);
  // At an exit the work folder is removed, so npm must not write any more.
  const forget = onExit(() => void running.child?.kill("SIGKILL"));
  const { exitCode, stdout, stderr } = await running;
  forget();
  signal.removeEventListener("abort", stop);
  signal.throwIfAborted();
  if (exitCode === COMMAND_NOT_FOUND) return { output: null, code: "NO_NPM" };
  if (exitCode !== 0) {
    return { output: null, code: /\bcode"?:? "?([A-Z][A-Z0-9_]+)\b/.exec(stdout + stderr)?.[1] ?? "no error code" };
  }
  try {
    return { output: JSON.parse(stdout || "null"), code: null };
  } catch {
    return { output: null, code: "output that is not JSON" };
  }
}

function failure(message: string, command: string, code: string): CompatError {
  const other = { cause: "npm failed", hint: `Run \`npm ${command}\` in this folder to see its own message.` };
  const { cause, hint } = FAILURES[code] ?? (NETWORK_CODE.test(code) ? UNREACHABLE : other);
  return new CompatError("environment", message, { cause: `${cause} (${code}).`, hint });
}
