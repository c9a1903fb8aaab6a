import { literally } from "../../recorders/fixture/strings.js";
import { createTextRedactor } from "../../recorders/redaction/redact.js";

/** From the root, the home, or a folder above. A slash command has one part only, and a URL has a colon before it. */
const PATH = /(?<![\w.:/…-])(?:(?:~|\.\.)(?:\/[^\s/"'`│:;,()]+)+|(?:\/[^\s/"'`│:;,()]+){2,})\/?/g;
/** What redaction puts for a folder, padded on a screen to the width that it had. */
const REDACTED_FOLDER = /\/(?:CWD|HOME)_*(?![\w/])/g;
const SYSTEM_PATH = /^\/(?:dev|bin|usr\/bin)\//;

/** Makes text fit to publish. A path in the current folder becomes relative, and any other keeps only its last name. */
export function createPathRemover(): (text: string) => string {
  const redact = createTextRedactor({ paths: { root: "/" }, binaries: [] });
  const here = new RegExp(`(?<![\\w./-])${literally(process.cwd())}(?:/|(?![\\w.-]))`, "g");
  const lastName = (path: string) => (SYSTEM_PATH.test(path) ? path : `…/${path.split("/").findLast(Boolean)}`);
  return (text) =>
    redact(text.replace(here, (found) => (found.endsWith("/") ? "" : ".")))
      .replace(PATH, lastName)
      .replace(REDACTED_FOLDER, "…");
}
