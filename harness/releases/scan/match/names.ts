// Matches the names in a file against record kinds, fields, values and methods. One name often belongs to many
// facts, and to the tool's own data too, so its key path and the conditions around it decide which is meant.
import { groupBy } from "../../../../reports/wording.js";
import { type Fact, idOf, isLost, parentOf } from "../../facts/fact.js";
import type { FactChange } from "../../history/net.js";
import { breakOf, type Comparison, holds, isLoss, replacementFor } from "../releases.js";
import { type Attribution, attributionOf } from "../source/agents.js";
import {
  allLabelsOf,
  alternativesOf,
  bodyOf,
  conditionsOf,
  exitOf,
  isNegated,
  nameOf,
  valuesIn,
} from "../source/context.js";
import { isData } from "../source/languages.js";
import { isLogLine, isTest, roleOf, usagesOf } from "../source/roles.js";
import { type Source, stringOf } from "../source/source.js";
import { ancestors, contains, functionOf, type Node, remembered } from "../source/tree.js";
import {
  CHECKS_VERSION,
  type Doubt,
  KEPT_FOR_OLD,
  type Matcher,
  METHOD_NOT_CALLED,
  OTHER_METHOD,
  type Place,
  type Rule,
} from "./matcher.js";
import {
  isDistinctive,
  type Mention,
  mentionsIn,
  type Named,
  namedIn,
  namedOf,
  partsOfKind,
  speaksProtocol,
} from "./mentions.js";

export const NAME_RULES = {
  gone: { id: "name-gone", sentence: "is gone from {place}", harm: 2 },
  type: { id: "field-type", sentence: "has another type in {place}", harm: 3 },
} satisfies Record<string, Rule>;

/** Where the code names what holds a fact: nowhere, in the file, in the function, or in a condition that leads here. */
const [NOWHERE, IN_FILE, IN_FUNCTION, IN_CONDITION] = [0, 1, 2, 3];

interface Case extends Place {
  mention: Mention;
  named: Named;
  change: FactChange;
  support: number;
  attribution: Attribution;
  /** A fact of the same name that still holds, and that the code may as well mean. */
  rival: Named | undefined;
}

const isProtocol = ({ area }: Fact) => area === "rpc" || area === "schema";

/** The changed facts by name, without those that only went with the record or field that held them. */
export const changedIn = remembered(({ changes }: Comparison) => {
  const lost = new Set(changes.filter(isLoss).map(({ fact }) => idOf(fact)));
  const wentWithHolder = (fact: Parameters<typeof parentOf>[0] | undefined): boolean => {
    const holder = fact && parentOf(fact);
    return holder !== undefined && (lost.has(idOf(holder)) || wentWithHolder(holder));
  };
  const all = changes.flatMap((change) => {
    const named = change.fact.area !== "tool" && (isLoss(change) || change.aspect === "type") && namedOf(change.fact);
    return named && !wentWithHolder(change.fact) ? { named, change } : [];
  });
  return groupBy(all, ({ named }) => named.name);
});

/** The names that each function of a file spells, and under `root` those of the whole file. */
const spelledIn = remembered((source: Source) => {
  const spelled = new Map<Node, Set<string>>();
  for (const { node, name, role, beside } of mentionsIn(source)) {
    if (role === "shown" || role === "written") continue;
    for (const scope of [source.root, ...usagesOf(node, source).map(({ at }) => functionOf(at)), functionOf(node)]) {
      if (scope && !spelled.has(scope)) spelled.set(scope, new Set());
      for (const each of [name, ...beside]) spelled.get(scope ?? source.root)?.add(each);
    }
  }
  return spelled;
});

const surroundingsOf = remembered(({ node, beside }: Mention, source: Source) => {
  const places = [...new Set([node, ...(node.kind === "name" ? [] : usagesOf(node, source).map(({ at }) => at))])];
  const scopes = places.flatMap((each) => spelledIn(source).get(functionOf(each) ?? source.root) ?? []);
  return {
    conditions: [...beside, ...places.flatMap((each) => conditionsOf(each, source))],
    labels: allLabelsOf(node, source).join().toLowerCase().replaceAll("_", ""),
    inFunction: (name: string) => scopes.some((names) => names.has(name)),
  };
});

