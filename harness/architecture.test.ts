import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { PROFILES } from "../profiles/agents.js";
import { AGENTS } from "../recorders/agents.js";

const root = join(import.meta.dirname, "..");
/** The two registries, and a list of everyday words that decides nothing about any agent. */
const MAY_NAME_AGENTS = ["profiles/agents.ts", "recorders/agents.ts", "recorders/redaction/ordinary.ts"];

/** What each folder may import besides itself. Types count too. */
const LAYERS = {
  profiles: [],
  recorders: ["profiles/screen/", "profiles/json.js"],
  reports: ["profiles/", "recorders/timeline/", "recorders/fixture/"],
  harness: ["profiles/", "recorders/", "reports/"],
};

/** The folders of harness/. Each may import only those in later rows. */
const HARNESS_ROWS = [
  ["dev"],
  ["cli"],
  ["test"],
  ["integrate", "releases"],
  ["live"],
  ["judge"],
  ["corpus"],
  ["controller", "scenario"],
];
const rowOf = (path) => HARNESS_ROWS.findIndex((row) => row.includes(path.split("/")[1]));

/** The packages that do no I/O, and so may serve a profile. */
const PURE_PACKAGES = /^(semver|typebox|get-east-asian-width|json-canonicalize|node:crypto)(\/|$)/;

const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\\.)|\/\/.*|\/\*[\s\S]*?\*\//g;
const IMPORT =
  /^(?:import|export)\s+(type\s)?(?:[\w\s{},*$]*?from\s*)?"([^"]+)"|(typeof\s)?\b(?:import|require)\(\s*["`]([^"`]+)/gm;

const withoutComments = (source) => source.replace(STRING_OR_COMMENT, (_, kept) => kept ?? "");

function violations(file, source, agents) {
  const code = withoutComments(source);
  const layer = file.split("/")[0];
  const folderOf = (path) => agents.find((agent) => new RegExp(`^(profiles|recorders)/${agent}/`).test(path));
  const found = [];
  for (const [, typeWord, named, typeOf, called] of code.matchAll(IMPORT)) {
    const specifier = named ?? called;
    const typeOnly = Boolean(typeWord ?? typeOf);
    const target = specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : null;
    const isSchema = target ? target.endsWith(".schema.js") : /^typebox(\/|$)/.test(specifier);
    if (isSchema && !typeOnly && !file.endsWith(".schema.ts") && !file.startsWith("harness/dev/build/")) {
      found.push(`loads the schema ${specifier} at run time`);
    }
    if (!target) {
      if (layer === "profiles" && !typeOnly && !PURE_PACKAGES.test(specifier)) found.push(`may do I/O by ${specifier}`);
      continue;
    }
    const allowed = [`${layer}/`, ...LAYERS[layer], ...(layer === "recorders" ? ["validators/"] : [])];
    if (!allowed.some((prefix) => target.startsWith(prefix))) found.push(`may not import ${target}`);
    const isOtherFolder = target.startsWith("harness/") && target.split("/")[1] !== file.split("/")[1];
    if (layer === "harness" && isOtherFolder && rowOf(target) <= rowOf(file)) found.push(`may not import ${target}`);
    if (/\.(test|testkit)\.js$/.test(target)) found.push(`imports the test code ${target}`);
  }
  if (!MAY_NAME_AGENTS.includes(file)) {
    const words = code
      // A schema's descriptions are documentation, as comments are.
      .replace(file.endsWith(".schema.ts") ? /description:\s*"(?:\\.|[^"\\])*"/g : /^/, "")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[^a-z]+/);
    for (const agent of agents) if (agent !== folderOf(file) && words.includes(agent)) found.push(`names ${agent}`);
  }
  return found;
}

/** Cycles between files, and between folders of harness/ that have the same parent. Types count too. */
function cycles(sources) {
  const edges = new Map();
  const link = (from, to) => edges.set(from, new Set(edges.get(from)).add(to));
  for (const [file, source] of sources) {
    for (const [, , named, , called] of withoutComments(source).matchAll(IMPORT)) {
      if (!(named ?? called).startsWith(".")) continue;
      const target = posix.join(posix.dirname(file), named ?? called).replace(/\.js$/, ".ts");
      link(file, target);
      const [from, to] = [file, target].map((path) => posix.dirname(path).split("/"));
      const fork = from.findIndex((name, depth) => name !== to[depth]);
      if (from[0] === "harness" && fork > 0 && to[fork])
        link(...[from, to].map((path) => path.slice(0, fork + 1).join("/")));
    }
  }
  const found = [];
  const done = new Set();
  function visit(node, path) {
    if (path.includes(node)) found.push([...path.slice(path.indexOf(node)), node].join(" > "));
    else if (!done.has(node)) for (const next of edges.get(node) ?? []) visit(next, [...path, node]);
    done.add(node);
  }
  for (const node of edges.keys()) visit(node, []);
  return found;
}

