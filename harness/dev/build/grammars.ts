// Copies what `scan` parses with into the package: its queries, and three grammars from a package of 50 MB.
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { packagePath } from "../../../recorders/package-path.js";

const { resolve } = createRequire(import.meta.url);

cpSync(packagePath("harness/releases/scan/source/queries"), packagePath("dist/grammars"), { recursive: true });
for (const language of ["swift", "toml", "json"]) {
  const name = `tree-sitter-${language}.wasm`;
  cpSync(resolve(`tree-sitter-wasms/out/${name}`), packagePath(`dist/grammars/${name}`));
}
