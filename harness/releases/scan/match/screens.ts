// Tries a file's texts, patterns, glyphs and code points on real frames and titles.
import type { Break } from "../../../../reports/scan/scan.schema.js";
import { positionOf, showCommand, textsOf } from "../../facts/fact.js";
import { BETWEEN, type StoredFrame } from "../../facts/frames.js";
import { boundsOf, type Comparison, isLoss, replacementFor } from "../releases.js";
import { looksLikePattern } from "../screens/patterns.js";
import { type Sign, signsOf } from "../screens/signs.js";
import type { Recording, Turn, Verdict } from "../screens/verdict.js";
import { type Attribution, attributionOf, vocabularyOf } from "../source/agents.js";
import { allLabelsOf, alternativesOf, isNegated, labelsOf, satisfiedBy, wordsIn } from "../source/context.js";
import { isTest, roleOf, usagesOf } from "../source/roles.js";
import { literalsIn, type Source, stringOf } from "../source/source.js";
import { contains, enclosing, functionOf, type Node, remembered } from "../source/tree.js";
import { matchDialog } from "./dialogs.js";
import { ANY_AGENT, type Doubt, KEPT_FOR_OLD, type Matcher, type Place, type Rule } from "./matcher.js";

export const SCREEN_RULES = {
  stops: { id: "pattern-stops", sentence: "no longer matches {place}", harm: 2 },
  starts: { id: "pattern-starts", sentence: "matches {place} in another state too", harm: 3 },
} satisfies Record<string, Rule>;

interface Case extends Place {
  sign: Sign;
  turn: Turn;
  attribution: Attribution;
}

/** A tool is unlikely to share this many words in a row with an agent by chance. */
const SENTENCE_WORDS = 6;
const READS_SCREEN =
  /pattern|match|regex|_re\b|marker|indicator|dialog|trust|detect|ready|busy|idle|waiting|working|footer|banner|needle|(?<!un)expect|contains|signal|placeholder|spinner/i;
const NAMES_TERMINAL = /tmux|pane\b|\bpty|[pr]expect|screen|terminal/i;
/** The words by which code names a state, where they are not the state's own. */
const STATE_WORDS: Record<string, RegExp> = {
  idle: /idle|ready|done|finish/i,
  working: /working|busy|running|active|process|thinking/i,
  approval: /approv|permission/i,
};

const isDialog = (state: string) => !/^(idle|working|menu|between)/.test(state);

function isSought({ node, source }: Pick<Place, "node" | "source">): boolean {
  const role = roleOf(node, source);
  const isHeld =
    role === "stored" ||
    usagesOf(node, source)[0].keyword ||
    usagesOf(node, source).some(({ at }) => at.kind !== node.kind);
  const labels = isHeld && !isForDisplay(node, source) ? labelsOf(node, source) : [];
  return isTest(role) || node.kind === "number" || labels.some((label) => READS_SCREEN.test(label));
}

const isForDisplay = (node: Node, source: Source) =>
  /^(id|name|title|label|description|message|hint|placeholder|help|summary|example|note|content)s?$/i.test(
    labelsOf(node, source)[0] ?? "",
  );

/** What stands before the sign's text in each row that has it. */
const textsBefore = ({ rows, runs }: Sign, { frames }: Comparison) =>
  [...rows].map(
    (row) =>
      frames()
        .rows[row]?.toLowerCase()
        .split(runs[0]?.toLowerCase().trim() ?? "")[0] ?? "",
  );

/** True if the sign's text opens a row or a part of one, and does not just turn up in running text. */
const opensRow = (sign: Sign, comparison: Comparison) =>
  textsBefore(sign, comparison).some((before) => !/\p{L}[:.]? ?$/u.test(before));