const SOURCES = new Map(
  Object.keys(LAYERS).flatMap((layer) =>
    readdirSync(join(root, layer), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts") && !/\.(test|testkit)\.ts$/.test(path))
      .map((path) => [`${layer}/${path}`, readFileSync(join(root, layer, path), "utf8")]),
  ),
);

test("every source file keeps to the import rules, and only an agent's own folders name it", () => {
  const agents = [...new Set(["codex", "claude", ...AGENTS.map((agent) => agent.id)])];
  expect([...SOURCES.keys()]).toContain("harness/cli/main.ts");
  const found = [...SOURCES].flatMap(([file, source]) =>
    violations(file, source, agents).map((violation) => `${file} ${violation}`),
  );
  expect(found).toEqual([]);
});

test("harness/ has at most ten folders, each in a row", () => {
  const folders = readdirSync(join(root, "harness"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(HARNESS_ROWS.flat().sort());
  expect(folders.length).toBeLessThanOrEqual(10);
});

test("no files import each other in a cycle, and no folders of harness/ do", () => {
  expect(cycles(SOURCES)).toEqual([]);
});

test("both registries hold the same agents", () => {
  expect(Object.keys(PROFILES).sort()).toEqual(AGENTS.map((agent) => agent.id).sort());
});

describe("the rules themselves", () => {
  test.each([
    [{ "a/x.ts": "./y.js", "a/y.ts": "./x.js" }, "a/x.ts > a/y.ts > a/x.ts"],
    [{ "harness/a/x.ts": "../b/y.js", "harness/b/z.ts": "../a/w.js" }, "harness/a > harness/b > harness/a"],
  ])("%j is a cycle", (imports, cycle) => {
    const sources = Object.entries(imports).map(([file, target]) => [file, `import type { T } from "${target}";`]);
    expect(cycles(new Map(sources))).toEqual([cycle]);
  });

  test.each([
    ["harness/judge/a.ts", 'import { x } from "../live/x.js";', "may not import harness/live/x.js"],
    ["harness/releases/a.ts", 'import { x } from "../integrate/x.js";', "may not import harness/integrate/x.js"],
    ["profiles/a.ts", 'import { x } from "../recorders/error.js";', "may not import recorders/error.js"],
    ["profiles/a.ts", 'import { readFileSync } from "node:fs";', "may do I/O by node:fs"],
    ["recorders/a.ts", 'import type {\n  P,\n} from "../profiles/profile.js";', "may not import profiles/profile.js"],
    ["reports/a.ts", 'const x = await import("../harness/x.js");', "may not import harness/x.js"],
    ["reports/a.ts", 'export * from "../recorders/install/x.js";', "may not import recorders/install/x.js"],
    ["harness/cli/a.ts", 'import { type R } from "./r.schema.js";', "loads the schema ./r.schema.js at run time"],
    ["harness/cli/a.ts", 'import "./fake.testkit.js";', "imports the test code harness/cli/fake.testkit.js"],
    ["harness/a.ts", 'const url = "http://x"; if (id === "acme") stop();', "names acme"],
    ["harness/a.ts", "const isAcme = true;", "names acme"],
    ["recorders/other/a.ts", 'import { x } from "../acme/x.js";', "names acme"],
  ])("%s: %s", (file, source, violation) => {
    expect(violations(file, source, ["acme", "other"])).toEqual([violation]);
  });

  test.each([
    ["harness/a.ts", 'import type { R } from "../reports/result.schema.js"; // Acme 1.2 does this'],
    ["recorders/acme/a.ts", 'import { x } from "../../profiles/screen/keys.js"; const home = ".acme";'],
    ["recorders/agents.ts", 'import { acme } from "./acme/recorder.js";'],
  ])("allows %s: %s", (file, source) => {
    expect(violations(file, source, ["acme"])).toEqual([]);
  });
});
