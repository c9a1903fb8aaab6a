// The index's breaking changes as an Atom feed (RFC 4287). The pages have no fixed address, so ids are URNs and links
// are relative to the feed.
import xmlbuilder, { type XMLElement } from "xmlbuilder";
import { AREAS, type Phrase } from "../diff/change.js";
import { RULES } from "../diff/rules.js";
import { inUse, sinceRemark, unusedRemark } from "../diff/wording.js";
import { oneLine } from "../printable.js";
import { counted } from "../wording.js";
import type { ReleaseInContext } from "./note.js";
import { gapRemark, newsIn, pathOf } from "./parts.js";

export const FEED = "feed.xml";
const ID = "urn:agent-compat:breaking-changes";

/** When it was published or, if that is not known, first recorded. A fixture is untrusted, so its date may be no date. */
function dateOf({ releasedAt, evidence }: ReleaseInContext): string {
  const given = releasedAt ? [releasedAt] : Object.values(evidence).map((run) => run.recordedAt);
  const valid = given.filter((time) => /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(time));
  const [earliest = 0] = valid.map((time) => Date.parse(time) || 0).sort((a, b) => a - b);
  return new Date(earliest).toISOString();
}

function write(parent: XMLElement, parts: Phrase): void {
  for (const part of parts) {
    if (typeof part === "string") parent.text(part);
    else parent.element("code").text(oneLine(part.code));
  }
}

function addEntry(feed: XMLElement, release: ReleaseInContext): void {
  const { agent, title, version } = release;
  const changes = newsIn(release);
  const entry = feed.element("entry");
  entry.element("id", `${ID}:${agent}:${encodeURIComponent(version)}`);
  entry.element("title", oneLine(`${title} ${version}: ${counted(changes.length, "breaking change")}`));
  entry.element("updated", dateOf(release));
  entry.element("link", { href: pathOf(version, agent) });
  entry.element("category", { term: agent, label: title });
  const body = entry.element("content", { type: "xhtml" }).element("div", { xmlns: "http://www.w3.org/1999/xhtml" });
  const list = body.element("ul");
  for (const change of inUse(changes)) {
    const { affects, advice } = RULES[change.rule];
    const lead = `${AREAS[change.area]}: `;
    write(list.element("li"), [
      lead,
      ...change.summary,
      ` ${affects} What to do: ${advice}`,
      ...sinceRemark(change, release.diff),
    ]);
  }
  for (const remark of unusedRemark(changes)) write(list.element("li"), [`${AREAS.schema}: ${remark}`]);
  if (release.afterGap) write(body.element("p"), gapRemark(release));
}

/** `releases` has each agent's oldest first. The entries are in order of date, newest first. */
export function atomFeed(releases: readonly ReleaseInContext[], notice: string): string {
  const feed = xmlbuilder.create("feed", { encoding: "UTF-8" }, undefined, { invalidCharReplacement: "\ufffd" });
  feed.attribute("xmlns", "http://www.w3.org/2005/Atom").commentBefore(notice);
  feed.element("id", ID);
  feed.element("title", "agent-compat: breaking changes");
  feed.element("updated", releases.map(dateOf).sort().at(-1) ?? new Date(0).toISOString());
  feed.element("author").element("name", "agent-compat");
  feed.element("link", { rel: "self", href: FEED });
  feed.element("link", { href: "README.md" });
  const byDate = releases.toReversed().sort((a, b) => Date.parse(dateOf(b)) - Date.parse(dateOf(a)));
  for (const release of byDate) if (newsIn(release).length > 0) addEntry(feed, release);
  return `${feed.end({ pretty: true, dontPrettyTextNodes: true })}\n`;
}
