/** Finds a way to start a program in a network namespace that has only loopback. */
import { execFile } from "node:child_process";
import { existsSync, readlinkSync } from "node:fs";
import { SYSTEM_PATH } from "./environment.js";

export type NetworkProbe =
  /** `prefix` goes before a command. Every program in it replaces itself, so the command keeps the pid. */
  { available: true; prefix: string[] } | { available: false; reason: string; remedy: string };

/** A new namespace's loopback is down. Slim images have neither ip nor ifconfig, but Debian's have perl. */
const RAISE_LOOPBACK = `
if command -v ip >/dev/null; then ip link set lo up
elif command -v ifconfig >/dev/null; then ifconfig lo up
elif command -v perl >/dev/null; then
  # SIOCSIFFLAGS, with IFF_UP.
  perl -e 'socket(S, 2, 2, 0) && ioctl(S, 0x8914, $r = pack("a16 s x22", "lo", 1)) or die "lo: $!\\n"'
else echo "nothing here can bring loopback up" >&2; false
fi && exec "$@"`;

const REMEDIES: [symptom: RegExp, remedy: string][] = [
  [/ENOENT|unrecognized option/, "Install util-linux 2.36 or later, which provides unshare."],
  [/bring loopback up/, "Install iproute2."],
];

export const ALLOW_NAMESPACES =
  "Allow user namespaces: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0` on Ubuntu, " +
  "`sudo sysctl user.max_user_namespaces=15000` elsewhere, or `--security-opt seccomp=unconfined` for Docker.";

/** Holds the user namespace that owns the network namespace. No process stays in it, so it has no other name. */
const OWNER_FD = 9;

/**
 * Only a namespace's root may raise its loopback. A second user namespace then gives the user's own ids back, and no
 * capabilities: Codex names a shared folder after the uid, and bubblewrap refuses unexpected capabilities.
 */
export const ownIds = () => ["unshare", `--map-user=${process.getuid?.()}`, `--map-group=${process.getgid?.()}`];

/** For a process that was started behind the probe's prefix: what goes before a command to put it in the same network. */
export function joinNamespacePrefix(): string[] {
  const enter = ["nsenter", `--net=/proc/${process.pid}/ns/net`];
  const owner = `/proc/${process.pid}/fd/${OWNER_FD}`;
  if (!existsSync(owner) || !readlinkSync(owner).startsWith("user:")) return enter;
  return [...enter, `--user=${owner}`, "--preserve-credentials", ...ownIds()];
}

function candidates(uid: number): string[][] {
  const direct = ["unshare", "--net", "sh", "-c", RAISE_LOOPBACK, "sh"];
  const raiseLoopback = ["sh", "-c", `exec ${OWNER_FD}</proc/self/ns/user${RAISE_LOOPBACK}`, "sh"];
  const throughUserNamespace = ["unshare", "--map-root-user", "--net", ...raiseLoopback, ...ownIds()];
  return uid === 0 ? [direct, throughUserNamespace] : [throughUserNamespace];
}

/** What went wrong when a command was run behind the prefix, or null. */
function failureOf([program = "", ...args]: string[]): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(program, [...args, "true"], { env: { PATH: SYSTEM_PATH } }, (error, _stdout, stderr) => {
      resolve(error && (stderr.trim().split("\n")[0] || `${program}: ${error.code ?? error.signal}`));
    });
  });
}

export function remedyFor(failure: string): string {
  return REMEDIES.find(([symptom]) => symptom.test(failure))?.[1] ?? ALLOW_NAMESPACES;
}

async function probe(): Promise<NetworkProbe> {
  if (process.platform !== "linux" || !process.getuid) {
    return {
      available: false,
      reason: "Only Linux has network namespaces.",
      remedy: "Record in a Linux container or virtual machine if the refusing proxy is not enough.",
    };
  }
  let reason = "";
  for (const prefix of candidates(process.getuid())) {
    const failure = await failureOf(prefix);
    if (failure === null) return { available: true, prefix };
    reason = failure;
  }
  return { available: false, reason, remedy: remedyFor(reason) };
}

/** Why a program in a run could not make a user namespace with mounts of its own, as bubblewrap does. Null if it could. */
export async function userNamespaceFailure(): Promise<string | null> {
  const network = await probeNetworkNamespace();
  return failureOf([...(network.available ? network.prefix : []), "unshare", "--map-root-user", "--mount"]);
}

let probed: Promise<NetworkProbe> | undefined;

/** Tries it for real, once per process. */
export function probeNetworkNamespace(): Promise<NetworkProbe> {
  probed ??= probe();
  return probed;
}
