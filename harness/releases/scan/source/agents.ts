// Which agent a piece of code is for, by the names around it.
import { basename } from "node:path";
import { nameOf, wordsIn } from "./context.js";
import { calleeOf, roleOf, usagesOf } from "./roles.js";
import { type Source, stringOf, textOf } from "./source.js";
import { descendants, enclosing, type Node, remembered } from "./tree.js";

/**
 * `named`: its function, branch, table or file is named after the agent. `mentioned`: its file names the agent.
 * `open`: its file names no agent. `elsewhere`: its file names only others. `other`: it is named after another.
 */
export type Attribution = "named" | "mentioned" | "open" | "elsewhere" | "other";

const OTHER_AGENTS = "gemini opencode aider copilot qwen kimi goose droid cline kiro grok antigravity auggie".split(
  " ",
);
/** These are everyday words too, so they count only as a whole value or path, before `cli` or `agent`, or beside a twin with a known name. */
const EVERYDAY_AGENTS = ["cursor", "amp", "pi", "crush"];

export const isAgentName = (word: string, source: Source): boolean =>
  source.agents.includes(word) || OTHER_AGENTS.includes(word) || EVERYDAY_AGENTS.includes(word);

const anyAgent = remembered(
  (agents: string[]) => new RegExp([...agents, ...OTHER_AGENTS, ...EVERYDAY_AGENTS].join("|"), "i"),
);

function agentsIn(label: string, source: Source): string[] {
  if (!anyAgent(source.agents).test(label)) return [];
  const hasTwin = (word: string) =>
    source.agents.some((agent) => lowerText(source).includes(label.toLowerCase().replace(word, agent)));
  return wordsIn(label.replace(/OpenCode/g, "Opencode")).filter(
    (word, at, words) =>
      isAgentName(word, source) &&
      (!EVERYDAY_AGENTS.includes(word) ||
        words.length === 1 ||
        /^(cli|agent)$/.test(words[at + 1] ?? "") ||
        hasTwin(word)),
  );
}

const lowerText = remembered(({ text }: Source) => text.toLowerCase());

export const mentionsOf = remembered((source: Source): string[] =>
  [...source.agents, ...OTHER_AGENTS].filter(
    (agent) => lowerText(source).includes(agent) || source.ownPath.toLowerCase().includes(agent),
  ),
);

/** The agents that a node is named after, or that a table's own entry names, as `{ id: "…" }` does. */
const namedBy = remembered((node: Node, source: Source): string[] => {
  const own = agentsIn(nameOf(node, source) ?? "", source);
  if (own.length > 0) return own;
  return node.children.flatMap(({ kind, children: [key, value] }) => {
    const isEntry =
      kind === "pair" &&
      key &&
      value?.kind === "string" &&
      /agent|^.?(id|name|provider|tool|cli|command|binary).?$/i.test(textOf(key, source));
    return isEntry && !/\s/.test(stringOf(value, source)) ? agentsIn(stringOf(value, source), source) : [];
  });
});

/** The agents that a branch is taken for, as in `if kind == "…"` or `case .name:`. */
const branchFor = remembered((branch: Node, source: Source): string[] => {
  const parts = branch.children
    .filter(({ slot }) => slot === "condition" || slot === "label")
    .flatMap((each) => descendants(each));
  if (parts.some(({ kind }) => kind === "not" || kind === "unequal")) return [];
  const isLocal = (each: Node) =>
    each.kind === "name" &&
    !(each.parent?.kind === "member" && each.start > each.parent.start) &&
    branch.kind === "if" &&
    /^[a-z]/.test(textOf(each, source));
  return parts
    .filter(
      (each) => (each.kind === "string" || each.kind === "name") && !isLocal(each) && !/\s/.test(textOf(each, source)),
    )
    .flatMap((each) => agentsIn(textOf(each, source), source));
});

const nearestNames = remembered((node: Node, source: Source): string[] => {
  const { parent } = node;
  const isInBranch = (parent?.kind === "if" || parent?.kind === "case") && node.slot === undefined;
  const names = [...namedBy(node, source), ...(isInBranch ? branchFor(parent, source) : [])];
  return names.length > 0 || !parent ? names : nearestNames(parent, source);
});

const namedByPath = remembered((source: Source) =>
  source.ownPath
    .split("/")
    .map((part) => agentsIn(part.replace(/(?<=.)\.\w+$/, ""), source))
    .findLast(({ length }) => length > 0),
);

export function attributionOf(node: Node, source: Source, agent: string): Attribution {
  if (source.declaredFor !== undefined) return source.declaredFor.includes(agent) ? "named" : "other";
  const mentions = mentionsOf(source);
  let names = nearestNames(node, source);
  if (names.length === 0) {
    const atUses = usagesOf(node, source).map(({ at }) => nearestNames(at, source));
    names = atUses.every(({ length }) => length > 0) ? atUses.flat() : [];
  }
  if (names.length > 0) return names.includes(agent) ? "named" : "other";
  const inPath = namedByPath(source);
  if (inPath?.includes(agent)) return "named";
  // A folder's name is weaker than what the file itself says, but the file's own name is not.
  if (mentions.includes(agent) && agentsIn(basename(source.ownPath), source).length === 0) return "mentioned";
  return inPath ? "other" : mentions.length > 0 ? "elsewhere" : "open";
}

/** The words of a file's path, strings, calls and lasting names: all but local variables, comments and log lines. */
export const vocabularyOf = remembered((source: Source): string => {
  const parts = descendants(source.root).flatMap((node) => {
    if (node.kind === "string")
      return node.end - node.start < 400 && roleOf(node, source) !== "shown" ? stringOf(node, source) : [];
    if (node.kind === "arguments") return calleeOf(node, source).replace(/.*\./, "");
    const isKey = node.kind === "name" && node.parent?.kind === "member" && node.start > node.parent.start;
    return isKey || (node.kind === "name" && !enclosing(node, "function"))
      ? textOf(node, source)
      : (nameOf(node, source) ?? []);
  });
  return [source.ownPath, ...new Set(parts)].join("\n");
});
