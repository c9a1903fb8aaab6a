// What takes seconds to work out from fixtures is kept in the cache, under a hash of the code and of all that went into it.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeAtomically } from "../../../recorders/fixture/atomic.js";
import { cacheDirectory } from "../../../recorders/install/cache.js";
import { packagePath } from "../../../recorders/package-path.js";
import type { Unreadable } from "../../corpus/read-each.js";

/** How many results are kept in one folder, so that two corpora or checkouts do not push each other out. */
const KEPT = 4;

/** A file that cannot be read is reported when its facts are wanted. */
function contentOf(file: string): Buffer | string {
  try {
    return readFileSync(file);
  } catch {
    return "";
  }
}

/** `folder` is within the cache, and `inputs` are files. A result that lacks an unreadable fixture is not kept. */
export async function cached<T extends { unreadable: Unreadable[] }>(
  folder: string,
  inputs: readonly string[],
  make: () => Promise<T>,
): Promise<T> {
  const hash = createHash("sha256").update(process.version);
  for (const file of [packagePath("dist/harness/judge/hashes.json"), ...inputs])
    hash.update(file).update(contentOf(file));
  const path = join(cacheDirectory(), folder, hash.digest("hex").slice(0, 32));
  try {
    return deserialize(gunzipSync(readFileSync(path)));
  } catch {
    // It is not there, or is damaged.
  }
  const made = await make();
  // A cache that cannot be written costs only time.
  if (made.unreadable.length === 0) await keep(path, gzipSync(serialize(made), { level: 1 })).catch(() => {});
  return made;
}

async function keep(path: string, content: Uint8Array): Promise<void> {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  const older = readdirSync(folder)
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const file of older.slice(KEPT - 1)) rmSync(file, { force: true });
  await writeAtomically(path, content);
}
