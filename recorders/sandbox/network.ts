/** Finds a way to start a program in a network namespace that has only loopback. */
import { execFile } from "node:child_process";
import { SYSTEM_PATH } from "./system-path.js";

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

const ALLOW_NAMESPACES =
  "Allow user namespaces: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0` on Ubuntu, " +
  "`sudo sysctl user.max_user_namespaces=15000` elsewhere, or `--security-opt seccomp=unconfined` for Docker.";

function candidates(uid: number, gid: number): string[][] {
  const raiseLoopback = ["sh", "-c", RAISE_LOOPBACK, "sh"];
  const direct = ["unshare", "--net", ...raiseLoopback];
  // Only a namespace's root may raise its loopback. A second user namespace then gives the user's own ids back, and
  // no capabilities: Codex names a shared folder after the uid, and bubblewrap refuses unexpected capabilities.
  const ownIds = ["unshare", `--map-user=${uid}`, `--map-group=${gid}`];
  const throughUserNamespace = ["unshare", "--map-root-user", "--net", ...raiseLoopback, ...ownIds];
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
  if (process.platform !== "linux" || !process.getuid || !process.getgid) {
    return {
      available: false,
      reason: "Only Linux has network namespaces.",
      remedy: "Record in a Linux container or virtual machine if the refusing proxy is not enough.",
    };
  }
  let reason = "";
  for (const prefix of candidates(process.getuid(), process.getgid())) {
    const failure = await failureOf(prefix);
    if (failure === null) return { available: true, prefix };
    reason = failure;
  }
  return { available: false, reason, remedy: remedyFor(reason) };
}

let probed: Promise<NetworkProbe> | undefined;

/** Tries it for real, once per process. */
export function probeNetworkNamespace(): Promise<NetworkProbe> {
  probed ??= probe();
  return probed;
}
