import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** None until the agent has made the folder. */
export function entriesOf(folder: string): Dirent[] {
  try {
    // This is polled, and an error costs more than a look.
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

/** The `.jsonl` files at any depth, under the entries that are `wanted`. */
export function transcriptsIn(folder: string, wanted: (name: string) => boolean = () => true): string[] {
  return entriesOf(folder)
    .filter(({ name }) => wanted(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return transcriptsIn(path);
      return path.endsWith(".jsonl") ? [path] : [];
    });
}
