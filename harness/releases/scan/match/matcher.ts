// What every matcher is given, and what it gives back.
import type { Break } from "../../../../reports/scan/scan.schema.js";
import type { Comparison } from "../releases.js";
import { allLabelsOf } from "../source/context.js";
import { isTest, roleOf, usagesOf } from "../source/roles.js";
import { literalsIn, type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, type Node, remembered } from "../source/tree.js";

/** A way in which an agent's change breaks code. */
export interface Rule {
  id: string;
  /** What happened to the literal. `{place}` is where, such as "transcripts". */
  sentence: string;
  /** 1: the agent does not start, or quits. 2: the tool loses what it reads. 3: the tool reads something wrong. */
  harm: 1 | 2 | 3;
}

/**
 * What only the whole project can settle. `if`: the doubt holds if the project has every key of one of these lists.
 * `unless`: it holds if the project has none of them in full.
 */
export type Pending = { if: string[][] } | { unless: string[][] };

/** A key is about one agent, unless it starts with this. */
export const ANY_AGENT = "*";

/** A reason why a finding is only possible. */
export interface Doubt<Case> {
  id: string;
  /** `{}` is the text that `applies` gives, or the place in the project that settles it. */
  sentence: string;
  /** The finding is not worth a mention at all. Such a doubt must come first. */
  dismisses?: boolean;
  applies(found: Case): boolean | string | Pending | undefined;
}

/** A literal in a file, and the agent that it is being checked against. */
export interface Place {
  node: Node;
  source: Source;
  comparison: Comparison;
}

export interface Output {
  /** The literal relies on something that holds, that the last release did not show, or that no release did. */
  use(node: Node, text: string, status: "holds" | "not-observed" | "never-observed"): void;
  /** The code handles something, which may settle a doubt elsewhere. */
  has(node: Node, key: string): void;
  find<Case extends Place>(found: Case, text: string, rule: Rule, change: Break, doubts: readonly Doubt<Case>[]): void;
  skipPattern(node: Node): void;
}

export type Matcher = (source: Source, comparison: Comparison, output: Output) => void;

const FOR_OLD = /legacy|deprecated|obsolete|removed|retired|unsupported|migrat(e|ed)\b/i;
const WARNS = /\b(never|no longer|do not|don't|instead of)\b/i;

export const KEPT_FOR_OLD: Doubt<Place> = {
  id: "kept-for-old-releases",
  sentence: "It stands in {}, which seems to be about old releases.",
  applies: ({ node, source }) => {
    if (source.language !== "markdown") return allLabelsOf(node, source).find((label) => FOR_OLD.test(label));
    const { text } = source;
    const before =
      text
        .slice(text.lastIndexOf("\n", node.start) + 1, node.start)
        .split(". ")
        .at(-1) ?? "";
    const after = /^.*?(?=\. |$)/m.exec(text.slice(node.start, node.start + 300))?.[0] ?? "";
    return (FOR_OLD.test(before + after) || WARNS.test(before)) && "a sentence";
  },
};

/** The texts in the other arms of each `try` or `||` around the node, which run if it fails or before it is tried. */
export function fallbacksOf({ node, source }: Place): string[] {
  return usagesOf(node, source)
    .flatMap(({ at }) => ancestors(at))
    .flatMap((arm) =>
      /^(try|or)$/.test(arm.parent?.kind ?? "") ? (arm.parent?.children.filter((each) => each !== arm) ?? []) : [],
    )
    .flatMap((arm) => literalsIn(arm, source))
    .flatMap((each) => (roleOf(each, source) === "shown" ? [] : stringOf(each, source)));
}

/** The methods that a client calls, as opposed to those that it receives. */
const requestsOf = remembered(
  ({ index }: Comparison) => new Set(index.facts.flatMap(({ what, kind }) => (what === "method" ? kind : []))),
);

export const METHOD_NOT_CALLED: Doubt<Place> = {
  id: "method-not-called",
  sentence: "The code seems to look for this method, not to call it.",
  applies: ({ node, source, comparison }) =>
    requestsOf(comparison).has(stringOf(node, source)) &&
    (isTest(roleOf(node, source)) || roleOf(node, source) === "mapped"),
};

export const OTHER_METHOD: Doubt<Place> = {
  id: "other-method",
  sentence: "The code also tries {}.",
  applies: (found) => {
    const own = stringOf(found.node, found.source);
    return (
      own.includes("/") &&
      fallbacksOf(found).find((name) => name !== own && name.includes("/") && found.source.isKnownName(name))
    );
  },
};

export const CHECKS_VERSION: Doubt<Place> = {
  id: "checks-version",
  sentence: "The code gets here only after a test of what the release supports.",
  applies: ({ node, source }) =>
    usagesOf(node, source).every(({ at }) =>
      ancestors(at).some(
        ({ kind, children }) =>
          kind === "if" &&
          children.some(
            (each) =>
              each.slot === "condition" && /(supports?|version|has_?flag)\w*\s*[(.<>]/i.test(textOf(each, source)),
          ),
      ),
    ),
};

/** True for a page or a translation that people read. An agent follows the Markdown of a skill or a command, so that is code. */
export function isDocumentation({ path, ownPath, language }: Source): boolean {
  if (/(^|\/)(i18n|l10n|locales?|translations)\//.test(ownPath)) return true;
  const isFollowed =
    /(^|\/)SKILL\.md$|(^|\/)(skills?|commands|agents|prompts)(-\w\w)?\//.test(path) &&
    !/README|(^|\/)docs?\//.test(path);
  return language === "markdown" ? !isFollowed : /\.(txt|rst|adoc|html?)$/.test(path);
}

export const DOCUMENTATION: Doubt<Place> = {
  id: "documentation",
  sentence: "It stands in a page of documentation.",
  applies: ({ source }) => isDocumentation(source),
};
