import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import type { Documents } from "../../reports/formats.js";
import { GENERATED } from "../../reports/pages/pages.js";
import { writeDocuments } from "./write.js";

export const PAGES_FOLDER = "docs/compatibility";

export interface StalePage {
  /** From the pages' folder. */
  page: string;
  /** `extra`: a generated page of a release that the corpus no longer has. */
  state: "missing" | "changed" | "extra";
}

/** Git may check a page out with CRLF, and an editor may add a byte order mark. Neither makes it stale. */
function readPage(path: string): string | null {
  if (!existsSync(path)) return null;
  return statSync(path).isFile() ? new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n") : "";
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
    ({ page, state }) => state === "changed" && !readPage(join(folder, page))?.includes(GENERATED),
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
