// What the code does with a literal. The value is followed up the tree, through lists, constants and loops, to each
// place where it is used.
import { type Source, stringOf, targetOf, textOf } from "./source.js";
import { contains, enclosing, type Node, remembered } from "./tree.js";

/** The most telling first. `mapped`: a key of a table. `stored`: a value in one, or a constant that the file never uses. */
const ROLES = ["pattern", "searched", "compared", "key", "mapped", "passed", "stored", "written", "shown"] as const;
export type Role = (typeof ROLES)[number];

export interface Usage {
  role: Role;
  /** The expression that stands for the literal at that place. */
  at: Node;
  /** The function or program that takes it. */
  callee?: string;
  /** Letters as in `(?isx)`, and `^` for a test of how a text starts. */
  flags?: string;
  syntax?: "basic" | "awk" | "sed" | "jq" | "glob";
  /** The variable or constant that brought it there. */
  via?: Node;
  /** It is one of a list. */
  listed?: boolean;
  /** It is passed as a named argument. */
  keyword?: boolean;
}

const MAX_REFERENCES = 30;

/** By the last two parts of the callee, in lower case and without underscores. The first match decides. */
const CALLS: [RegExp, Role | "same" | "prefix"][] = [
  [
    /^(console|log|logger|logging|slog|tracing|errors)\.|(^|\.)(e?print(ln|f)?|fprint\w*|puts|echo|log\w*|debugf?|infof?|warn\w*|\w*errorf?|\w*exception|fatal\w*|panic|bail|anyhow|die|usage|addargument|addoption|option|bool(var)?p?)$/,
    "shown",
  ],
  [
    /(regexp?|nsregularexpression|mustcompile)$|^(re|regexp?|regexbuilder|regexset|pattern)\.(?!escape|quote)/,
    "pattern",
  ],
  [/(^|\.)(startswith|hasprefix|startwith|stripprefix|removeprefix|trimprefix|cutprefix|starts)$/, "prefix"],
  [
    /contains|(^|\.)(includes?|has(suffix)?|ends?with|(last)?index(of)?|r?find|r?split|count|search|match(es)?|test|range|cut|some|any|every|all|expect(exact)?|(wait|poll)\w*)$/,
    "searched",
  ],
  [/(^|\.)(equal\w*|eq\w*|literal|enum|oneof)$/, "compared"],
  [/(^|\.)(get\w*|dig|fetch|pointer|pop|(str|string|json)(at|field|value)?)$/, "key"],
  [/(^|\.)(write\w*|render\w*|append|push\w*|text|span|raw|styled|show\w*|emit|t|send(keys?|line|text)?)$/, "written"],
  [
    /(^|\.)(set|frozenset|tuple|list|vec|of|from|freeze|new|byte|sprintf|format|concat|dedent|escape|quotemeta|to_?\w+|as\w+|into\w*|iter|lower\w*|casefold|trim\w*|strip|join|map|ord|(code|char)(point|code)at|normali[sz]e\w*)$/,
    "same",
  ],
];
/** Keys that say what sort of record an object is. Reading `row.type` says nothing of one table's value. */
const COMMON_KEY = /^(type|kind|name|role|id|method|value|label|title|description|message)$/i;

/** Such as `re.compile` or `pane.includes`. */
export function calleeOf(args: Node, source: Source): string {
  const callee = source.text.slice(Math.max(args.parent?.start ?? 0, args.start - 80), args.start);
  const parts = callee.replace(/^new\s+|(::)?<[^<>]*>$|[_!?\s]/g, "").split(/\.|::/);
  return parts
    .slice(-2)
    .map((part) => /\w*$/.exec(part)?.[0])
    .join(".")
    .toLowerCase();
}

export function isLogLine(statement: Node, source: Source): boolean {
  const args = statement.children.find(({ kind }) => kind === "arguments");
  const callee = args
    ? calleeOf(args, source)
    : statement.kind === "command"
      ? textOf(statement, source).split(" ")[0]
      : "";
  return CALLS[0]?.[0].test(callee ?? "") === true;
}

