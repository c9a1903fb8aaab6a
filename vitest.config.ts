import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { defineConfig } from "vitest/config";

const root = import.meta.dirname;

/**
 * Tests name the source beside them but run its build, which Node loads untransformed. Only then does c8 count
 * truly: over transformed sources it reports 0% with forks and 100% with threads.
 */
const runTheBuild = {
  name: "run-the-build",
  enforce: "pre" as const,
  resolveId(specifier: string, importer?: string) {
    if (!importer || !specifier.startsWith(".") || specifier.endsWith(".testkit.js")) return null;
    const built = join(root, "dist", relative(root, resolve(dirname(importer), specifier)));
    return existsSync(built) ? built : null;
  },
};

const tests = (suffix: string) => [`{profiles,recorders,reports,harness}/**/*${suffix}`];
/** These need the real agents. */
const live = tests(".live.test.ts");
/** These read every fixture, which takes minutes. */
const corpus = tests(".corpus.test.ts");

export default defineConfig({
  plugins: [runTheBuild],
  test: {
    pool: "threads",
    // The default leaves one core free, which on a two-core machine runs everything in a row.
    maxWorkers: Math.min(availableParallelism(), 4),
    server: { deps: { external: [/\/dist\//] } },
    // Only a guard against a hang: some tests go through the whole corpus, or install the package.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    projects: [
      { extends: true, test: { name: "offline", include: tests(".test.ts"), exclude: [...live, ...corpus] } },
      { extends: true, test: { name: "corpus", include: corpus } },
      { extends: true, test: { name: "live", include: live } },
    ],
  },
});
