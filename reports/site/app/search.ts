// The answer to a search: what `when` says, and for each match a bar of releases that leads to the evidence.
import { AREAS, type Area } from "../../diff/change.js";
import { capitalised } from "../../diff/wording.js";
import { oneLine } from "../../printable.js";
import { grouped, neverObserved, type Searched, span } from "../../when/text.js";
import { counted } from "../../wording.js";
import type { IndexData, RunEntry } from "../data.js";
import type { SearchMatch, Standing } from "../scripts.js";
import { type Child, fold, h, link, list, note, prose } from "./dom.js";
import { loadHistory } from "./load.js";
import { compareHref, href, runHref } from "./route.js";
import { releaseLink, releasesOf } from "./runs.js";

const GROUPS_SHOWN = 8;
const NAMES_SHOWN = 3;
const FORM_LIMIT = 200;
const STATUSES = { seen: "seen", "partly-gone": "partly gone", gone: "gone", unobserved: "not observed" };

const code = (text: string) => h("code", {}, text);

export async function searchResults(index: IndexData, given: string, agent?: string): Promise<Child> {
  const { text, answer, matches, otherCase, near, searched } = (await loadHistory()).search(given, agent);
  if (answer.length === 0) {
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
    otherCase && note(`Nothing is spelt "${text}". These differ from it in case.`),
    h(
      "div",
      { class: "card lead-answer" },
      answer.map((line) => h("p", { class: "overall" }, prose(line))),
      matches.length === 0 && releaseLinks(index, searched, text.replace(/^v/, "")),
    ),
    matches.length > 0 && [
      h(
        "div",
        { class: "title" },
        h("h2", {}, counted(matches.length, "match", "matches")),
        h("p", { class: "legend" }, legend),
      ),
      cards(grouped(matches)),
    ],
  );
}

/** Where to go from a search for a version number. */
function releaseLinks(index: IndexData, searched: readonly Searched[], version: string): Child {
  return searched.map(({ agent, title, versions }) => {
    const isNewest = version === versions.at(-1);
    return (
      versions.includes(version) &&
      h(
        "p",
        { class: "chips" },
        releaseLink(index, { agent, title, version }, `${title} ${version}`),
        !isNewest && link(href("changes", { agent, from: version }), `From ${version} to the newest`),
      )
    );
  });
}

/** A release that shows the match leads to its run. One that has lost it leads to that run beside the last that had it. */
function addressesOf(index: IndexData, agent: string, standings: readonly Standing[]): (string | undefined)[] {
  const releases = releasesOf(index, agent);
  const showings: { fact: string; runs: RunEntry[] }[] = [];
  return standings.map(({ version, status, evidence, lacking }) => {
    const release = releases.find((each) => each.version === version);
    if (!release) return undefined;
    if (evidence) {
      const { fact, fixtures } = evidence;
      const runs = fixtures.flatMap((name) => release.runs.find((run) => run.fixture === name && !run.synthetic) ?? []);
      showings.unshift({ fact, runs });
      return runs[0] && runHref(runs[0], { fact });
    }
    for (const { fact, runs } of status === "unobserved" ? [] : showings) {
      for (const before of runs) {
        const after = release.runs.find(({ name, synthetic }) => name === before.name && !synthetic);
        if (after && lacking?.includes(after.fixture)) return compareHref(before, after, { fact });
      }
    }
    return undefined;
  });
}

/** A narrow screen has no room for a cell per release, so there the first cell of each stretch names all of it. */
function bar(standings: readonly Standing[], addresses: readonly (string | undefined)[]): Child {
  const cells = standings.map(({ version, status }, at) => {
    const label = `${version}: ${STATUSES[status]}`;
    // The links beneath the bar serve the keyboard, which would otherwise stop at every release.
    const reach = addresses[at] ? { href: addresses[at], tabindex: -1, "aria-label": label } : {};
    const end = standings.findIndex((each, place) => place > at && each.status !== status);
    const stretch = span({ first: version, last: standings.at(end < 0 ? -1 : end - 1)?.version ?? version });
    const name = status !== standings[at - 1]?.status && h("span", {}, h("i", { class: status }), stretch);
    return h("a", { class: status, title: label, ...reach }, name);
  });
  const [first, last] = [standings[0]?.version, standings.at(-1)?.version];
  return [
    h("div", { class: "releases" }, cells),
    h("div", { class: "ends" }, h("small", {}, first), last !== first && h("small", {}, last)),
  ];
}

function card(index: IndexData, group: SearchMatch[], searched: readonly Searched[]): Child {
  const match = group[0] as SearchMatch;
  const { agent, area, what, status, summary, forms, now, show } = match;
  const { title = agent, versions = [] } = searched.find((each) => each.agent === agent) ?? {};
  const standings = match.standings();
  const addresses = addressesOf(index, agent, standings);
  const seenAt = standings.findLastIndex(({ status }, at) => status === "seen" && addresses[at]);
  const goneAt = standings.findIndex((_, at) => at > seenAt && addresses[at]);
  const [toSeen, toGone] = [addresses[seenAt], addresses[goneAt]];
  const names = group.map(({ name }) => code(name));
  const formOf = (each: (typeof forms)[number]) => [
    `${forms.length > 1 ? `In ${span(each)}` : what === "field" ? "Its type" : "Its value"}: `,
    code(oneLine(each.form, FORM_LIMIT)),
  ];
  const place = `${title}, ${AREAS[area as Area].toLowerCase()}:`;
  return h(
    "article",
    { class: "card match" },
    h(
      "p",
      { class: "chips" },
      h("strong", {}, place),
      h("span", {}, what.replaceAll("-", " ")),
      names.slice(0, NAMES_SHOWN),
    ),
    names.length > NAMES_SHOWN &&
      fold(`${names.length - NAMES_SHOWN} more with the same history`, () => list(names.slice(NAMES_SHOWN))),
    h("p", { class: status.endsWith("gone") ? "answer lost" : "answer" }, `${capitalised(summary)}.`),
    bar(standings, addresses),
    list([...forms.map(formOf), ...(now ? [["Now probably ", code(now), "."]] : [])]),
    h(
      "p",
      { class: "chips" },
      toSeen
        ? link(toSeen, `See it in ${versions[seenAt]}`)
        : show && [h("span", {}, area === "schema" ? "In the corpus:" : "This report lacks the run. See"), code(show)],
      toGone && link(toGone, `Compare with ${versions[goneAt]}`),
    ),
  );
}
