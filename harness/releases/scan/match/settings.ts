// Matches settings by their file, key and value: in a settings file, in code that writes one, after `-c`, and as the
// options of an SDK.
import { literally } from "../../../../recorders/fixture/strings.js";
import { groupBy } from "../../../../reports/wording.js";
import { positionOf } from "../../facts/fact.js";
import type { FactChange } from "../../history/net.js";
import { breakOf, type Comparison } from "../releases.js";
import { attributionOf } from "../source/agents.js";
import { labelsOf } from "../source/context.js";
import { isData } from "../source/languages.js";
import { isTest, usagesOf } from "../source/roles.js";
import { type Source, stringOf, textOf } from "../source/source.js";
import { type Node, remembered } from "../source/tree.js";
import {
  CHECKS_VERSION,
  DOCUMENTATION,
  type Doubt,
  KEPT_FOR_OLD,
  type Matcher,
  type Place,
  type Rule,
} from "./matcher.js";

export const SETTING_RULES = {
  refused: { id: "setting-refused", sentence: "is a setting that stops the start", harm: 1 },
  ignored: { id: "setting-ignored", sentence: "is a setting that has no effect", harm: 2 },
} satisfies Record<string, Rule>;

interface Case extends Place {
  /** The levels at which it broke, such as `project`. */
  levels: string[];
  /** The key is spelt another way, as an SDK's option or a constant is. */
  isRespelled: boolean;
}

const bare = (key: string) => key.toLowerCase().replace(/[^a-z]/g, "");
const isBroken = (result: unknown) => /^(has no effect|stops the start)/.test(String(result));

/** For each key and value, its changes at each level. */
const brokenIn = remembered(({ changes, index, to }: Comparison) => {
  const broken = changes.filter(
    ({ fact, before, after }) =>
      fact.what === "setting" && /^(takes effect|is accepted)/.test(String(before?.value)) && isBroken(after?.value),
  );
  return [...groupBy(broken, ({ fact }) => `${fact.kind} ${fact.value}`).values()].map((all) => {
    const { kind = "", value = "" } = (all[0] as FactChange).fact;
    const key = kind.split(".").at(-1) ?? "";
    // A level that was first tried after the change has no change of its own.
    const levels = index.facts
      .filter((fact) => fact.what === "setting" && fact.kind === kind && (fact.value ?? "") === value)
      .filter(({ spans }) =>
        isBroken(spans.findLast(({ first }) => positionOf(index, first) <= positionOf(index, to))?.value),
      );
    return {
      all,
      levels: levels.map(({ path = "" }) => path),
      key,
      value,
      written: new RegExp(`\\b${literally(key)}\\W{0,3}[=:][\\s"'\\\\]*${literally(value)}\\b`),
    };
  });
});

/** The expressions that name a settings file, as they are written. */
const pathsIn = remembered((source: Source) =>
  source.literals
    .filter((node) => /\.(json|toml)$/.test(stringOf(node, source)) && usagesOf(node, source)[0].role !== "shown")
    .map((node) =>
      textOf(/^(block|file)$/.test(node.parent?.kind ?? "") ? node : (node.parent as Node), source)
        .replace(/\s/g, "")
        .slice(0, 400),
    ),
);

export const SETTING_DOUBTS: Doubt<Case>[] = [
  DOCUMENTATION,
  KEPT_FOR_OLD,
  CHECKS_VERSION,
  {
    id: "setting-read",
    sentence: "The code seems to look for this value, not to set it.",
    applies: ({ node, source }) =>
      (isTest(usagesOf(node, source)[0].role) &&
        !(usagesOf(node, source)[0].syntax === "jq" && !stringOf(node, source).includes("=="))) ||
      (node.parent?.kind === "list" &&
        node.parent.children.length > 1 &&
        source.language !== "text" &&
        node.parent.children.every((each) => !stringOf(each, source).startsWith("-"))),
  },
  {
    id: "in-a-sentence",
    sentence: "It stands in a sentence, not in settings.",
    applies: ({ node, source }) => /^(\p{Lu}\p{Ll}+ |\p{Lo})(?!.*( --?[a-z]|\n))/u.test(stringOf(node, source)),
  },
  {
    id: "other-level",
    sentence: "It breaks only in {} settings, and nothing shows that these are.",
    applies: ({ levels, source, comparison }) => {
      const paths = [source.path, ...(isData(source.language) ? [] : pathsIn(source))];
      const isThere = (level: string) =>
        level === "user" || paths.some((path) => comparison.hints.settingsFiles[level]?.test(path));
      return !levels.some(isThere) && !(levels.includes("flag") && levels.length > 1) && levels.join(" or ");
    },
  },
  {
    id: "no-sdk",
    sentence:
      "It breaks if it reaches the agent as a setting, as an SDK's option does. The app-server may still take it.",
    applies: ({ isRespelled }) => isRespelled && { unless: [["sdk"]] },
  },
];

/** The name that a value is set under: its key, or the argument before it. */
function keysOf(node: Node, source: Source): string[] {
  return [node, ...usagesOf(node, source).map(({ at }) => at)].flatMap((at) => {
    const before = at.parent?.kind === "arguments" ? at.parent.children[at.parent.children.indexOf(at) - 1] : undefined;
    return [...labelsOf(at, source).slice(0, 1), ...(before ? [stringOf(before, source)] : [])];
  });
}

/** True if Markdown names a key and gives it no value. */
const isProse = (node: Node, { language, text }: Source) =>
  language === "markdown" && !/^\W{0,3}[=:]/.test(text.slice(node.end, node.end + 4));

export const matchSettings: Matcher = (source, comparison, output) => {
  if (source.language !== "markdown" && comparison.hints.sdk.test(source.text)) output.has(source.root, "sdk");
  for (const { all, levels, key, value, written } of brokenIn(comparison)) {
    if (!source.text.includes(value || key)) continue;
    for (const node of [...source.literals, ...(source.names.get(value) ?? [])]) {
      const text = node.kind === "name" ? value : stringOf(node, source);
      const keys =
        !value && text === key && !isProse(node, source)
          ? [key]
          : value && text === value
            ? keysOf(node, source).filter((each) => bare(each).includes(bare(key)))
            : [];
      if (keys.length === 0 && !written.test(text)) continue;
      const isOwnFile = Object.values(comparison.hints.settingsFiles).some((file) => file.test(source.path));
      if (
        usagesOf(node, source)[0].role === "shown" ||
        (!isOwnFile && attributionOf(node, source, comparison.agent) === "other")
      )
        continue;
      const isRespelled = keys.length > 0 && !keys.some((each) => each.includes(key));
      const found = { node, source, comparison, levels, isRespelled };
      // Some levels are tried on few releases, so the one that shows the change first dates it.
      const change = all.reduce((a, b) =>
        positionOf(comparison.index, b.first) < positionOf(comparison.index, a.first) ? b : a,
      );
      const rule = SETTING_RULES[String(change.after?.value).startsWith("stops") ? "refused" : "ignored"];
      output.find(found, value || key, rule, breakOf(change, comparison), SETTING_DOUBTS);
    }
  }
};