/** True if it matches only in another case, in a file that never changes case. */
const missesCase = ({ rows, runs }: Sign, { node, source, comparison }: Place) =>
  roleOf(node, source) === "searched" &&
  !usagesOf(node, source)[0].flags?.includes("i") &&
  ![...rows].some((row) => runs.every((run) => comparison.frames().rows[row]?.includes(run))) &&
  !/lower|casefold|ignore.?case/i.test(vocabularyOf(source));

/** The literal's sign that fires where the turn took place, on the last recordings. */
function standIn({ turn, sign: own, source, comparison }: Case, literal: Node): Sign | undefined {
  if (literal.kind === "string" && stringOf(literal, source).trim() === "") return undefined;
  if (isForDisplay(literal, source) && !isTest(roleOf(literal, source))) return undefined;
  const latest = turn.sites.map(({ recordings }) => recordings.at(-1) as Recording);
  // A passing frame is caught by chance, so there it is enough that the sign fired with this one and never stopped.
  const firedToo = (sign: Sign) =>
    turn.sites.every(({ state }) => state === BETWEEN) &&
    turn.before.frames.filter(own.fires).every(sign.fires) &&
    (sign.verdict()?.last ?? -1) >= turn.after.release;
  return signsOf(literal, source, comparison, true)?.find(
    (sign) =>
      sign.inTitle === own.inTitle &&
      (2 * latest.filter(({ frames }) => frames.some(sign.fires)).length > latest.length || firedToo(sign)) &&
      !(/\p{Lu}/u.test(own.text) && missesCase(sign, { node: literal, source, comparison })),
  );
}

/** The signs of the literal's alternatives that some frame has. */
const signsBeside = ({ node, source, comparison }: Place): Sign[] =>
  alternativesOf(node, source)
    .flatMap((each) => literalsIn(each, source))
    .slice(0, 40)
    .flatMap((other) => signsOf(other, source, comparison)?.filter(({ rows }) => rows.size > 0) ?? []);

/** True for `b` in `a && b`, where `a` is a text that the screen no longer has. */
const needsLostText = ({ node, source, comparison }: Place): boolean =>
  (enclosing(node, "and")?.children ?? [])
    .filter((part) => !isNegated(node) && !contains(part, node) && part.kind !== "or")
    .flatMap((part) => literalsIn(part, source).filter((each) => !isNegated(each)))
    .slice(0, 40)
    .some((other) => signsOf(other, source, comparison)?.some((sign) => sign.verdict()?.states.size === 0));

/** What a text that came with a change is known by. Outside dialogs and titles, only the same function counts. */
const keyOf = (state: string, { inTitle }: Sign, release: number, { node, source }: Place) =>
  `screen ${inTitle ? "title" : isDialog(state) ? "" : `${source.path} ${(functionOf(node) ?? node).start}`} ${state} ${release}`;

const drawnKey = ({ text }: Sign, { path }: Source) => `${ANY_AGENT} ${path} ${text}`;

