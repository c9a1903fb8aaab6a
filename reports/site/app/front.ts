import { AREAS } from "../../diff/change.js";
import { counted } from "../../wording.js";
import type { IndexData, ReleaseEntry } from "../data.js";
import { rangeForm } from "./between.js";
import { type Child, fill, h, link, list, menu, note, words } from "./dom.js";
import { matrixSection } from "./matrix.js";
import { current, type Query, releaseHref, remember, runHref } from "./route.js";
import { agentOptions, releasesOf } from "./runs.js";
import { searchResults } from "./search.js";
import { attempt } from "./status.js";

const CHANGES_NAMED = 5;
const TYPING_PAUSE_MS = 200;
/** No terminal is wider. */
const LONGEST_TEXT = 1000;

export async function frontView(index: IndexData, query: Query, signal: AbortSignal): Promise<Child> {
  const body = h("div");
  let [drawing, typing]: [number, ReturnType<typeof setTimeout>?] = [0];

  async function draw(now: Query): Promise<void> {
    const own = ++drawing;
    const text = now.q?.trim().slice(0, LONGEST_TEXT);
    const answer = text ? await attempt(() => searchResults(index, text, now.agent), update) : overview(index, now);
    if (own === drawing) fill(body, answer, matrixSection(index, now));
  }
  function update(): void {
    clearTimeout(typing);
    if (signal.aborted) return;
    remember({ q: box.value, agent: agents.select.value });
    draw(current().query);
  }
  const box = h("input", {
    type: "search",
    name: "search",
    "aria-label": "Search the facts",
    placeholder: "Text on screen, field, flag or version",
    autocapitalize: "none",
    spellcheck: "false",
    maxlength: LONGEST_TEXT,
    value: query.q,
    input: () => {
      clearTimeout(typing);
      typing = setTimeout(update, TYPING_PAUSE_MS);
    },
    keydown: (event) => (event as KeyboardEvent).key === "Enter" && update(),
  });
  const agents = menu("Agent", [["", "all"], ...agentOptions(index)], query.agent, update);
  await draw(query);

  const scopes = index.agents.map(({ title, versions }) => `${counted(versions.length, "release")} of ${title}`);
  return [
    h("h1", {}, "Compatibility"),
    h("p", { class: "lead" }, `${scopes.join(" and ") || "No release"}. Search for what your tool relies on.`),
    h("search", { class: "controls" }, box, agents.element),
    index.unreadable.length > 0 &&
      h(
        "div",
        { class: "problem" },
        `${counted(index.unreadable.length, "fixture")} could not be read, and nothing here is drawn from ${index.unreadable.length > 1 ? "them" : "it"}:`,
        list(index.unreadable.map(({ fixture, reason }) => [!reason.includes(fixture) && `${fixture}: `, reason])),
      ),
    body,
  ];
}

function overview(index: IndexData, query: Query): Child {
  const agents = index.agents.filter(({ agent }) => agent === (query.agent ?? agent));
  const cards = agents.map(({ agent, title }) => {
    const [from, to] = [`${agent}-from`, `${agent}-to`];
    return h(
      "section",
      { class: "card latest" },
      h("h3", {}, title),
      latestBreaking(releasesOf(index, agent).toReversed()),
      rangeForm(index, { agent, from: query[from], to: query[to] }, (ends) =>
        remember({ [from]: ends.from, [to]: ends.to }),
      ),
    );
  });
  const title = index.releases.length > 0 ? "Latest breaking changes" : "What changed between releases";
  return [recordings(index), cards.length > 0 && [h("h2", {}, title), h("div", { class: "agents" }, cards)]];
}

function recordings({ recordings }: IndexData): Child {
  const rows = recordings.map(({ release, run }) =>
    h(
      "tr",
      {},
      h("td", {}, link(runHref(run), `${release.title} ${release.version}`)),
      h("td", {}, run.fixture),
      h("td", {}, run.terminal),
    ),
  );
  return (
    rows.length > 0 && [
      h("h2", {}, "Your recordings"),
      h("div", { class: "card column" }, h("table", { class: "rows recordings" }, rows)),
    ]
  );
}

/** The end of a sentence that says how much of these releases was compared. */
function lookedAt(releases: readonly ReleaseEntry[]): string {
  const counts = releases.flatMap(({ changes, compared }) => (changes ? compared : []));
  if (counts.length === 0) return ", but nothing could be compared.";
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return `, in ${least < most ? `${least} to ` : ""}${counted(most, "scenario")}${counts.length > 1 ? " on each release" : ""}.`;
}

/** The releases are newest first. */
function latestBreaking(releases: readonly ReleaseEntry[]): Child {
  const named = releases
    .flatMap((release) => release.breaking.flatMap((change) => (change.unused ? [] : { release, change })))
    .slice(0, CHANGES_NAMED);
  const [newest, first, last] = [releases[0], named[0], named.at(-1)];
  if (!newest) return null;
  const toNewest = link(releaseHref(newest), newest.version);
  if (!first || !last) {
    return releases.some(({ changes }) => changes)
      ? note("None was seen, up to ", toNewest, lookedAt(releases))
      : note("There is nothing to compare ", toNewest, " with.");
  }
  const more = last.release.breaking.filter(({ at }) => at > last.change.at);
  const rows = named.map(({ release, change }) =>
    h(
      "li",
      {},
      link(releaseHref(release, change.at), release.version),
      h(
        "span",
        {},
        h("strong", {}, `${AREAS[change.area]}. `),
        words(change.summary),
        change.since && h("small", {}, ` Somewhere after ${change.since}.`),
      ),
    ),
  );
  return [
    first.release !== newest &&
      note(
        `None was seen after ${first.release.version}, up to `,
        toNewest,
        lookedAt(releases.slice(0, releases.indexOf(first.release))),
      ),
    h("ul", {}, rows),
    more[0] &&
      h("p", {}, link(releaseHref(last.release, more[0].at), `${more.length} more in ${last.release.version}`)),
  ];
}
