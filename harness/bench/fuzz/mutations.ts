import { LIMITS } from "../../../recorders/fixture/fixture.js";
import type { Dice } from "./dice.js";

export type Mutation<T> = (value: T, dice: Dice) => T;

/** What the readers' patterns look for, and what terminals, JSON and YAML give a meaning to. */
const PIECES = [
  ..." \t\u00a0a10.,:;-_/\\|()[]{}<>\"'`$&*!?#@%=+·…─━│┌┐└├▔╌›❯•◦●⏺⎿✔☐↑↓←⠁世🙂\u0301\u202e\u009b\ud800\0\x07\r\n\x1b",
  ...["  ", " a", "a ", "1. ", "1s ", "a-", "1:", "0a", " · ", "/a", "<a>", "<a ", "</a>", "\n\n", "- ", "? ", ": "],
  ...["\x1b[1m", "\x1b[2m", "\x1b[7m", "\x1b[38;5;", "\x1b]8;;", "\x1b]52;c;\x07", "\x1b[2J", "\x1bP"],
  ...["&a [*a]", "*a", "<<: ", "!!binary ", "!!set ", "$" + "{marker}", "__proto__", "constructor"],
];

const ODD_VALUES = [null, true, 0, -1, 0.5, 2 ** 31, 1e308, "", "constructor", "__proto__", [], [null], [[]], {}];

/** Applies from one to four of the mutations. */
export const someOf =
  <T>(mutations: readonly Mutation<T>[]): Mutation<T> =>
  (value, dice) => {
    let result = value;
    for (let left = dice.below(4); left >= 0; left--) result = dice.pick(mutations)(result, dice);
    return result;
  };

function spliced(text: string, dice: Dice, removed: number, added: string): string {
  const at = dice.below(text.length + 1);
  return text.slice(0, at) + added + text.slice(at + removed);
}

/** A piece of the text itself, or a known one. */
function pieceOf(text: string, dice: Dice): string {
  const at = dice.below(text.length);
  return (dice.below(3) === 0 && text.slice(at, at + 1 + dice.below(16))) || dice.pick(PIECES);
}

function changedList<T>(items: readonly T[], dice: Dice): T[] {
  const [from, to] = [dice.below(items.length), dice.below(items.length)];
  const run = items.slice(from, from + 1 + dice.below(3));
  const without = items.toSpliced(from, run.length);
  return dice.pick([without, items.toSpliced(to, 0, ...run), without.toSpliced(to, 0, ...run), items.slice(0, from)]);
}

/** `longest` bounds the runs of one piece, on which a pattern's backtracking shows. */
const textMutations = (longest: number): Mutation<string>[] => [
  (text, dice) => spliced(text, dice, dice.below(3), pieceOf(text, dice)),
  (text, dice) => spliced(text, dice, dice.below(40), ""),
  (text, dice) => spliced(text, dice, 0, "".padEnd(dice.pick([8, 200, longest]), pieceOf(text, dice))),
  (text, dice) => text.slice(0, dice.below(text.length)),
  (text, dice) => changedList(text.split("\n"), dice).join("\n"),
];

export const mutatedText = someOf(textMutations(100_000));

/** A row keeps its start and perhaps its end, and is filled to the widest screen with one piece. */
function widened(row: string, dice: Dice): string {
  const cut = dice.pick([0, 2, row.length, dice.below(row.length)]);
  const end = dice.pick(["", "x", row.slice(cut)]);
  // As `tmux capture-pane -J` may join it.
  const width = dice.below(20) === 0 ? 15 * LIMITS.cols : LIMITS.cols;
  const piece = pieceOf(row, dice).replace(/[\r\n]/g, " ");
  return row.slice(0, cut).padEnd(width - end.length, piece) + end;
}

const changingRow =
  (change: (row: string, room: number, dice: Dice) => string[]): Mutation<string> =>
  (ansi, dice) => {
    const rows = ansi.split("\n");
    const at = dice.pick([dice.below(rows.length), Math.max(0, rows.length - 1 - dice.below(8))]);
    return rows.toSpliced(at, 1, ...change(rows[at] ?? "", Math.max(1, LIMITS.rows - rows.length), dice)).join("\n");
  };

export const mutatedFrame = someOf<string>([
  ...textMutations(700),
  changingRow((row, _, dice) => [widened(row, dice)]),
  changingRow((row, _, dice) => [widened(row, dice)]),
  changingRow((row, room, dice) => Array(dice.pick([2, 20, room])).fill(dice.pick([row, widened(row, dice)]))),
]);

export const mutatedBytes = someOf<Buffer>([
  (bytes, dice) => bytes.subarray(0, dice.below(bytes.length)),
  (bytes, dice) => Buffer.concat([bytes, bytes.subarray(dice.below(bytes.length))]),
  ...[512, Number.POSITIVE_INFINITY].map((reach): Mutation<Buffer> => {
    return (bytes, dice) => {
      const at = dice.below(Math.min(reach, bytes.length));
      return Buffer.from(bytes).fill(dice.below(256), at, Math.min(bytes.length, at + 1 + dice.below(4)));
    };
  }),
]);

const childrenOf = (value: unknown) => (typeof value === "object" && value !== null ? Object.entries(value) : []);

function somewhereIn(value: unknown, dice: Dice): unknown {
  const children = childrenOf(value);
  return children.length > 0 && dice.below(5) > 0 ? somewhereIn(dice.pick(children)[1], dice) : value;
}

/** One change, at any depth, that leaves the value JSON. Values from elsewhere in it make ids collide and loop. */
export function changedValue(value: unknown, dice: Dice, root = value): unknown {
  const children = childrenOf(value);
  if (children.length > 0 && (value === root || dice.below(6) > 0)) {
    if (Array.isArray(value) && dice.below(6) === 0) return changedList(value, dice);
    const [key, child] = dice.pick(children);
    const changed = dice.below(10) === 0 ? undefined : changedValue(child, dice, root);
    return Array.isArray(value) ? value.with(Number(key), changed ?? null) : { ...(value as object), [key]: changed };
  }
  if (typeof value === "string" && dice.below(2) === 0) return mutatedText(value, dice);
  return dice.pick([dice.pick(ODD_VALUES), somewhereIn(root, dice)]);
}

export const mutatedValue = someOf<unknown>([changedValue]);
