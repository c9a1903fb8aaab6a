// The answer to a search: for each match, what `when` says, and a bar of releases that leads to the evidence.
import { oneLine } from "../../printable.js";
import { grouped, neverObserved, type Searched, span } from "../../when/text.js";
import { counted } from "../../wording.js";
import type { IndexData, RunEntry } from "../data.js";
import type { SearchMatch, Standing } from "../search.js";
import { type Child, fold, h, link, list, note } from "./dom.js";
import { isOnScreen } from "./evidence.js";
import { loadSearch } from "./load.js";
import { compareHref, href, runHref } from "./route.js";
import { releasesOf, runsOf } from "./runs.js";

const GROUPS_SHOWN = 8;
const NAMES_SHOWN = 3;
const FORM_LIMIT = 200;
const STATUSES = { seen: "seen", gone: "gone", unobserved: "not observed" };

const code = (text: string) => h("code", {}, text);

export async function searchResults(index: IndexData, given: string, agent?: string): Promise<Child> {
  const { text, matches, otherCase, near, searched } = (await loadSearch())(given, agent);
  if (matches.length === 0) {
    const [never, why] = neverObserved(text, searched);
    const others = near.map((name) => link(href("", { q: name, agent }), code(name)));
    return h(
      "section",
      { class: "results" },
      h("h2", {}, never),
      note(why),
      near.length > 0 && ["Near it:", list(others)],
    );
  }
  const cards = (groups: SearchMatch[][]): Child => [
    groups.slice(0, GROUPS_SHOWN).map((group) => card(index, group, searched)),
    groups.length > GROUPS_SHOWN &&
      fold(`${groups.slice(GROUPS_SHOWN).flat().length} more`, () => cards(groups.slice(GROUPS_SHOWN))),
  ];
  const legend = Object.entries(STATUSES).map(([status, label]) => h("span", {}, h("i", { class: status }), label));
  return h(
    "section",
    { class: "results" },
    h(
      "div",
      { class: "title" },
      h("h2", {}, counted(matches.length, "match", "matches")),
      h("p", { class: "legend" }, legend),
    ),
    otherCase && note(`Nothing is spelt "${text}". These differ from it in case.`),
    cards(grouped(matches)),
  );
}

/** A release that shows the match leads to its run. One that has lost it leads to that run beside the last that had it. */
function addressesOf(index: IndexData, agent: string, standings: readonly Standing[]): (string | undefined)[] {
  const releases = releasesOf(index, agent);
  const showings: { fact: string; runs: RunEntry[] }[] = [];
  return standings.map(({ version, status, evidence }) => {
    const release = releases.find((each) => each.version === version);
    if (!release) return undefined;
    if (evidence) {
      const { fact, fixtures } = evidence;
      const runs = fixtures.flatMap((name) => release.runs.find((run) => run.fixture === name && !run.synthetic) ?? []);
      showings.unshift({ fact, runs });
      return runs[0] && runHref(runs[0], { fact });
    }
    for (const { fact, runs } of status === "gone" ? showings : []) {
      for (const before of runs) {
        const again = runsOf(release, before.scenario);
        const after = again.find(({ terminal }) => terminal === before.terminal) ?? again[0];
        if (after) return compareHref(before, after, { fact });
      }
    }
    return undefined;
  });
}

function card(index: IndexData, group: SearchMatch[], searched: readonly Searched[]): Child {
  const match = group[0] as SearchMatch;
  const { agent, area, what, ranges, summary, forms, now, show } = match;
  const { title = agent, versions = [] } = searched.find((each) => each.agent === agent) ?? {};
  const standings = match.standings();
  const addresses = addressesOf(index, agent, standings);
  const cells = standings.map(({ version, status }, at) => {
    const label = `${version}: ${STATUSES[status]}`;
    // The links beneath the bar serve the keyboard, which would otherwise stop at every release.
    const reach = addresses[at] ? { href: addresses[at], tabindex: -1, "aria-label": label } : {};
    return h("a", { class: status, title: label, ...reach });
  });
  const seenAt = standings.findLastIndex(({ status }, at) => status === "seen" && addresses[at]);
  const goneIn = ranges.at(-1)?.goneIn;
  const goneAt = standings.findIndex(({ status }, at) => at > seenAt && status === "gone" && addresses[at]);
  const [toSeen, toGone] = [addresses[seenAt], addresses[goneAt]];
  const names = group.map(({ name }) => code(name));
  const formOf = (each: (typeof forms)[number]) => [
    code(oneLine(each.form, FORM_LIMIT)),
    forms.length > 1 && ` in ${span(each)}`,
  ];
  return h(
    "article",
    { class: "card match" },
    h(
      "p",
      { class: "answer" },
      h("strong", {}, `${title}, ${area}: `),
      h("span", { class: goneIn ? "lost" : undefined }, summary),
      ".",
    ),
    h("p", { class: "chips" }, h("span", {}, what.replace("-", " ")), names.slice(0, NAMES_SHOWN)),
    names.length > NAMES_SHOWN &&
      fold(`${names.length - NAMES_SHOWN} more with the same history`, () => list(names.slice(NAMES_SHOWN))),
    h("div", { class: "releases" }, cells),
    h("div", { class: "ends" }, h("small", {}, versions[0]), versions.length > 1 && h("small", {}, versions.at(-1))),
    list([...forms.map((form) => ["It is ", formOf(form), "."]), ...(now ? [["Now probably ", code(now), "."]] : [])]),
    h(
      "p",
      { class: "chips" },
      toSeen
        ? link(toSeen, `Open the ${isOnScreen(area) ? "frame" : "record"} in ${versions[seenAt]}`)
        : show && [h("span", {}, area === "schema" ? "In the corpus:" : "This report lacks the run. See"), code(show)],
      toGone && link(toGone, `Compare with ${versions[goneAt]}`),
    ),
  );
}
