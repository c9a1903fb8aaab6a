// From 0.157.0 the front end starts a daemon for itself. This prepares a home for that.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { LaunchContext } from "../agent.js";

/** Where Codex, and anyone else, looks for the backend. */
export const controlSocketIn = (home: string) => join(home, "app-server-control", "app-server-control.sock");

export function prepareDaemon(context: LaunchContext, home: string): void {
  // Without this setting, the daemon comes with an updater that outlives it.
  const folder = join(home, "app-server-daemon");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "settings.json"), JSON.stringify({ updater: { autoUpdateEnabled: false } }));

  // The first start in a home copies the whole package there, 400 MB, unless it finds one. A user pays that only once.
  const release = dirname(dirname(context.installed.binary));
  if (!context.user || !existsSync(join(release, "codex-package.json"))) return;
  const packages = join(home, "packages", "app-server-daemon");
  mkdirSync(join(packages, "releases"), { recursive: true });
  symlinkSync(release, join(packages, "releases", basename(release)));
  symlinkSync(join(packages, "releases", basename(release)), join(packages, "current"));
}
