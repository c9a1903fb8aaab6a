import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { CompatError } from "../../recorders/error.js";
import { readVersionFile } from "../../recorders/fixture/corpus.js";
import { type Fixture, LIMITS } from "../../recorders/fixture/fixture.js";
import { boundedParser } from "../../recorders/fixture/json.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { rootOf } from "../corpus/paths.js";
import { readEach, type Unreadable } from "../corpus/read-each.js";
import { identify } from "../corpus/select.js";
import { contained } from "../replay/contained.js";
import { type Digest, digestOf } from "./digest.js";
import { groups } from "./pairs.js";
import { type SchemaFacts, schemaFacts } from "./schema-facts.js";

export interface ReleaseFiles {
  agent: string;
  version: string;
  files: string[];
}

/** All that a corpus holds of one version. */
export interface Release {
  agent: string;
  version: string;
  runs: Digest[];
  /** The generated schemas that are stored beside its fixtures, by name. */
  schemas: Map<string, SchemaFacts>;
  unreadable: Unreadable[];
}

/** Something more to do with each fixture while it is in memory. */
export type Visitor = (fixture: Fixture, digest: Digest) => Promise<void>;

/** Fixtures by release: each agent's together, oldest first. Those that cannot say what they hold come last. */
export async function releasesAmong(files: readonly string[]): Promise<ReleaseFiles[]> {
  const placed = [];
  for (const file of files) placed.push((await identify(file)) ?? { file, agent: "~", version: "" });
  const order = (version: string) => valid(version) ?? "0.0.0";
  return groups(placed, ({ agent, version }) => `${agent} ${version}`)
    .map(([{ agent, version }, alike]) => ({ agent, version, files: alike.map(({ file }) => file) }))
    .sort((a, b) => (a.agent === b.agent ? compare(order(a.version), order(b.version)) : a.agent < b.agent ? -1 : 1));
}

export async function loadRelease({ agent, version, files }: ReleaseFiles, visit?: Visitor): Promise<Release> {
  const runs: Digest[] = [];
  const unreadable: Unreadable[] = [];
  for (const file of files) {
    const read = await readEach([file], async () => {
      const fixture = await readFixture(file);
      return { fixture, digest: contained(file, () => digestOf(fixture, file)) };
    });
    unreadable.push(...read.unreadable);
    // Outside `readEach`, so that a visitor's failure to write is not taken for a damaged fixture.
    for (const { fixture, digest } of read.values) {
      runs.push(digest);
      await visit?.(fixture, digest);
    }
  }
  const schemas = files[0] ? await schemasOf(rootOf(files[0]), agent, version) : new Map();
  return { agent, version, runs, schemas, unreadable };
}

async function schemasOf(corpus: string, agent: string, version: string): Promise<Map<string, SchemaFacts>> {
  const folder = join(corpus, agent, version);
  const schemas = new Map<string, SchemaFacts>();
  for (const file of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const name = /^(\w[\w.-]*\.schema\.json)\.gz$/.exec(file)?.[1];
    const content = name && (await readVersionFile(corpus, agent, version, name));
    if (!content) continue;
    try {
      const schema = boundedParser(LIMITS.eventBytes)(Buffer.from(content), "It");
      schemas.set(name, schemaFacts(schema));
    } catch (cause) {
      throw new CompatError("check", `${join(folder, file)} does not hold a JSON Schema.`, {
        cause,
        hint: "Restore the file from its source, or record that release again.",
      });
    }
  }
  return schemas;
}
