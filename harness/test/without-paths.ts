import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { literally } from "../../recorders/fixture/strings.js";
import { createTextRedactor } from "../../recorders/redaction/redact.js";

/** These say nothing of the machine. */
const SYSTEM_PATH = /^\/(?:dev|bin|usr\/bin)\//;
/** What redaction puts for a folder, padded on a screen to the width that it had. */
const REDACTED_FOLDER = /\/(?:CWD|HOME)_*(?![\w/])/g;
const REDACTED_NAMES = ["CWD_*", "HOME_*", "CACHE_*", "BIN_*", "PACKAGE_*", "NODE_*"];
const UP_TO_ITS_END = /^[^\s"'`│:;,()[\]]*/;
const LONGEST_PATH = 1024;

/** The path at the start of a text. It ends at a space, a quote or a colon, unless a folder of that name exists. */
function pathAt(text: string): string {
  let folder = 0;
  for (const { index } of text.slice(0, LONGEST_PATH).matchAll(/(?!^)\//g)) {
    if (!existsSync(text.slice(0, index).replace(/^~/, homedir()))) break;
    folder = index;
  }
  return text.slice(0, folder) + UP_TO_ITS_END.exec(text.slice(folder))?.[0];
}

/**
 * Makes text fit to publish. A path in the current folder becomes relative, and any other keeps only its last name.
 * A path starts with a folder that this machine has, which tells it from a slash command or from `POST /v1/messages`.
 */
export function createPathRemover(): (text: string) => string {
  const redact = createTextRedactor({ paths: { root: "/" }, binaries: [] });
  // In a container either may be the root, which is in every path.
  const folder = (path: string) => (path === "/" ? "(?!)" : `(?<![\\w.])${literally(path)}`);
  const here = new RegExp(`${folder(process.cwd())}(?:/|(?![\\w.-]))`, "g");
  const home = new RegExp(`${folder(homedir())}/`, "g");
  const tops = [...readdirSync("/").map(literally), ...REDACTED_NAMES].join("|");
  // After a letter it is the rest of an address or of a relative path, unless that letter is a flag, as in -I/opt.
  const start = new RegExp(`(?:(?<![\\w.…~-])|(?<=(?:^|\\s)-[A-Za-z]))(?:~|\\.\\.|/(?:${tops}))/`);

  function shorten(text: string): string {
    let [done, rest] = ["", text];
    for (let found = start.exec(rest); found; found = start.exec(rest)) {
      const path = pathAt(rest.slice(found.index));
      done += rest.slice(0, found.index) + (SYSTEM_PATH.test(path) ? path : `…/${path.split("/").findLast(Boolean)}`);
      rest = rest.slice(found.index + path.length);
    }
    return done + rest;
  }
  const relative = (text: string) => text.replace(here, (found) => (found.endsWith("/") ? "" : "."));
  return (text) => redact(shorten(relative(text).replace(home, "~/"))).replace(REDACTED_FOLDER, "…");
}