/** A fact with no holder, such as a method, needs none. */
function supportFor({ fact, kinds, keys }: Named, mention: Mention, source: Source): number {
  const { conditions, labels, inFunction } = surroundingsOf(mention, source);
  const levelOf = (name: string) => {
    // A type or function that is named after a kind, as `TurnContext` is after `turn_context`, is as good as a test.
    if (conditions.includes(name) || (isDistinctive(name) && labels.includes(name.toLowerCase().replace(/[_/]/g, ""))))
      return IN_CONDITION;
    return inFunction(name) ? IN_FUNCTION : spelledIn(source).get(source.root)?.has(name) ? IN_FILE : NOWHERE;
  };
  const holder = kinds.at(-1) ?? keys.findLast(isDistinctive);
  let level = holder ? levelOf(holder) : fact.what === "kind" && isDistinctive(mention.name) ? IN_FILE : NOWHERE;
  // A type of the schema is never named on the wire. Code that speaks the protocol names its methods, or copies the type.
  if (!holder && fact.area === "schema" && !mention.name.includes("/")) {
    const isCopied = allLabelsOf(mention.node, source).includes(fact.kind?.replace(/[.(].*/, "") ?? "");
    level = speaksProtocol(source) ? (isCopied ? IN_CONDITION : IN_FILE) : NOWHERE;
  }
  // The key that holds it tells two fields of one kind apart.
  return level + (level > NOWHERE && keys.length > 0 && inFunction(keys.at(-1) as string) ? 0.5 : 0);
}

/** True if the code ignores records of this kind: `if kind == X: continue`. */
function onlySkips({ node, source }: Place): boolean {
  return usagesOf(node, source).every(({ at }) => {
    const branch = ancestors(at).find(({ slot }) => slot === "condition" || slot === "label")?.parent;
    const exit = branch && exitOf(branch);
    const leaves =
      exit && exit.children.length === 0 && bodyOf(branch).every((each) => each === exit || isLogLine(each, source));
    return isNegated(at) === (branch?.kind === "unless")
      ? leaves && exit.kind === "continue"
      : !exit && branch?.kind !== "unless";
  });
}

/** The functions of the file that a function names, or that name it. */
const neighboursOf = remembered((own: Node, source: Source) => {
  const names = (caller: Node, callee: Node) =>
    source.names.get(nameOf(callee, source) ?? "")?.some((name) => contains(caller, name));
  return [...spelledIn(source).keys()].filter((each) => each !== source.root && (names(own, each) || names(each, own)));
});

function readsNearby(mention: Mention, name: string, source: Source): boolean {
  const own = functionOf(mention.node);
  const neighbours = own ? neighboursOf(own, source) : [];
  return (
    surroundingsOf(mention, source).inFunction(name) ||
    neighbours.some((each) => spelledIn(source).get(each)?.has(name))
  );
}

export const NAME_DOUBTS: Doubt<Case>[] = [
  KEPT_FOR_OLD,
  METHOD_NOT_CALLED,
  CHECKS_VERSION,
  OTHER_METHOD,
  {
    id: "old-type",
    sentence: "It breaks only if the code assumes the old type.",
    applies: ({ change }) => !isLoss(change),
  },
  {
    id: "rare-value",
    sentence: "The recordings no longer show this value, but other sessions may.",
    applies: ({ named: { fact } }) => fact.what === "value" && fact.area !== "schema",
  },
  {
    id: "partly-gone",
    sentence: "It is gone from some sessions only, and is still there {}.",
    applies: ({ change: { type, where, still, fact } }) =>
      type === "partly-gone" && (fact.what === "field" || where?.startsWith("in the scenario")) && still,
  },
  {
    id: "data-file",
    sentence: "It stands in a data file, which may be a sample and not a rule.",
    applies: ({ source }) => isData(source.language),
  },
  {
    id: "only-written",
    sentence: "The code seems to write this name, not to read it.",
    applies: ({ mention: { role }, named: { fact }, node, source, support }) => {
      if (isProtocol(fact) || isTest(role) || role === "key") return false;
      if (role === "mapped") return fact.what === "field";
      return (
        role === "written" ||
        (role === "passed"
          ? !usagesOf(node, source)[0].keyword
          : support < IN_FILE || ancestors(node).some(({ kind }) => kind === "pair"))
      );
    },
  },
  {
    id: "other-record",
    sentence: "It may mean {}, which still holds.",
    applies: ({ rival }) => rival?.fact.name,
  },
  {
    id: "under-other-kind",
    sentence: "It stands under a test for {}, which does not hold it.",
    applies: ({ named, mention, source, comparison, support }) =>
      support < IN_CONDITION &&
      named.kinds.length > 0 &&
      surroundingsOf(mention, source).conditions.find(
        (value) =>
          isDistinctive(value) &&
          value !== mention.name &&
          !named.kinds.includes(value) &&
          outerKindsOf(comparison).has(value),
      ),
  },
  {
    id: "holder-not-named",
    sentence: "The code does not name {}, so it may get this name from elsewhere.",
    applies: ({ named: { fact, kinds, keys }, mention, support, source, attribution }) => {
      const readsEnvelope =
        (attribution === "named" || support > NOWHERE) &&
        fact.what === "kind" &&
        surroundingsOf(mention, source).inFunction("payload");
      const isEnough =
        fact.what === "kind" && (attribution === "named" || isProtocol(fact) || !functionOf(mention.node));
      const needed = isEnough ? IN_FILE : isDistinctive(mention.name) ? IN_FUNCTION : IN_CONDITION;
      return support < needed && !readsEnvelope && (kinds.at(-1) ?? keys.at(-1) ?? "what holds it");
    },
  },
  {
    id: "only-skipped",
    sentence: "The code only skips this record.",
    applies: (found) => found.mention.role === "compared" && onlySkips(found),
  },
  {
    id: "alternative-holds",
    sentence: "Its alternative {} still holds.",
    applies: ({ node, source, comparison, named: { fact, kinds, keys }, mention }) => {
      const others = alternativesOf(node, source).filter((each) => fact.what === "kind" || each.parent?.kind === "or");
      const names = mentionsIn(source)
        .filter((each) => others.some((other) => contains(other, each.node)))
        .map(({ name }) => name);
      const inPattern = mention.role === "pattern" && usagesOf(node, source)[0].syntax !== "jq" ? mention.beside : [];
      return [...names, ...inPattern, ...others.flatMap((each) => valuesIn(each, source))].find(
        (name) =>
          (isDistinctive(name) || (fact.what === "field" && name !== "type")) &&
          ![...kinds, ...keys].includes(name) &&
          !changedIn(comparison).has(name) &&
          namedIn(comparison)
            .get(name)
            ?.some((each) => each.fact.what === fact.what && holds(comparison, each.fact)),
      );
    },
  },
  {
    id: "same-content",
    sentence: "The code around it also reads {}, which holds the same.",
    applies: ({ comparison, named, mention, source }) =>
      comparison.hints.sameContent[named.fact.name]
        ?.find((names) => names.every((name) => readsNearby(mention, name, source)))
        ?.join(" "),
  },
  {
    id: "replacement-read",
    sentence: "{} seems to handle what replaces it.",
    applies: ({ change, comparison, named }) => {
      const replacement = replacementFor(change, comparison);
      const parts = replacement && [...partsOfKind(replacement), namedOf(replacement)?.name ?? ""];
      const fresh = [...new Set(parts)].filter((part) => part !== named.name && !named.kinds.includes(part));
      const keys = fresh.reverse().map((part) => `name ${part}`);
      return keys.length > 0 && { if: [keys, keys.map((key) => key.toLowerCase())] };
    },
  },
];

const outerKindsOf = remembered(
  (comparison: Comparison) =>
    new Set(
      [...namedIn(comparison).values()]
        .flat()
        .flatMap(({ fact, kinds }) => (fact.what === "kind" ? kinds.slice(0, 1) : [])),
    ),
);

/** The kinds that lie within two others, by their names in lower case. */
const holdersIn = remembered((comparison: Comparison) =>
  groupBy(
    [...namedIn(comparison).values()]
      .flat()
      .filter(({ fact, kinds }) => fact.what === "kind" && !isProtocol(fact) && kinds.length > 1),
    ({ name }) => name.toLowerCase(),
  ),
);

/** Those of the facts of one name that the last release has as they were. */
const holdingOf = remembered((all: Named[], comparison: Comparison) =>
  all.filter(
    ({ fact, name }) =>
      holds(comparison, fact) &&
      !changedIn(comparison)
        .get(name)
        ?.some(({ named }) => named.fact === fact),
  ),
);

/** The kinds that the code tests for under one that is known, and that no recording has. */
function unknownKinds(source: Source, comparison: Comparison): Node[] {
  const isOuter = (name: string) => isDistinctive(name) && outerKindsOf(comparison).has(name);
  if (!mentionsIn(source).some(({ name }) => isOuter(name))) return [];
  return source.literals.filter((node) => {
    const name = stringOf(node, source);
    const isKind = /^[a-z]+_\w+$/.test(name) && !source.isKnownName(name) && roleOf(node, source) === "compared";
    return isKind && conditionsOf(node, source).some(isOuter);
  });
}

export const matchNames: Matcher = (source, comparison, output) => {
  for (const node of unknownKinds(source, comparison)) output.use(node, stringOf(node, source), "never-observed");
  for (const mention of mentionsIn(source)) {
    const { node, name, role } = mention;
    const all = namedIn(comparison).get(name) ?? [];
    const changed = changedIn(comparison).get(name) ?? [];
    if (
      role === "shown" ||
      (role === "written" && !isDistinctive(name)) ||
      (changed.length === 0 && all.length > 0 && !isDistinctive(name) && !/^[A-Z]/.test(name))
    )
      continue;
    const attribution = attributionOf(node, source, comparison.agent);
    if (attribution === "other") continue;
    // `UserMessage` is a common name. It is the agent's only in a file that also names what holds it.
    const holders = holdersIn(comparison).get(name.toLowerCase());
    const isHeld = holders?.some(({ kinds }) =>
      spelledIn(source)
        .get(source.root)
        ?.has(kinds.at(-1) as string),
    );
    if (role !== "written" && isHeld !== false) output.has(node, `name ${name}`);
    const isPlaced = attribution === "named" || attribution === "mentioned";
    const fits = ({ fact }: Named) =>
      fact.what === "field"
        ? role === "key" || (role === "mapped" && isProtocol(fact))
        : role !== "key" || node.kind !== "name" || node.slot === "field" || node.parent?.slot === "field";
    const best = <T extends { named: Named }>(some: T[]) =>
      some
        .filter(({ named }) => fits(named))
        .map((each) => ({ ...each, support: supportFor(each.named, mention, source) }))
        .sort((a, b) => b.support - a.support)[0];
    const meant = best(changed);
    const holding = holdingOf(all, comparison);
    const rival =
      meant && (isDistinctive(name) || meant.support > IN_FUNCTION)
        ? best(holding.map((named) => ({ named })))
        : undefined;
    const needed = isDistinctive(name)
      ? isPlaced && meant?.named.fact.what === "kind" && !rival
        ? NOWHERE
        : IN_FILE
      : IN_FUNCTION + 0.5;
    if (meant && meant.support >= needed && meant.support >= (rival?.support ?? 0)) {
      const isTie =
        meant.support === rival?.support &&
        !(meant.named.kinds.length > 0 && meant.support >= IN_CONDITION && meant.named.fact.what === "kind");
      const found = {
        node,
        source,
        comparison,
        mention,
        attribution,
        ...meant,
        rival: isTie ? rival?.named : undefined,
      };
      const isOwn =
        (!isPlaced &&
          meant.named.kinds.every((kind) => !isDistinctive(kind)) &&
          !name.includes("/") &&
          meant.support < IN_CONDITION) ||
        (isTie && meant.named.fact.what !== "kind");
      if (!isOwn) {
        output.find(
          found,
          name,
          NAME_RULES[isLoss(meant.change) ? "gone" : "type"],
          breakOf(meant.change, comparison),
          NAME_DOUBTS,
        );
        continue;
      }
    }
    const isRead = isTest(role) || (role === "key" && attribution === "named") || name.includes("/");
    if (
      isPlaced &&
      isRead &&
      isDistinctive(name) &&
      (holding.length > 0 || (all.length > 0 && all.every(({ fact }) => !isLost(fact.periods.at(-1)))))
    )
      output.use(node, name, holding.length > 0 ? "holds" : "not-observed");
  }
};
