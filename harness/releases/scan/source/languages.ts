// Which grammar reads which file. Any other text file is read by plain-text.ts.
import { basename, extname } from "node:path";

const EXTENSIONS = {
  typescript: "ts mts cts",
  tsx: "tsx js jsx mjs cjs",
  python: "py pyi pyw",
  go: "go",
  rust: "rs",
  swift: "swift",
  ruby: "rb rake",
  bash: "sh bash zsh ksh bats tmux",
  toml: "toml",
  json: "json jsonc json5",
  yaml: "yaml yml",
  markdown: "md mdx mdc markdown",
};
export type Language = keyof typeof EXTENSIONS | "text";

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) =>
    list.split(" ").map((extension) => [`.${extension}`, language as Language]),
  ),
);

const INTERPRETERS: [RegExp, Language][] = [
  [/\b(ba|z|k|da)?sh\b/, "bash"],
  [/\b(python|uv)/, "python"],
  [/\b(node|bun|deno|tsx)\b/, "tsx"],
  [/\bruby\b/, "ruby"],
];

/** Pictures, archives, styles, logs and the like, which cannot drive an agent. */
const NOT_SOURCE =
  /\.(png|jpe?g|gif|webp|avif|ic(o|ns)|svg|pdf|mp[34]|mov|webm|wav|ogg|aiff|woff2?|[ot]tf|eot|zip|t?gz|xz|zst|jar|wasm|so|dylib|dll|exe|[oa]|pyc|class|db|sqlite3?|s?css|less|map|lockb?|sum|log|jsonl|ndjson|[ct]sv|snap|cast|patch|diff|pot?|xcstrings|strings|pbxproj)$|^(\.DS_Store|\.\w*ignore|\.gitattributes|LICEN[CS]E.*)$/i;

export const isSourceName = (path: string): boolean => !NOT_SOURCE.test(basename(path));

export const isData = (language: Language): boolean => /^(json|toml|yaml)$/.test(language);

export function languageOf(path: string, text: string): Language {
  const shebang = /^#!.*/.exec(text)?.[0] ?? "";
  const byInterpreter = INTERPRETERS.find(([pattern]) => pattern.test(shebang))?.[1];
  return BY_EXTENSION.get(extname(path).toLowerCase()) ?? byInterpreter ?? "text";
}
