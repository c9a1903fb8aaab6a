// What .github/workflows/pages.yml publishes: the site, with the feed and the facts beside it.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FEED } from "../../../reports/pages/feed.js";
import { PAGES_FOLDER } from "../../releases/report/pages.js";
import { type Cli, cli, repositoryUrl, variable } from "./runner.js";

/** `siteUrl` is where the folder will be served. */
export async function buildPages(out: string, siteUrl: string, run: Cli = cli): Promise<number> {
  const { code } = await run("report", "--format", "html", "--out", out);
  if (code !== 0) return code;
  const isData = (path: string) => !/\.(md|xml)$/.test(path);
  cpSync(PAGES_FOLDER, join(out, "facts"), { recursive: true, filter: isData });
  // The feed's links lead to Markdown files beside it. Pages would serve those raw, so they go to GitHub's view of them.
  const markdownUrl = repositoryUrl(`blob/${variable("GITHUB_REF_NAME")}/${PAGES_FOLDER}/`);
  const absolute = (href: string) => new URL(href, href === FEED ? siteUrl.replace(/\/?$/, "/") : markdownUrl).href;
  const feed = readFileSync(join(PAGES_FOLDER, FEED), "utf8");
  writeFileSync(join(out, FEED), feed.replace(/(?<=<link\b[^>]*\bhref=")[^"]+/g, absolute));
  return 0;
}
