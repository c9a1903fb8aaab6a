import { randomInt } from "node:crypto";
import { mkdirSync, realpathSync, statfsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LaunchContext, RunPaths } from "../agent.js";
import { CompatError } from "../error.js";

const NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789";

/** Claude Code reads the macOS keychain by running `security`, whose exit code 44 means "no such item". */
const EMPTY_KEYCHAIN = "#!/bin/sh\nexit 44\n";

/** An agent removes a file that it could not finish, so a disk can be too full for it and still have room. */
const LEAST_ROOM_MB = 8;

/** An agent that cannot write its files mostly goes on without them, and that must not be recorded as its behaviour. */
export function requireRoom(disk = statfsSync("/tmp")): void {
  const free = (process.getuid?.() === 0 ? disk.bfree : disk.bavail) * disk.bsize;
  // A file system with no limit reports no blocks at all.
  if (disk.blocks === 0 || free >= LEAST_ROOM_MB * 2 ** 20) return;
  throw new CompatError("environment", "The disk that holds /tmp is full.", {
    cause: `A run keeps the agent's home there, and less than ${LEAST_ROOM_MB} MB is free.`,
    hint: "Make room, and run it again.",
  });
}

/**
 * Makes a private folder for one run. It is never under TMPDIR: a socket's path must fit in 104 bytes, and the
 * workspace's path shows in frames, where its length must not vary.
 */
export function createRunRoot(): string {
  requireRoom();
  for (;;) {
    const name = Array.from({ length: 6 }, () => NAME_CHARACTERS[randomInt(NAME_CHARACTERS.length)]).join("");
    try {
      const root = join(realpathSync("/tmp"), `ac-${name}`);
      mkdirSync(root, { mode: 0o700 });
      return root;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "EEXIST") continue;
      throw new CompatError("environment", "Could not make the run's folder in /tmp.", {
        cause,
        hint: "Check that /tmp is writable and has free space.",
      });
    }
  }
}

/** The first folder on the run's PATH. */
export const programsFolder = (root: string) => join(root, "bin");

/** The first folder on the PATH of the user's command. */
export const launchersFolder = (root: string) => join(root, "launchers");

/** The home of the user's command: see command-environment.ts. */
export const commandHomeOf = (root: string) => join(root, "command-home");

/**
 * An agent's own folder, such as a hidden one in its home. Under a user's command it lies in the command's home, and the
 * agent's has a link to it, because tools compare the paths that an agent has open with ones below their own home.
 */
export function agentFolder({ paths, user }: Pick<LaunchContext, "paths" | "user">, name: string): string {
  if (!user) return join(paths.home, name);
  const folder = join(commandHomeOf(paths.root), name);
  if (mkdirSync(folder, { recursive: true, mode: 0o700 })) symlinkSync(folder, join(paths.home, name));
  return folder;
}

export function createRunFolders(root: string, platform = process.platform): RunPaths {
  const folder = (path: string) => {
    mkdirSync(path, { mode: 0o700 });
    return path;
  };
  const programs = folder(programsFolder(root));
  symlinkSync(process.execPath, join(programs, "node"));
  if (platform === "darwin") writeFileSync(join(programs, "security"), EMPTY_KEYCHAIN, { mode: 0o700 });
  return {
    root,
    home: folder(join(root, "home")),
    workspace: folder(join(root, "work")),
    tmp: folder(join(root, "tmp")),
    sockets: folder(join(root, "s")),
  };
}