export const SCREEN_DOUBTS: Doubt<Case>[] = [
  KEPT_FOR_OLD,
  {
    id: "not-searched",
    sentence: "Nothing shows that the code looks for this text.",
    applies: (found) => {
      // Tools copy the help of an agent's menus into their own, but not the questions of its dialogs.
      const isQuestion = found.sign.words >= SENTENCE_WORDS && found.turn.sites.some(({ state }) => isDialog(state));
      const describesOption = textsBefore(found.sign, found.comparison).every((before) =>
        /\d\. .*\S {2,}$/.test(before),
      );
      return !isSought(found) && (!isQuestion || describesOption || isForDisplay(found.node, found.source));
    },
  },
  {
    id: "few-words",
    sentence: "It has too few words to be sure that it means this text.",
    applies: ({ sign, turn, attribution, node, source, comparison }) => {
      const isNamed = attribution === "named";
      const labels = allLabelsOf(node, source).join();
      if (sign.isJoint) return !turn.sites.every(({ state }) => isDialog(state));
      // A list of glyphs may be the tool's own spinner. A pattern cannot.
      const { role, listed } = usagesOf(node, source)[0];
      if (sign.inTitle && role === "stored" && listed && !looksLikePattern(stringOf(node, source)))
        return !/title/i.test(labels);
      if (sign.inTitle) return !isNamed && !/title/i.test(attribution === "mentioned" ? vocabularyOf(source) : labels);
      if (sign.words === 0)
        return !/dialog|option|menu|select|trust/i.test(labels) && !(isNamed && /prompt|idle|ready|busy/i.test(labels));
      const hasGlyph = /[^\0-\x7f]/.test(sign.runs.join(""));
      if (sign.words === 1) return !(hasGlyph && isNamed);
      // "Esc to" opens many hints.
      if (sign.words === 2 && !hasGlyph && / (to|the|of|for|and)$/.test(sign.runs.join(" ").trim())) return true;
      const isTypical = isNamed || sign.words > 2 || /^[A-Z]|[^\w\s]/.test(sign.runs.join(""));
      return sign.words < 4 && !hasGlyph && !(isTypical && (opensRow(sign, comparison) || (isNamed && sign.words > 2)));
    },
  },
  {
    id: "names-another-agent",
    sentence: "The file names only other agents, which may draw the same text.",
    applies: ({ attribution }) => attribution === "elsewhere",
  },
  {
    id: "reads-records",
    sentence: "The file reads records, which may still hold this text.",
    applies: ({ source, turn }) =>
      turn.sites.some(({ state }) => state === "idle") &&
      /\.jsonl\b/.test(vocabularyOf(source)) &&
      !NAMES_TERMINAL.test(vocabularyOf(source)),
  },
  {
    id: "alternative-matches",
    sentence: 'Its alternative "{}" still matches that screen.',
    applies: (found) => {
      const { node, source, comparison, turn } = found;
      if (turn.type === "starts") return false;
      const holds = (literal: Node) =>
        standIn(found, literal) ? true : signsOf(literal, source, comparison)?.length ? false : undefined;
      const literal = [node, ...alternativesOf(node, source)]
        .map((each) => satisfiedBy(each, source, holds))
        .find(Boolean);
      return literal && standIn(found, literal)?.text;
    },
  },
  {
    id: "replacement-handled",
    sentence: "{} seems to handle what replaces it.",
    applies: ({ turn, sign, ...place }) =>
      turn.type === "stops" && {
        if: [...new Set(turn.sites.map(({ state }) => keyOf(state, sign, turn.after.release, place)))].map((key) => [
          key,
        ]),
      },
  },
  {
    id: "other-terminal",
    sentence: "It changed only under {}, which this code does not seem to use.",
    applies: ({ sign, turn, source }) => {
      if (!sign.inTitle || !sign.verdict()?.sparedIn || (turn.type === "stops" && turn.state)) return false;
      const mayUseIt = turn.type === "starts" && !/\bpty|xterm|\bosc/i.test(vocabularyOf(source));
      return !mayUseIt && !vocabularyOf(source).toLowerCase().includes(turn.terminal) && turn.terminal;
    },
  },
  {
    id: "drawn-by-another",
    sentence: "Another agent still draws it, and the code may be for that one.",
    applies: ({ sign, source, attribution, turn }) =>
      attribution !== "named" &&
      !(sign.words === 0 && (turn.state || sign.inTitle)) && { if: [[drawnKey(sign, source)]] },
  },
  {
    id: "other-states",
    sentence: "It still matches in other states, such as {}, which may be all that the code needs.",
    applies: ({ turn, sign, node, source }) => {
      if (turn.type === "starts" || !turn.state) return false;
      const names =
        STATE_WORDS[turn.state] ??
        new RegExp(`${wordsIn(turn.state)[0]}${isDialog(turn.state) && sign.words === 0 ? "|dialog" : ""}`, "i");
      const { states, last } = sign.verdict() as Verdict;
      const others = [...states.keys()].filter((state) => state !== turn.state && state !== BETWEEN);
      // A hint that fades may be gone by its one checkpoint, and still be drawn before it.
      if (turn.sites.length === 1 && states.has(BETWEEN) && last >= turn.after.release) others.push(BETWEEN);
      // The nearest name that speaks of a state decides.
      const label = allLabelsOf(node, source).find(
        (each) => names.test(each) || others.some((state) => STATE_WORDS[state]?.test(each)),
      );
      return !names.test(label ?? "") && others[0];
    },
  },
];

