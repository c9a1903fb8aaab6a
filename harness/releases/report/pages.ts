import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import { readText } from "../../../recorders/text.js";
import type { Documents } from "../../../reports/formats.js";
import type { ReleaseNote } from "../../../reports/pages/note.js";
import { GENERATED, NOTICE, renderPages } from "../../../reports/pages/pages.js";
import type { FactIndex } from "../facts/fact.js";
import { fileOf, indexText } from "../history/build.js";
import { deprecatedIn } from "../matrix/deprecated.js";
import { releaseTimes } from "../matrix/released.js";
import { unavailableIn } from "../matrix/unavailable.js";
import { inContext } from "./pages-context.js";
import { guideOf } from "./pages-guide.js";
import { writeDocuments } from "./write.js";

export const PAGES_FOLDER = "docs/compatibility";

export interface StalePage {
  /** From the pages' folder. */
  page: string;
  /** `extra`: a generated page of a release that the corpus no longer has. */
  state: "missing" | "changed" | "extra";
}

/** The pages, and beside them each agent's facts. `corpus` has the notes on releases, such as their dates. */
export function pagesOf(
  { notes, indexes }: { notes: ReleaseNote[]; indexes: FactIndex[] },
  corpus?: string,
): Documents {
  const [unavailable, times, deprecated] = corpus
    ? [unavailableIn(corpus), releaseTimes(corpus), deprecatedIn(corpus)]
    : [[], [], []];
  const files = indexes.map((index) => [`${index.agent}.json`, indexText({ $comment: NOTICE, ...fileOf(index) })]);
  const agents = indexes.map((index) => ({ index, own: notes.filter(({ agent }) => agent === index.agent) }));
  const releases = agents.flatMap(({ index, own }) =>
    own.map((note) => {
      const isOwn = ({ agent, version }: { agent: string; version: string }) =>
        agent === note.agent && version === note.version;
      return {
        ...inContext(note, index),
        releasedAt: times.find(isOwn)?.text,
        deprecated: deprecated.find(isOwn)?.message,
      };
    }),
  );
  const guides = agents.map(({ index, own }) => guideOf(index, own));
  const unrecorded = unavailable.filter(
    (each) => !notes.some(({ agent, version }) => agent === each.agent && version === each.version),
  );
  return { ...renderPages(releases, guides, unrecorded), ...Object.fromEntries(files) };
}

/** Git may check a page out with CRLF, and an editor may add a byte order mark. Neither makes it stale. */
function readPage(path: string): string | null {
  if (!existsSync(path)) return null;
  return statSync(path).isFile() ? readText(path).replaceAll("\r\n", "\n") : "";
}

function pagesIn(folder: string): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = inner.flatMap(({ name }) => readdirSync(join(folder, name)).map((file) => `${name}/${file}`));
  return names.filter((name) => name.endsWith(".md") && readPage(join(folder, name))?.startsWith(GENERATED)).sort();
}

export function stalePages(folder: string, pages: Documents): StalePage[] {
  const differing = Object.entries(pages).flatMap(([page, content]): StalePage[] => {
    const found = readPage(join(folder, page));
    return found === content ? [] : [{ page, state: found === null ? "missing" : "changed" }];
  });
  const extra = pagesIn(folder).filter((page) => !Object.hasOwn(pages, page));
  return [...differing, ...extra.map((page): StalePage => ({ page, state: "extra" }))];
}

/** Brings the folder up to date, and gives what was stale. It writes nothing if someone else's file is in the way. */
export async function updatePages(folder: string, pages: Documents): Promise<StalePage[]> {
  const stale = stalePages(folder, pages);
  const foreign = stale.find(
    ({ page, state }) => state === "changed" && !readPage(join(folder, page))?.includes(NOTICE),
  );
  if (foreign) {
    throw new CompatError("usage", `${join(folder, foreign.page)} is in the way, and agent-compat did not write it.`, {
      hint: "Move it, or give --out another folder.",
    });
  }
  await writeDocuments(
    folder,
    Object.fromEntries(Object.entries(pages).filter(([name]) => stale.some(({ page }) => page === name))),
  );
  for (const { page, state } of stale) if (state === "extra") rmSync(join(folder, page));
  return stale;
}
