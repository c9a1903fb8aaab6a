// How to drive and read one agent.
import { markdownOf } from "../diff/markdown.js";
import { blocks, bullets, code, section, table, text } from "../markdown-syntax.js";
import { indent } from "../printable.js";
import { counted } from "../wording.js";
import { type AgentGuide, type Sign, type Statement, type Stretch, stillHolds } from "./guide.js";
import { folded, releaseLink } from "./parts.js";

const ENDINGS = {
  "end-transcript": "In the transcript",
  "end-server": "On the app-server",
  "end-headless": "In headless output",
  "end-hooks": "In hooks",
};
const ACTIVITIES = { working: "Working", idle: "Idle", both: "Both, so it tells nothing" };
const PLACES = { spinner: "above the composer", footer: "in the footer", title: "as the terminal's title" };

const LEGEND =
  "A range runs from the first recorded release that showed a thing to the last. “9 of 40 checked” means that the others in the range were recorded without the scenario that shows it, and “not in” names the next release that was checked and showed otherwise. A part that varies is masked, as in `‹text›`. Nothing here was seen while logged in, or with the agent's non-essential traffic and remote feature flags on.";

function rangeOf(stretches: readonly Stretch[], { versions }: AgentGuide): string {
  const each = stretches.map(({ first, last, checked, recorded, notIn }) => {
    if (checked === versions.length && checked > 1) return `all ${checked} releases`;
    const span = first === last ? first : `${first} to ${last}`;
    return [span, checked < recorded ? `${checked} of ${recorded} checked` : [], notIn ? `not in ${notIn}` : []]
      .flat()
      .join(", ");
  });
  return text(each.join("; "));
}

/** What still holds comes first, and what does not says so. A part's range is left out where it is its holder's. */
function statementList(statements: readonly Statement[], guide: AgentGuide, holder?: string): string {
  const ordered = [...statements.filter(stillHolds), ...statements.filter((each) => !stillHolds(each))];
  return bullets(
    ordered.map((statement) => {
      const range = rangeOf(statement.stretches, guide);
      const line = `${stillHolds(statement) ? "" : "**Formerly:** "}${markdownOf(statement.says)}`;
      const parts = statementList(statement.parts ?? [], guide, range);
      return `${line}${range === holder ? "" : ` _(${range})_`}${parts && `\n${indent(parts, "  ")}`}`;
    }),
  );
}

function signTable(signs: readonly Sign[], guide: AgentGuide): string | null {
  const rows = Object.entries(ACTIVITIES).flatMap(([activity, label]) =>
    signs
      .filter((sign) => sign.activity === activity)
      .map((sign) => [label, `${code(sign.text)} ${PLACES[sign.place]}`, rangeOf(sign.stretches, guide)]),
  );
  return rows.length > 0 ? table(["Seen while", "Text", "Releases"], rows) : null;
}

function signs(guide: AgentGuide): string | null {
  const now = signTable(guide.signs.filter(stillHolds), guide);
  const earlier = guide.signs.filter((sign) => !stillHolds(sign));
  const intro =
    "With the composer in view, in the agent's default look. A draft or a streaming reply can hide a sign. A range says when a text was that sign: it may be drawn on other releases too.";
  return now && blocks(intro, now, folded("The signs of earlier releases", signTable(earlier, guide)));
}

function workingSigns(guide: AgentGuide): string[] {
  const found = guide.signs.filter((sign) => stillHolds(sign) && sign.activity === "working");
  const places = Object.entries(PLACES).flatMap(([place, words]) => {
    const texts = found.flatMap((sign) => (sign.place === place ? code(sign.text) : []));
    return texts.length > 0 ? `${texts.join(" or ")} ${words}` : [];
  });
  return places.length > 0 ? [`[Signs of working](#working-or-idle), as last seen: ${places.join("; ")}.`] : [];
}

function dialogs(guide: AgentGuide): string | null {
  const tables = guide.dialogs.map(({ name, forms }) => {
    const newest = (form: { stretches: Stretch[] }) => guide.versions.indexOf(form.stretches.at(-1)?.last ?? "");
    const rows = forms
      .toSorted((a, b) => newest(b) - newest(a))
      .map(({ headings, options, stretches }) => [
        rangeOf(stretches, guide),
        headings.map((heading) => code(heading)).join("<br>"),
        options
          .map(({ label, key, selected }) => `${key ? `**${text(key)}** ` : ""}${code(label)}${selected ? " ←" : ""}`)
          .join("<br>"),
      ]);
    return rows.length > 0 && blocks(`### ${code(name)}`, table(["Releases", "Heading", "Options"], rows));
  });
  const intro =
    "A dialog takes every key, so send no text while one is open. Each option has its key in bold, if the screen gives it one; the others take the arrow keys and Enter. ← marks the one that is selected at first. Options can depend on what is asked, so find yours by its label.";
  return tables.some(Boolean) ? blocks(intro, ...tables) : null;
}

export function agentPage(guide: AgentGuide): string {
  const { agent, title, versions, statements, tags } = guide;
  const about = (topic: string) => statementList(statements[topic] ?? [], guide);
  const sections = Object.entries({
    "Working or idle": blocks(signs(guide), about("activity")),
    "Sending a message": about("sending"),
    Dialogs: dialogs(guide),
    "How a turn ends": blocks(...Object.entries(ENDINGS).map(([topic, name]) => section(`### ${name}`, about(topic)))),
    Questions: about("questions"),
    "Who said what": blocks(about("origin"), section("A user row may open with:", statementList(tags, guide))),
    Traps: about("traps"),
    "Headless runs": about("headless"),
    "Hooks and MCP servers": blocks(
      about("hooks"),
      section("### When hooks fire, and what they can do", about("hook-effects")),
      section("### What an MCP server meets", about("mcp")),
    ),
    "The app-server": blocks(about("server"), section("### Methods that only some releases accept", about("methods"))),
    Gateways: about("gateway"),
    "Settings that may not work": about("settings"),
    "Tokens and cost": about("cost"),
    "Files and processes": about("files"),
  }).filter(([, body]) => body);
  const contents = sections.map(([name]) => `[${name}](#${name.toLowerCase().replaceAll(" ", "-")})`);
  const essentials = statementList((statements.essentials ?? []).filter(stillHolds), guide);
  const [oldest = "", newest = ""] = [versions[0], versions.at(-1)];
  const span = versions.length > 1 ? `${releaseLink(oldest)} to ${releaseLink(newest)}` : releaseLink(newest);
  return blocks(
    `# How to drive and read ${text(title)}`,
    [essentials, bullets(workingSigns(guide))].filter(Boolean).join("\n"),
    contents.join(" · "),
    `This comes from recordings of ${counted(versions.length, "release")}, ${span}. See also the [breaking changes](../README.md), and every fact in [${agent}.json](../${agent}.json).`,
    LEGEND,
    ...sections.map(([name, body]) => section(`## ${name}`, body)),
  );
}