/** True if a row that stays on screen whatever the agent does has only left the view in one state. */
const hasScrolled = ({ sign, turn }: Case) =>
  turn.type === "stops" &&
  turn.state &&
  sign.words > 0 &&
  ["idle", "working"].every((state) => sign.verdict()?.states.has(state));

/** True if it is not worth a mention, as an everyday word or the tool's own text is not. */
function isTooWeak(found: Omit<Case, "turn">): boolean {
  const { sign, attribution, node, source } = found;
  const isPlaced = attribution === "named" || attribution === "mentioned";
  // A tool has its own reasons to name a path or a file that a row also shows.
  if (/^([~.][\w.-]*(\/[\w.-]*)+|[\w-]+\.[a-z]+)$/.test(sign.runs.join(""))) return true;
  if (!isSought(found)) return sign.words < SENTENCE_WORDS && (attribution !== "named" || sign.words < 3);
  if (sign.inTitle) return !isPlaced && !/title/i.test(vocabularyOf(source));
  if (sign.words === 0)
    return !(
      isPlaced &&
      isTest(roleOf(node, source)) &&
      allLabelsOf(node, source).some((label) => READS_SCREEN.test(label))
    );
  return sign.words === 1
    ? attribution !== "named" || /^[a-z]+$/.test(sign.text)
    : sign.words === 2 &&
        attribution !== "named" &&
        !(isPlaced && (opensRow(sign, found.comparison) || /[^\w\s]/.test(sign.runs.join(""))));
}

/** Names the row by the history's fact where there is one, and otherwise as it was drawn. */
export function breakAt(sign: Sign, turn: Turn, comparison: Comparison): Break {
  const { rows, frames } = comparison.frames();
  const shown = turn.type === "stops" ? turn.before : turn.after;
  const frame = shown.frames.find(sign.fires) as StoredFrame;
  const rowsOf = ([, , , title, id]: StoredFrame) => (sign.inTitle ? [title] : (frames[id] ?? []));
  const was = rows[rowsOf(frame).find((row) => sign.rows.has(row)) ?? -1]?.trim() ?? sign.text;
  const [lastSeen = "", goneIn = ""] = [turn.before, turn.after].map(
    ({ release }) => comparison.index.releases[release]?.version,
  );
  const change = comparison.changes
    .filter((each) => isLoss(each) && each.first === goneIn && /^(dialog|screen)$/.test(each.fact.area) && !turn.state)
    .filter(
      ({ fact: { value = "" } }) =>
        value.length > 5 &&
        textsOf(value).some(
          (text) =>
            was.includes(text) && sign.runs.every((run) => text.toLowerCase().includes(run.toLowerCase().trim())),
        ),
    )
    .sort((a, b) => Number(b.fact.area === "dialog") - Number(a.fact.area === "dialog"))[0];
  const words = new Set(wordsIn(was));
  const likeness = (row = "") =>
    wordsIn(row).filter((word) => words.has(word)).length / Math.max(words.size, wordsIn(row).length);
  const [similar] = turn.after.frames
    .flatMap(rowsOf)
    .map((row) => rows[row]?.trim())
    .sort((a, b) => likeness(b) - likeness(a));
  const replacement =
    (change && replacementFor(change, comparison)?.name) ??
    (sign.inTitle || likeness(similar) >= 0.4 ? similar : undefined);
  const terminals = sign.inTitle ? ` in ${turn.terminal}` : "";
  const state =
    turn.state &&
    (Object.hasOwn(STATE_WORDS, turn.state) && turn.state !== "approval"
      ? `while ${turn.state}`
      : `in the ${turn.state} dialog`);
  const now =
    turn.type === "starts" ? `it also shows ${state}${terminals}` : [replacement, state].filter(Boolean).join(", ");
  const evidence = { fixture: shown.fixture, at: frame[2] };
  return {
    ...boundsOf(comparison, lastSeen, goneIn),
    area: sign.inTitle ? "title" : (change?.fact.area ?? "screen"),
    fact: change && !change.fact.name.includes("|") ? change.fact.name : was,
    change: turn.type === "stops" ? "gone" : "changed",
    now: now || null,
    evidence: { ...evidence, command: showCommand(evidence) },
  };
}

