// The code knows a dialog by a text that still shows, but the key that it presses there now does something else.

import { BETWEEN } from "../../facts/frames.js";
import { breakOf, type Comparison } from "../releases.js";
import type { Sign } from "../screens/signs.js";
import { allLabelsOf, labelsOf, valuesIn, wordsIn } from "../source/context.js";
import { roleOf, usagesOf } from "../source/roles.js";
import { type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, contains, descendants, enclosing, functionOf, type Node, remembered } from "../source/tree.js";
import { type Doubt, KEPT_FOR_OLD, type Matcher, type Output, type Place, type Rule } from "./matcher.js";

export const DIALOG_RULES = {
  selected: { id: "dialog-default", sentence: "is in a dialog whose default changed", harm: 1 },
  key: { id: "dialog-key", sentence: "is in a dialog whose keys changed", harm: 1 },
} satisfies Record<string, Rule>;

/** `enter`, `arrow` or a digit. */
type Key = string;

interface Case extends Place {
  /** The first word of the dialog's name, such as `trust`. */
  dialog: string;
  key: Key;
  option: string;
  /** A word or two in code that is not named after the dialog. A key that is pressed elsewhere says nothing of it. */
  isVague: boolean;
}

const KEYS: [Key, RegExp][] = [
  ["arrow", /^(Down|Up|Arrow(Down|Up))$|\x1b[[O][AB]|send-?keys?\b.* (Down|Up)\b/i],
  ["number", /^[1-4](\r|\n|\r\n)?$/],
  ["enter", /^(Enter|Return|C-m|\r|\r\n)$|send-?keys?\b.* (Enter|C-m)\b/i],
];
const REFUSES = /^(no|exit|quit|cancel|deny|skip)\b/i;

const changesIn = remembered(({ changes }: Comparison) =>
  changes.filter(
    ({ fact, aspect, before, after }) =>
      fact.what === "option" &&
      (aspect === "selected" ? after?.selected : aspect === "key" && /^\d$/.test(before?.key ?? "")),
  ),
);
const dialogOf = (name = "") => wordsIn(name)[0] ?? "";

/** Each key that the file presses, as a literal or through a function such as `sendEnter`. */
const pressesIn = remembered((source: Source): { node: Node; key: Key }[] => [
  ...source.literals.flatMap((node) => {
    const text = stringOf(node, source);
    const [key] = KEYS.find(([, pattern]) => pattern.test(text)) ?? [];
    if (!key && text !== "" && text !== "\n") return [];
    const { role, callee = "" } = usagesOf(node, source)[0];
    const isTyped = /send|write|press|key|type|tmux/i.test(callee || (labelsOf(node, source)[0] ?? ""));
    // An empty line that is sent is Enter.
    if (!key) return /sendline/.test(callee) || (text && /send|press/.test(callee)) ? { node, key: "enter" } : [];
    const isSent = key === "number" ? isTyped : /^(passed|written|stored)$/.test(role);
    return isSent ? { node, key: key === "number" ? text.trim() : key } : [];
  }),
  ...[...source.names].flatMap(([name, nodes]) => {
    const word = /^(?:send|press|key)_?(?:key)?_?(enter|return|down)|^(enter|down)_?(?:key|arrow)?$/i
      .exec(name)
      ?.findLast(Boolean);
    const isKey = word && (/^[A-Z]/.test(name) || word !== name);
    return isKey ? nodes.map((node) => ({ node, key: /down/i.test(word) ? "arrow" : "enter" }) as const) : [];
  }),
]);

/** Notes each key that is pressed in a function or branch that is named after a dialog, for texts in other files. */
export const noteAnswers: Matcher = (source, comparison, output) => {
  const dialogs = new Set(changesIn(comparison).map(({ fact }) => dialogOf(fact.kind)));
  if (![...dialogs].some((dialog) => new RegExp(dialog, "i").test(source.text))) return;
  for (const { node, key } of pressesIn(source)) {
    const conditions = ancestors(node).flatMap(({ kind, children }) =>
      kind === "if" || kind === "case" ? children.filter(({ slot }) => slot === "condition" || slot === "label") : [],
    );
    const lasting = conditions
      .flatMap((each) => descendants(each))
      .filter(
        ({ kind, parent }) =>
          kind === "name" && (parent?.kind === "call" || parent?.kind === "member" || !functionOf(parent as Node)),
      );
    const around = [
      ...labelsOf(node, source),
      ...lasting.map((each) => textOf(each, source)),
      ...conditions.flatMap((each) => valuesIn(each, source)),
    ];
    for (const dialog of dialogs)
      if (wordsIn(around.join(" ")).includes(dialog)) output.has(node, `press ${key} ${dialog}`);
  }
};

/** True if the key is pressed in the branch that the text leads to or, where there is none, in its function. */
function pressesHere({ node, source }: Place, key: Key): boolean {
  const scopes = usagesOf(node, source).map(({ at }) => {
    const branch = ancestors(at).find(({ slot }) => slot === "condition" || slot === "label")?.parent;
    const pressesThere = branch && pressesIn(source).some((press) => contains(branch, press.node));
    return pressesThere ? branch : (enclosing(at, "object") ?? functionOf(at) ?? source.root);
  });
  return pressesIn(source).some((press) => press.key === key && scopes.some((scope) => contains(scope, press.node)));
}

const doesNotPress = (found: Case) =>
  !pressesHere(found, found.key) && (found.isVague || { unless: [[`press ${found.key} ${found.dialog}`]] });

export const DIALOG_DOUBTS: Doubt<Case>[] = [
  {
    id: "number-not-pressed",
    sentence: "The code does not press that number.",
    dismisses: true,
    applies: (found) => found.key !== "enter" && doesNotPress(found),
  },
  KEPT_FOR_OLD,
  {
    id: "moves-selection",
    sentence: "The code moves the selection, so it seems to handle the new order.",
    applies: (found) => pressesHere(found, "arrow") || { if: [[`press arrow ${found.dialog}`]] },
  },
  {
    id: "harmless-default",
    sentence: "It breaks only if the code needs the option that Enter picked before.",
    applies: ({ key, option }) => key === "enter" && !REFUSES.test(option),
  },
  {
    id: "no-key-pressed",
    sentence: "It breaks only if the code answers with Enter.",
    applies: doesNotPress,
  },
];

export function matchDialog(place: Place, { verdict, text, words }: Sign, output: Output): void {
  const { node, source, comparison } = place;
  const sites = [...(verdict()?.states ?? [])].flatMap(([state, count]) =>
    state === BETWEEN ? [] : Array<string>(count).fill(dialogOf(state)),
  );
  // A text that other screens have too marks this dialog only in code that is named after it.
  const isNamed = (dialog: string) => wordsIn(allLabelsOf(node, source).join(" ")).includes(dialog);
  for (const change of changesIn(comparison)) {
    const dialog = dialogOf(change.fact.kind);
    const share = sites.filter((each) => each === dialog).length / sites.length;
    const marksIt = share >= 0.8 || (share > 0 && isNamed(dialog));
    if (!marksIt || roleOf(node, source) === "passed") continue;
    const isDefault = change.aspect === "selected";
    const option = change.fact.value ?? "";
    const isVague = words < 3 && !isNamed(dialog);
    const found = { ...place, dialog, option, isVague, key: isDefault ? "enter" : (change.before?.key ?? "") };
    const now = isDefault ? `Enter picks "${option}"` : `the key ${change.before?.key} no longer picks "${option}"`;
    output.find(
      found,
      text,
      DIALOG_RULES[isDefault ? "selected" : "key"],
      { ...breakOf(change, comparison), now },
      DIALOG_DOUBTS,
    );
  }
}
