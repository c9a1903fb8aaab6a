// Gives an agent's history: the published one as it is or, where there are recordings that it does not hold, one with
// those added. `when` and `diff` start here, so whatever reads fixtures is loaded only if there are such recordings.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../recorders/package-path.js";
import type { Unreadable } from "../../corpus/read-each.js";
import { type FactIndex, indexFrom, positionOf, runName } from "../facts/fact.js";

const BUNDLED = packagePath("fixtures");
const PUBLISHED = packagePath("docs/compatibility");

export interface LoadOptions {
  /** This corpus alone. By default, `./fixtures` is added to the published history. */
  corpus?: string | undefined;
  /** A folder to add to the published history, in place of `./fixtures`. */
  recordings?: string | undefined;
  /** Whether to replay the added recordings too, for their verdicts. */
  verdicts?: boolean;
  /** Told of each fixture that was left out. */
  onUnreadable?(problem: Unreadable): void;
}

/** The agents whose facts are published. */
export const indexedAgents = (): string[] =>
  readdirSync(PUBLISHED).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);

export const publishedFacts = (agent: string): FactIndex =>
  indexFrom(JSON.parse(readFileSync(join(PUBLISHED, `${agent}.json`), "utf8")));

const isBundled = (folder: string) =>
  [folder, BUNDLED].every(existsSync) && realpathSync(folder) === realpathSync(BUNDLED);

function entriesOf(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

/** What was recorded into the bundled corpus since its history was written, as happens in a checkout. */
function unindexed({ agent, releases }: FactIndex): string[] {
  const known = new Set(
    releases.flatMap(({ runs }) => Object.values(runs).map(({ fixture }) => fixture.replace(/-[^/]*(?=\/[^/]*$)/, ""))),
  );
  const terminals = entriesOf(join(BUNDLED, agent)).flatMap(entriesOf).flatMap(entriesOf);
  return terminals.flatMap((folder) => {
    // The history holds one version of each terminal.
    const place = folder
      .slice(BUNDLED.length + 1)
      .replaceAll("\\", "/")
      .replace(/-[^/]*$/, "");
    return readdirSync(folder).flatMap((name) => (known.has(`${place}/${name}`) ? [] : join(folder, name)));
  });
}

export async function loadFacts(agent: string, options: LoadOptions = {}): Promise<FactIndex> {
  const { corpus, recordings, verdicts = false, onUnreadable } = options;
  const given = recordings ?? corpus;
  const inBundle = given === undefined ? !existsSync("fixtures") || isBundled("fixtures") : isBundled(given);
  const alone = corpus !== undefined && recordings === undefined && !inBundle;
  const base = alone || !indexedAgents().includes(agent) ? undefined : publishedFacts(agent);
  const bundled = base ? unindexed(base) : [];
  if (base && inBundle && bundled.length === 0) return base;

  const { chooseCorpus, describePath, findFixtures } = await import("../../../recorders/fixture/corpus.js");
  const chosen = chooseCorpus(given);
  const folder = join(chosen.directory, agent);
  const own = (base && (inBundle || chosen.bundled)) || !existsSync(folder) ? [] : findFixtures([folder]);
  // A run that is published stands, so a copy or a second recording of it changes no answer.
  const files = [...bundled, ...own].filter((file) => {
    const place = describePath(file);
    return place && !base?.releases[positionOf(base, place.version)]?.runs[runName(place)];
  });
  if (base && files.length === 0) return base;

  const schemas = [...new Set(files.map((file) => join(file, "../../..")))].flatMap((release) =>
    readdirSync(release).flatMap((name) => (name.endsWith(".schema.json.gz") ? join(release, name) : [])),
  );
  const inputs = [
    ...(base ? [join(PUBLISHED, `${agent}.json`)] : []),
    packagePath("dist/harness/scenario/catalogue.json"),
    ...files,
    ...schemas,
  ];
  const { cached } = await import("./cache.js");
  const { index, unreadable } = await cached(join("facts", verdicts ? `${agent}-replayed` : agent), inputs, async () =>
    (await import("./overlay.js")).overlay(agent, files, base, verdicts),
  );
  for (const problem of unreadable) onUnreadable?.(problem);
  return index;
}