/** A short text that the code does not look for could give no finding, and trying it takes time. */
const mayBeSign = remembered((node: Node, source: Source) => {
  const value = node.kind === "number" ? "" : stringOf(node, source);
  const isName = node.kind === "number" || /^[\w./:@-]*$/.test(value);
  return isName
    ? !/^[A-Z][a-z]+$/.test(value) || isSought({ node, source })
    : /\S+ \S+ \S/.test(value) || isSought({ node, source });
});

export const matchScreens: Matcher = (source, comparison, output) => {
  const end = positionOf(comparison.index, comparison.to);
  const unknown: { node: Node; text: string; scope: Node }[] = [];
  const readsScreen = new Set<Node>();
  for (const node of [...source.literals, ...source.numbers]) {
    const signs = mayBeSign(node, source) ? signsOf(node, source, comparison) : [];
    if (signs?.length === 0) continue;
    const attribution = attributionOf(node, source, comparison.agent);
    if (attribution === "other") continue;
    if (!signs && attribution !== "elsewhere") output.skipPattern(node);
    const place = { node, source, comparison };
    for (const sign of signs ?? []) {
      const { words, inTitle, text } = sign;
      const isDeliberate = (words > 1 || inTitle) && isSought(place);
      const verdict = isTooWeak({ ...place, sign, attribution }) && !isDeliberate ? undefined : sign.verdict();
      const scope = functionOf(node) ?? enclosing(node, "assign", "pair") ?? source.root;
      if (!verdict) {
        if (isDeliberate && sign.rows.size === 0 && /\p{L} \p{L}/u.test(sign.runs.join("")))
          unknown.push({ node, text, scope });
        continue;
      }
      if (isDeliberate && words > 2) readsScreen.add(scope);
      if (isDeliberate) {
        matchDialog(place, sign, output);
        const states =
          verdict.first > 0 && !missesCase(sign, place) && !needsLostText(place) ? verdict.states.keys() : [];
        for (const state of states) output.has(node, keyOf(state, sign, verdict.first, place));
      }
      // Among texts that only rows have, a title's glyph is looked for in rows too.
      const isForRows =
        inTitle && !/title/i.test(allLabelsOf(node, source).join()) && signsBeside(place).some((each) => !each.inTitle);
      if (verdict.turn && !isForRows) {
        const found = { ...place, sign, turn: verdict.turn, attribution };
        if (!isTooWeak(found) && !hasScrolled(found))
          output.find(found, text, SCREEN_RULES[found.turn.type], breakAt(sign, found.turn, comparison), SCREEN_DOUBTS);
      } else {
        if (isDeliberate || words >= SENTENCE_WORDS)
          output.use(node, text, verdict.last === end ? "holds" : "not-observed");
        if (verdict.last === end && !inTitle) output.has(node, drawnKey(sign, source));
      }
    }
  }
  // A text that no frame has is taken to be the agent's if it stands with one that is.
  for (const { node, text, scope } of unknown) if (readsScreen.has(scope)) output.use(node, text, "never-observed");
};