function flagsIn(call: Node, source: Source): string {
  // Rust's builder takes its flags after the call.
  const whole = call.parent?.kind === "member" ? (call.parent.parent ?? call) : call;
  const text = textOf(whole, source).slice(-200);
  const letters =
    /RegExp\(/.test(source.text.slice(call.start, call.start + 12)) &&
    /["']([a-z]+)["'],?\s*\)$/.exec(textOf(call, source))?.[1];
  return [
    letters || "",
    /\bre\.I\b|ignore_?(ascii_)?case|case_?insensitive|EqualFold/i.test(text) ? "i" : "",
    /\bre\.S\b|DOTALL|dot_?matches/i.test(text) ? "s" : "",
    /\bre\.X\b|VERBOSE|EXTENDED|ignore_whitespace|allowComments/.test(text) ? "x" : "",
  ].join("");
}

/** The role of a word of a shell command. */
function inCommand(word: Node, command: Node, source: Source): Omit<Usage, "at"> {
  const words = command.children.slice(0, 50).map((child) => stringOf(child, source));
  const callee = words.find((each) => /^([ef]?grep|rg|[gm]?awk|perl|sed|jq)$/.test(each)) ?? words[0] ?? "";
  const options = words.filter((each) => /^--?[a-zA-Z][\w-]*$/.test(each));
  const has = (letters: string, long: string) =>
    options.some((each) => new RegExp(`^-[a-zA-Z]*[${letters}]|^--(${long})`).test(each));
  if (options.includes(stringOf(word, source)) || word === command.children[0]) return { role: "passed", callee };
  const flags = has("i", "ignore-case") && callee !== "sed" ? "i" : "";
  const isExtended = /^(egrep|rg)$/.test(callee) || has(callee === "sed" ? "Er" : "EP", "extended|perl|regexp-ext");
  if (/grep$|^rg$/.test(callee)) {
    if (callee === "fgrep" || has("F", "fixed")) return { role: "searched", callee, flags };
    return { role: "pattern", callee, flags, syntax: isExtended ? undefined : "basic" };
  }
  if (callee === "sed") return { role: "pattern", callee, syntax: "sed", flags: isExtended ? "E" : "" };
  if (/awk$|^(jq|perl)$/.test(callee)) return { role: "pattern", callee, syntax: callee === "jq" ? "jq" : "awk" };
  const role = CALLS.find(([pattern]) => pattern.test(callee.replaceAll("_", "").toLowerCase()))?.[1];
  // What `echo` prints into a file or a pipe is not a message.
  const isRedirected = /^\s*(>>?\s*[^&\s]|\|[^|])/.test(source.text.slice(command.end, command.end + 20));
  return { role: role === "searched" || (role === "shown" && !isRedirected) ? role : "passed", callee };
}

function follow(start: Node, source: Source, known: Omit<Usage, "role" | "at">, seen: Set<Node>): Usage[] {
  let state = known;
  let at = start;
  const end = (role: Role, more?: Partial<Usage>): Usage[] => [{ ...state, role, at, ...more }];
  const references = (name: Node | undefined, scope: Node | undefined, otherwise: Role): Usage[] => {
    const found = (name ? (source.names.get(textOf(name, source)) ?? []) : [])
      .filter((each) => each !== name && !seen.has(each) && (!scope || contains(scope, each)))
      .slice(0, Math.max(0, MAX_REFERENCES - seen.size));
    for (const each of found) seen.add(each);
    const usages = found.flatMap((each) => follow(each, source, { ...state, via: each }, seen));
    return usages.length > 0 ? usages : end(otherwise);
  };
  const called = (args: Node, isReceiver: boolean): Usage[] | undefined => {
    const callee = calleeOf(args, source);
    const role = CALLS.find(([pattern]) => pattern.test(callee))?.[1];
    const flags = (state.flags ?? "") + flagsIn(args.parent ?? args, source);
    // Rust's `Some("x")` wraps a value.
    if (role === "same" || callee === "some") {
      if (/lower|casefold/.test(callee)) state = { ...state, flags: `${flags}i` };
      return undefined;
    }
    if (role === "pattern") {
      const isPattern = args.children[0] === at || !callee.startsWith("re.");
      // The compiled pattern is followed on, to find what it is an alternative to.
      const later = isPattern && args.parent ? follow(args.parent, source, state, seen) : [];
      return isPattern
        ? [...end(role, { callee, flags }), ...later.map((each) => ({ ...each, role, flags }))]
        : end("passed");
    }
    if (role === "prefix") return end("searched", { callee, flags: `${flags}^` });
    const isMember = /^matches$/.test(callee) || (isReceiver && state.listed && /contains|include|has$/.test(callee));
    if (role === "searched") return end(isMember ? "compared" : role, { callee, flags });
    // The second argument of `get` is a default.
    return end(role === "key" && callee.endsWith("get") && args.children[0] !== at ? "written" : (role ?? "passed"), {
      callee,
    });
  };

  for (let parent = at.parent; parent; at = parent, parent = at.parent) {
    const isFirst = parent.children[0] === at;
    const shell = source.language === "bash" ? ({ syntax: "glob" } as const) : {};
    if (at.slot === "label") return end("compared", shell);
    if (at.slot === "field") return end("key");
    if (at.slot === "condition") return end("passed");
    switch (parent.kind) {
      case "equal":
      case "unequal":
      case "order":
        // In `title == ""` it is the variable that is tested, and not what it was set to.
        if (
          (at !== start || state.via) &&
          !state.listed &&
          parent.children.some((each) => each !== at && each.kind === "string" && each.children.length === 0)
        )
          return end("written");
        return /=~\s*$/.test(source.text.slice(at.start - 4, at.start)) ? end("pattern") : end("compared", shell);
      case "in":
        return end(isFirst ? "searched" : "compared");
      case "list":
        state = { ...state, listed: true };
        break;
      case "index":
        if (isFirst && parent.children.length > 1) break;
        return end(parent.parent?.kind === "assign" && parent.parent.children[0] === parent ? "written" : "key");
      case "call":
      case "arguments": {
        const args = parent.kind === "call" ? parent.children.find(({ kind }) => kind === "arguments") : parent;
        const isCallback = !args && /\.(any|all|contains|first)\b/.test(textOf(parent, source).slice(0, 400));
        const usages = isCallback ? end("searched") : args && args !== at && called(args, parent.kind === "call");
        if (usages) return usages;
        break;
      }
      case "command": {
        const usage = inCommand(at, parent, source);
        // A command inside a string is whatever that string is.
        if (usage.role !== "passed" || parent.parent?.value === undefined) return end(usage.role, usage);
        break;
      }
      case "pair": {
        if (isFirst)
          return end(parent.parent?.parent?.slot === "label" || parent.parent?.slot === "label" ? "key" : "mapped");
        if (parent.parent?.kind === "arguments") state = { ...state, keyword: true };
        if (
          parent.parent?.kind === "arguments" ||
          parent.parent?.slot === "label" ||
          parent.parent?.parent?.slot === "label"
        )
          break;
        const [key] = parent.children;
        if (enclosing(parent, "function")) return end(state.listed ? "stored" : "written");
        const read =
          key?.kind === "name" && !COMMON_KEY.test(textOf(key, source)) ? references(key, undefined, "stored") : [];
        return [...read, ...end("stored")];
      }
      case "assign": {
        if (isFirst) return [];
        const isField = parent.children[0]?.kind !== "name";
        const scope = enclosing(parent, "function");
        if (isField && scope && !/^(self|this)\b/.test(textOf(parent, source))) return end("written");
        return references(targetOf(parent), isField ? undefined : scope, scope && !isField ? "written" : "stored");
      }
      case "loop": {
        const variable = parent.children.find((child) => child.kind === "name" && textOf(child, source) !== "_");
        return at === variable ? [] : references(variable, enclosing(parent, "function"), "passed");
      }
      case "attribute":
        return end(
          /\b(rename|alias)\s*=\s*$/.test(source.text.slice(start.start - 12, start.start)) ? "compared" : "shown",
        );
      case "throw":
        return end("shown");
      case "return":
      case "function":
      case "block":
      case "case":
      case "if":
        return end(state.listed || source.language === "text" ? "stored" : "written");
    }
  }
  return end("stored");
}

/** Every place where the literal is used, the most telling first. */
export const usagesOf = remembered((node: Node, source: Source): [Usage, ...Usage[]] => {
  const usages = follow(node, source, {}, new Set());
  if (node.kind === "regex") {
    const letters = /[a-z]*$/.exec(textOf(node, source))?.[0] ?? "";
    // In Ruby, `m` lets a dot match a line end.
    const flags = source.language === "ruby" ? letters.replace("m", "s") : letters;
    for (const usage of usages) Object.assign(usage, { role: "pattern", flags });
  }
  const [first = { role: "stored", at: node }, ...rest] = usages.sort(
    (a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role),
  );
  return [first, ...rest];
});

export const roleOf = (node: Node, source: Source): Role => usagesOf(node, source)[0].role;

/** True if the code looks for the literal in something else. */
export const isTest = (role: Role): boolean => role === "pattern" || role === "searched" || role === "compared";
