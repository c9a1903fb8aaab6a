// Finds the source files under the given paths, and counts what is left out and why.
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { CompatError } from "../../../../recorders/error.js";
import { repositoryOf } from "../../../../recorders/repository.js";
import { withSlashes } from "../../../../recorders/slashes.js";
import { decodeText } from "../../../../recorders/text.js";
import type { SkipReason } from "../../../../reports/scan/scan.schema.js";
import { pathWithin } from "../../../corpus/paths.js";
import { isSourceName, type Language, languageOf } from "./languages.js";
import { withinTime } from "./time-limit.js";

export interface SourceFile {
  path: string;
  /** From the folder that was named, with `/`. The folders above that one say nothing of the code. */
  ownPath: string;
  language: Language;
  /** With LF line ends. */
  text: string;
}

export interface WalkOptions {
  /** Also read tests, vendored, generated and minified files, and what git ignores. */
  everything?: boolean;
  /** Patterns as in `.gitignore`, from the working directory. */
  exclude?: readonly string[];
  /** Paths to read though git ignores them. An agent obeys its settings whether or not they are committed. */
  evenIfIgnored?: readonly RegExp[];
  onSkip(reason: SkipReason, path: string): void;
}

const MAX_FILE_BYTES = 2 * 2 ** 20;
const IGNORE_LIMIT_MS = 10_000;
const MINIFIED_LINE_LENGTH = 300;

const LEFT_OUT: [SkipReason, folders: RegExp, files: RegExp][] = [
  [
    "vendored",
    /^(node_modules|_?vendor(ed)?|third[-_]?party|\.?venv|site-packages|\.tox|\.yarn|Pods|Carthage)$/i,
    /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/,
  ],
  [
    "test",
    /^(tests?|__tests__|__mocks__|__snapshots__|spec|e2e|test[-_]?data|_*fixtures?_*|.*[-_]tests?|.*Tests)$/,
    /[._-](test|spec|testkit)s?\.\w+$|^test[_-]|^(conftest\.py|tests?\.\w+)$|Tests?\.swift$/,
  ],
  [
    "generated",
    /^(__pycache__|\.agent-compat)$/,
    /^(change(log|s)|history|news|release[-_]?notes)\b.*\.(md|txt|rst)$/i,
  ],
  ["minified", /^$/, /[.-](min|bundle)\.[cm]?js$/],
];
const GENERATED =
  /^\W*(comment\W+)?(@generated|(code |auto-?|this file (is|was) (auto-?)?)?generated\b.*\bdo not (edit|modify))/im;

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** A path that is named is always read or entered. The rules for leaving out apply to what lies beneath it. */
export function* sourceFiles(paths: readonly string[], options: WalkOptions): Generator<SourceFile> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) {
    throw new CompatError("usage", `There is no file or folder "${missing}".`, { hint: "Name your tool's source." });
  }
  const isExcluded = pathTest(options.exclude ?? []);
  const visited = new Set<string>();

  function* file(path: string, root: string): Generator<SourceFile> {
    if (visited.has(resolve(path))) return;
    visited.add(resolve(path));
    const read = readSource(path, path === root || options.everything === true);
    const ownPath = pathWithin(".", path) ?? withSlashes(path === root ? basename(path) : relative(root, path));
    if (typeof read === "string") options.onSkip(read, path);
    else if (read) yield { path, ownPath, ...read };
  }

  function* folder(path: string, root: string, inherited: IgnoreFile[]): Generator<SourceFile> {
    const ignoreFiles = options.everything ? [] : [...inherited, ...ignoreFile(path, ".gitignore")];
    let entries: Dirent[];
    try {
      entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch {
      return options.onSkip("unreadable", path);
    }
    entries = entries.filter((entry) => entry.name !== ".git" && (entry.isDirectory() || isSourceName(entry.name)));
    const reasonFor = (entry: Dirent): SkipReason | undefined => {
      const isFolder = entry.isDirectory();
      const full = resolve(path, entry.name);
      if (isExcluded(full, isFolder)) return "excluded";
      if (options.everything) return undefined;
      const isWanted = options.evenIfIgnored?.some((each) => each.test(`${basename(dirname(full))}/${entry.name}`));
      if (!isWanted && isIgnored(full, isFolder, ignoreFiles)) return "ignored";
      return LEFT_OUT.find(([, folders, files]) => (isFolder ? folders : files).test(entry.name))?.[0];
    };
    const reasons = withinTime(IGNORE_LIMIT_MS, () => entries.map(reasonFor));
    if (!reasons) {
      throw new CompatError("usage", `A .gitignore or --exclude pattern takes too long to match in ${path}.`, {
        hint: "Use fewer wildcards in it, or pass --no-ignore.",
      });
    }
    for (const [index, entry] of entries.entries()) {
      const inner = join(path, entry.name);
      const reason = reasons[index];
      if (reason) options.onSkip(reason, inner);
      else if (entry.isDirectory()) yield* folder(inner, root, ignoreFiles);
      else if (entry.isFile()) yield* file(inner, root);
      // A link may loop, or lead out of the project. What lies inside it is read under its own name.
      else if (entry.isSymbolicLink() && !leadsInto(inner, paths)) options.onSkip("link", inner);
    }
  }

  for (const path of paths) {
    const stats = statSync(path);
    if (stats.isDirectory()) yield* folder(path, path, ignoreFilesAbove(resolve(path)));
    else if (stats.isFile()) yield* file(path, path);
    else options.onSkip("unreadable", path);
  }
}

