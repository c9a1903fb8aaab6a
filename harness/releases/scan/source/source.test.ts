import { expect, test } from "vitest";
import { parse } from "./parse.js";
import { roleOf } from "./roles.js";
import { sourceOf, stringOf } from "./source.js";
import { withinTime } from "./time-limit.js";
import { HOLE } from "./tree.js";

const raw = String.raw;
const read = async (language, text) => sourceOf({ language, text, root: await parse(text, language) }, /(?!)/);

test.each([
  ["typescript", raw`a = "it\'s \u203a \u{1F600} \x41"; // "no"`, ["it's › 😀 A"]],
  ["typescript", "a = 'one ' +\n 'two' /* 'no' */; b = 'http://x'", ["one two", "http://x"]],
  ["typescript", "const N = 'Ask'; a = `${N} for ${f('in')} more`", ["Ask", "Ask for @ more", "in"]],
  ["typescript", "a = 'left ' + count + ' right'", ["left @ right"]],
  ["python", '"""A docstring."""\ndef f():\n    "Another."\n    return "kept"  # "no"', ["kept"]],
  ["python", 'a = ("one "\n     \'two\')\nb = "x" \\\n  "y"', ["one two", "xy"]],
  ["python", raw`a = r"\d\?"; b = "\d\t"; c = b"\xe2\x9d\xaf"`, [raw`\d\?`, "\\d\t", "❯"]],
  ["python", 'W = "for"\na = rf"{{x}} {W} {n:3}"\nb = """l1\nl2"""', ["for", "{x} for @", "l1\nl2"]],
  ["python", 'a = ["self", "if", "x"]', ["self", "if", "x"]],
  ["go", 'a := `raw\\n` + "\\033["', ["raw\\n\x1b["]],
  ["rust", 'fn f<\'a>(x: &\'a str) { g(r#"say "hi""#, "a\\\n   b\\u{276f}", \'"\'); }', ['say "hi"', "ab❯", '"']],
  [
    "rust",
    'const A: &str = concat!("a", "b");\n#[cfg(test)]\nmod tests { fn t() { "no"; } }\nconst B: &str = "c";',
    ["a", "b", "c"],
  ],
  ["swift", raw`let a = "n \(count) left"; let b = #"\d "x""#`, ["n @ left", raw`\d "x"`]],
  ["swift", 'let a = """\n  row\n  """', ["\n  row\n  "]],
  [
    "bash",
    raw`# don't
a='it'"'"'s'; b="$n left \$"; c=$'\e[1m'`,
    ["it's", "@ left $", "\x1b[1m"],
  ],
  ["toml", "# 'no'\na = ['\\d', \"\\u203a\"]\nb = '''x\ny'''", ["a", "\\d", "›", "b", "x\ny"]],
  [
    "yaml",
    "# no\nready: esc to interrupt\nlist:\n  - 'it''s'\n  - 3\nlong: >\n  a\n  b\n",
    ["ready", "esc to interrupt", "list", "it's", "3", "long", "a b\n"],
  ],
  ["json", raw`{"k": ["\u203a \"x\""]}`, ["k", '› "x"']],
])("the strings of %s: %s", async (language, text, expected) => {
  const source = await read(language, text);
  expect(source.literals.map((node) => stringOf(node, source).replaceAll(HOLE, "@"))).toEqual(expected);
});

test.each([
  ["python", 'if "x" in pane: pass', "searched"],
  ["python", 'A = ["x"]\nany(each in pane for each in A)', "searched"],
  ["python", 'row.get("x")', "key"],
  ["python", 'row["a"]["x"]', "key"],
  ["python", 'row["x"] = 1', "written"],
  ["python", 'logger.info("%s", "x")', "shown"],
  ["python", 'parser.add_argument("x")', "shown"],
  ["typescript", 'function f() { send({ type: "x" }) }', "written"],
  ["typescript", 'throw new TypeError("x")', "shown"],
  ["typescript", 'const a = ["x"]', "stored"],
  ["typescript", 'const a = new Set(["x"]); a.has(b)', "compared"],
  ["go", 'func f() { strings.Contains(pane, "x") }', "searched"],
  ["rust", 'fn f() { match kind { Some("x") => 1 } }', "compared"],
  ["rust", 'fn f() { matches!(kind, "x" | "y") }', "compared"],
  ["swift", 'let a = row["x"]', "key"],
  ["swift", 'let a = NSRegularExpression(pattern: "x")', "pattern"],
  ["ruby", 'case a\nwhen "x" then 1\nend', "compared"],
  ["bash", 'A=x; grep -q "$A" f', "pattern"],
  ["bash", "[[ $a =~ x ]]", "pattern"],
  ["bash", 'echo "x"', "shown"],
  ["text", 'if (pane.contains("x")) {', "searched"],
])("%s: in %s, x is %s", async (language, text, role) => {
  const source = await read(language, text);
  expect(
    roleOf(
      source.literals.find((node) => stringOf(node, source) === "x"),
      source,
    ),
  ).toBe(role);
});

test("work that backtracks without end is stopped", () => {
  expect(withinTime(20, () => /(a+)+$/.test(`${"a".repeat(60)}!`))).toBeNull();
  expect(withinTime(10_000, () => "done")).toBe("done");
});
