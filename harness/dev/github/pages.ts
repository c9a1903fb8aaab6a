// What .github/workflows/pages.yml publishes: the site, with the feed and the facts beside it.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FEED } from "../../../reports/pages/feed.js";
import { type Cli, cli, repositoryUrl, variable } from "./runner.js";

const PAGES = "docs/compatibility";

/** `siteUrl` is where the folder will be served. */
export async function buildPages(out: string, siteUrl: string, run: Cli = cli): Promise<number> {
  const { code } = await run("report", "--format", "html", "--out", out);
  if (code !== 0) return code;
  mkdirSync(join(out, "facts"), { recursive: true });
  for (const name of readdirSync(PAGES).filter((each) => each.endsWith(".json"))) {
    copyFileSync(join(PAGES, name), join(out, "facts", name));
  }
  // The feed's links lead to Markdown files beside it. Pages would serve those raw, so they go to GitHub's view of them.
  const markdownUrl = repositoryUrl(`blob/${variable("GITHUB_REF_NAME")}/${PAGES}/`);
  const absolute = (href: string) => new URL(href, href === FEED ? siteUrl.replace(/\/?$/, "/") : markdownUrl).href;
  const feed = readFileSync(join(PAGES, FEED), "utf8");
  writeFileSync(join(out, FEED), feed.replace(/(?<=<link\b[^>]*\bhref=")[^"]+/g, absolute));
  return 0;
}
