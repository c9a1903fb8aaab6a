import { join } from "node:path";
import type { RunPaths } from "../agent.js";

export interface Folders {
  /** Shared by every instance, as is `runtime`: that is how they find each other as peers. */
  config: string;
  runtime: string;
  /** This instance's settings and hook log. */
  own: string;
  /** Holds the link through which this instance's binary is run. */
  bin: string;
}

export function foldersOf(paths: RunPaths, instance: string | undefined): Folders {
  const own = join(paths.root, instance === undefined ? "claude" : `claude-${encodeURIComponent(instance)}`);
  return { config: join(paths.home, ".claude"), runtime: paths.sockets, own, bin: join(own, "bin") };
}