const leadsInto = (link: string, roots: readonly string[]) =>
  existsSync(link) && roots.some((root) => pathWithin(realpathSync(root), realpathSync(link)) !== null);

/** A test of paths against patterns as in `.gitignore`, from the working directory. */
export function pathTest(patterns: readonly string[]): (path: string, isFolder?: boolean) => boolean {
  const files = [{ folder: resolve(), rules: ignore({ ignorecase: false }).add(patterns) }];
  return (path, isFolder = false) => isIgnored(resolve(path), isFolder, files);
}

function ignoreFile(folder: string, name: string): IgnoreFile[] {
  const path = join(folder, name);
  try {
    if (!statSync(path).isFile()) return [];
    return [{ folder: resolve(folder), rules: ignore({ ignorecase: false }).add(readFileSync(path, "utf8")) }];
  } catch {
    return [];
  }
}

/** The repository's rules that reach into this folder. A folder that they ignore was named on purpose, so none apply. */
function ignoreFilesAbove(start: string): IgnoreFile[] {
  const found: IgnoreFile[] = [];
  const root = repositoryOf(start);
  if (root === undefined) return [];
  let folder = start;
  while (folder !== root) {
    folder = dirname(folder);
    found.unshift(...ignoreFile(folder, ".gitignore"));
  }
  found.unshift(...ignoreFile(folder, ".git/info/exclude"));
  return withinTime(IGNORE_LIMIT_MS, () => isIgnored(start, true, found)) ? [] : found;
}

/** As in git, the innermost file with a matching rule decides. */
function isIgnored(path: string, isFolder: boolean, files: readonly IgnoreFile[]): boolean {
  for (const { folder, rules } of files.toReversed()) {
    // For a path outside the working directory, `--exclude` can still match by name.
    const inner = withSlashes(relative(folder, path)).replace(/^(\.\.(\/|$))+/, "");
    if (!ignore.isPathValid(inner)) continue;
    const { ignored, unignored } = rules.test(isFolder ? `${inner}/` : inner);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The file's text, the reason to skip it, or null if it is a binary file that no name marks as source. */
function readSource(path: string, anyText: boolean): Pick<SourceFile, "language" | "text"> | SkipReason | null {
  const isKnown = anyText || languageOf(path, "") !== "text";
  try {
    if (statSync(path).size > MAX_FILE_BYTES) return "huge";
    const bytes = readFileSync(path);
    if (!isKnown && bytes.includes(0) && bytes[0] !== 0xff && bytes[0] !== 0xfe) return null;
    const text = decodeText(bytes, path).replace(/\r\n?/g, "\n");
    if (text.includes("\0") && !/^[^\0]{200}/.test(text)) return "binary";
    const read = { language: languageOf(path, text), text };
    if (anyText) return read;
    if (GENERATED.test(text.slice(0, 600))) return "generated";
    const isMinified = text.length > 5000 && text.length / text.split("\n").length > MINIFIED_LINE_LENGTH;
    return isMinified && read.language !== "markdown" ? "minified" : read;
  } catch (error) {
    return error instanceof CompatError ? "undecodable" : "unreadable";
  }
}
