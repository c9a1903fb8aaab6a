// Tools tell an agent's version from the path of its running binary, which the system gives with links resolved. So a
// release is also linked, file by file, to where its vendor's installer would put it in a home inside the cache.
import { existsSync, linkSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { AgentRecorder, Installed } from "../agent.js";
import { installDirectory, inWorkFolder } from "./cache.js";
import { packagePlatform } from "./platform.js";

function linkTree(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (!statSync(from).isDirectory()) linkSync(from, to);
  else for (const name of readdirSync(from)) linkTree(join(from, name), join(to, name));
}

/** The same build at that path. The user's own build, and one in a cache that takes no hard links, stay where they are. */
export async function atInstallerPath(agent: AgentRecorder, installed: Installed): Promise<Installed> {
  if (installed.integrity === null) return installed;
  const { from, to } = agent.package.installerLayout(installed.binary, installed.version);
  const home = join(installDirectory(agent.id, installed.version, packagePlatform()), "home");
  const binary = join(home, to, relative(from, installed.binary));
  if (!existsSync(binary)) {
    // This also fails if another process has just done the same.
    await inWorkFolder(async (work) => {
      linkTree(from, join(work, "home", to));
      renameSync(join(work, "home"), home);
    }).catch(() => {});
  }
  return existsSync(binary) ? { ...installed, binary } : installed;
}
