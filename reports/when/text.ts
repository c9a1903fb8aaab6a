import { some } from "../diff/wording.js";
import { oneLine, type Paint } from "../printable.js";
import { bounds, groupBy } from "../wording.js";
import type { Period, WhenDocument, WhenMatch } from "./when.schema.js";

/** What was searched, for one agent. */
export interface Searched {
  agent: string;
  title: string;
  /** Oldest first. */
  versions: string[];
}

const GROUPS_SHOWN = 8;
const NAMES_SHOWN = 2;
const FORMS_SHOWN = 6;
const FORM_LIMIT = 160;

export const span = ({ first, last }: { first: string; last: string }) =>
  first === last ? first : `${first} to ${last}`;

/** The present state comes first, as in "gone in 0.147.0; seen in 0.146.0 to 0.146.1". */
export function historySentence(periods: readonly Period[], versions: readonly string[]): string {
  const comingAt = periods.findLastIndex(({ status }) => status === "seen");
  const [coming, ...losses] = periods.slice(comingAt);
  if (!coming) return "never seen";
  const when = ({ after, first }: Period) => (after === null ? `in ${first}` : bounds(after, first));
  const earlierLoss = periods
    .slice(0, comingAt)
    .findLast(({ status }) => status === "gone" || status === "partly-gone");
  const back = earlierLoss ? `; it was lost ${when(earlierLoss)}, and came back ${when(coming)}` : "";
  const now = losses.at(-1);
  const last = periods.findLast((each) => each.last)?.last;
  if (now && (now.status !== "no-longer-seen" || now.still === undefined)) {
    const start = losses.find(({ status }) => status !== "no-longer-seen") ?? now;
    const place = ({ where }: Period) => (where ? ` ${where}` : "");
    // The last loss is of whatever the one before it left.
    const stages = losses
      .filter(({ status }) => status !== "no-longer-seen")
      .map((each, at, all) => `${each.where ?? all[at - 1]?.still ?? ""} ${when(each)}`.trim());
    const state =
      now.status === "no-longer-seen"
        ? `no longer seen${place(now)} (${when(now)}), but may well still exist`
        : now.status === "partly-gone"
          ? `partly gone: lost ${stages.join(", then ")}, but still there ${now.still} on ${last}`
          : start === now
            ? `gone${place(now)} ${when(now)}`
            : `gone: lost ${stages.join(", then ")}`;
    return `${state}; seen in ${span({ first: coming.first, last: start.after ?? coming.first })}${back}`;
  }
  const state =
    last === versions.at(-1)
      ? `still there in ${last}`
      : `not observed on the newest release, and was last seen in ${last}`;
  const [first = coming] = periods;
  const origin =
    first.after !== null
      ? `it came ${when(first)}`
      : first.first === versions[0]
        ? `it is in the oldest recorded release, ${first.first}`
        : `it was first seen in ${first.first}, and may be older`;
  return `${state}; ${origin}${back}${now ? `; no longer seen ${now.where}` : ""}`;
}

/** Matches with one history share their lines. Those that agree with the overall answer come first, and a kind before a field. */
export function grouped<Match extends WhenMatch>(matches: readonly Match[]): Match[][] {
  const groups = groupBy(matches, ({ agent, area, what, summary, forms }) =>
    JSON.stringify([agent, area, what, summary, forms]),
  );
  const rank = ([match]: WhenMatch[]) =>
    (match?.area === "schema" ? 4 : 0) +
    (match?.status === "seen" ? 0 : 2) +
    (/field|^value|argument|message/.test(match?.what ?? "") ? 1 : 0);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

function describe(
  group: WhenMatch[],
  searched: readonly Searched[],
  paint: Paint,
  all: boolean,
  answer: readonly string[],
): string {
  const { agent, area, what, status, summary, forms, now, show } = group[0] as WhenMatch;
  const { title = agent } = searched.find((each) => each.agent === agent) ?? {};
  const names = some(
    group.map(({ name }) => `\`${oneLine(name)}\``),
    all ? Infinity : NAMES_SHOWN,
  );
  const isSaid = answer.some((line) => line.startsWith(`${title}: `) && line.endsWith(` is ${summary}.`));
  const formOf = (each: WhenMatch["forms"][number]) =>
    `  ${forms.length > 1 ? `in ${span(each)}` : what === "field" ? "its type" : "its value"}: ${oneLine(each.form, all ? undefined : FORM_LIMIT)}`;
  return [
    `${paint("bold", `${title}, ${area}:`)} ${what.replace("-", " ")} ${names}`,
    ...(isSaid ? [] : [`  ${status.endsWith("gone") ? paint("red", oneLine(summary)) : oneLine(summary)}`]),
    ...(all ? forms : forms.slice(0, FORMS_SHOWN)).map(formOf),
    ...(all || forms.length <= FORMS_SHOWN ? [] : [`  and ${forms.length - FORMS_SHOWN} more, which --all shows`]),
    ...(now === null ? [] : [`  now probably \`${oneLine(now)}\``]),
    ...(show === null ? [] : [paint("dim", `  ${oneLine(show)}`)]),
  ].join("\n");
}

export function neverObserved(text: string, searched: readonly Searched[]): string[] {
  const scopes = searched.map(
    ({ title, versions }) => `${title} ${span({ first: versions[0] ?? "", last: versions.at(-1) ?? "" })}`,
  );
  return [
    `"${oneLine(text)}" was never observed in ${oneLine(scopes.join(" or "))}.`,
    "It may still exist: no recording is logged in, and the scenarios do not reach every screen or record.",
  ];
}

export function renderWhen(answer: WhenDocument, searched: readonly Searched[], paint: Paint, all = false): string {
  const { text, matches, otherCase, near } = answer;
  const isHead = (line: string) => matches.length === 0 || searched.some(({ title }) => line.startsWith(`${title}: `));
  const lead = answer.answer
    .map((line) => (isHead(line) ? paint("bold", oneLine(line)) : `  ${oneLine(line)}`))
    .join("\n");
  if (matches.length === 0 && lead === "") {
    return [
      ...neverObserved(text, searched),
      ...(near.length > 0 ? ["", "Near it:", ...near.map((name) => `  ${oneLine(name)}`)] : []),
    ].join("\n");
  }
  const groups = grouped(matches);
  const shown = all ? groups : groups.slice(0, GROUPS_SHOWN);
  const hidden = groups.slice(shown.length).flat().length;
  return [
    ...(otherCase ? [`Nothing is spelt "${oneLine(text)}". These differ from it in case:`] : []),
    lead,
    ...shown.map((group) => describe(group, searched, paint, all, answer.answer)),
    ...(hidden > 0 ? [`${hidden} more. Add --all, or narrow it with --agent or --area.`] : []),
  ].join("\n\n");
}
