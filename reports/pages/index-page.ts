import type { Change } from "../diff/change.js";
import { digestOf, markdownOf } from "../diff/markdown.js";
import { RULES } from "../diff/rules.js";
import { sinceRemark, some } from "../diff/wording.js";
import { blocks, bullets, code, table, text } from "../markdown-syntax.js";
import { counted, groupBy, scenarioOf } from "../wording.js";
import { FEED } from "./feed.js";
import { byName, type ReleaseInContext, type UnavailableRelease } from "./note.js";
import { breakingIn, brokenRuns, folded, gapRemark, newsIn, releaseLink } from "./parts.js";

const link = ({ agent, version }: ReleaseInContext) => releaseLink(version, agent);
const isNews = (release: ReleaseInContext) => newsIn(release).length > 0 || brokenRuns(release) !== null;

/** `releases` has each agent's oldest first. */
export function indexPage(releases: readonly ReleaseInContext[], unavailable: readonly UnavailableRelease[]): string {
  const agents = [...groupBy(releases, ({ title }) => text(title))].map(([title, all]) => ({
    title,
    newestFirst: all.toReversed(),
  }));
  const abouts = new Map(
    releases.flatMap(({ results }) =>
      results.map((run) => [run.evidence === "synthetic" ? scenarioOf(run) : run.scenario, run.about] as const),
    ),
  );
  return blocks(
    "# Breaking changes, by release",
    bullets(agents.map(({ title, newestFirst }) => standing(title, newestFirst))),
    `To find the changes that touch your own code, run \`agent-compat scan PATH\`. To hear of new ones, follow the [Atom feed](${FEED}). Each release's real binary ran against a scripted model, and each change is graded by one of the [rules](#rules). [Every release](#every-release) has a page.`,
    ...agents.map(({ title, newestFirst }) =>
      blocks(`## ${title}`, blocks(...newestFirst.filter(isNews).map(entry)) || "No breaking change was seen."),
    ),
    "## Every release",
    "Those in bold have an entry above. A release that is missing here was not recorded.",
    ...agents.map(({ title, newestFirst }) =>
      blocks(
        `### ${title} releases`,
        newestFirst.map((each) => (isNews(each) ? `**${link(each)}**` : link(each))).join(",\n"),
      ),
    ),
    unavailable.length > 0 &&
      blocks(
        "### Could not be installed",
        bullets(unavailable.map(({ agent, title, version }) => `${text(title)} ${releaseLink(version, agent)}`)),
      ),
    "## Rules",
    table(
      ["Rule", "Grade", "Whom it breaks", "What to do"],
      Object.entries(RULES).map(([id, { grade, affects, advice }]) => [code(id), grade, affects, advice]),
    ),
    "## Scenarios",
    "The survey is a short set of scenarios, run in the agent's default look: sending, watching, interrupting and answering, the start-up dialogs, a tour of the screens, the hooks, the command line, a headless turn, and quick sweeps of requests, settings, MCP, costs and files. A release's page says so if only the survey was run.",
    folded(
      "What each scenario checks",
      table(
        ["Scenario", "What must hold"],
        [...abouts].sort(byName).map(([scenario, about]) => [code(scenario), text(about)]),
      ),
    ),
  );
}

function standing(title: string, newestFirst: readonly ReleaseInContext[]): string {
  const [latest] = newestFirst;
  if (!latest) return title;
  const last = newestFirst.find((release) => breakingIn(release).length > 0);
  const count = last && counted(breakingIn(last).length, "breaking change");
  const news = !last
    ? "No breaking change was seen in any."
    : last === latest
      ? `It has ${count}.`
      : `The last with any breaking change is ${link(last)}.`;
  return `**${title}**: the latest of ${counted(newestFirst.length, "recorded release")} is ${link(latest)}. ${news} [How to drive and read it](${latest.agent}/README.md).`;
}

/** Only the index says so, since a release's own page does not change when a later one is recorded. */
function returnsOf({ facts }: Change, { agent, returns }: ReleaseInContext): string {
  const back = facts.filter(({ name, after }) => !after && Object.hasOwn(returns, name));
  return [...groupBy(back, ({ name }) => returns[name] ?? "")]
    .map(
      ([version, alike]) =>
        ` Back in ${releaseLink(version, agent)}: ${some(
          alike.map(({ name }) => code(name)),
          3,
        )}.`,
    )
    .join("");
}

function entry(release: ReleaseInContext): string {
  const broken = brokenRuns(release);
  return blocks(
    `### ${link(release)}`,
    broken && `It did not work when it was recorded: ${broken} runs stopped before their end.`,
    digestOf(newsIn(release), (change) => markdownOf(sinceRemark(change, release.diff)) + returnsOf(change, release)),
    markdownOf(gapRemark(release)),
  );
}
