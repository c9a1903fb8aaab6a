import { junitBody, newJunitBuilder } from "../junit.js";
import { blocks, bullets, code, fenced, table, text } from "../markdown-syntax.js";
import { oneLine, printable } from "../printable.js";
import { folded, groupBy } from "../wording.js";
import type { Case, Regression, Score } from "./score.schema.js";
import {
  factsOf,
  fails,
  headlineOf,
  identityOf,
  listsOf,
  missesOf,
  regressionFacts,
  regressionTitle,
  remarksOf,
  tablesOf,
  titleOf,
  toolOf,
  totalsSentence,
  verdictLine,
} from "./wording.js";

const headingOf = (score: Score) => `Compatibility of ${toolOf(score)}`;

const detailOf = (miss: Case) =>
  printable([...factsOf(miss).map((fact) => fact.join(": ")), "", folded(miss.screen ?? "")].join("\n").trimEnd());

const regressionDetail = (regression: Regression) =>
  printable(
    regressionFacts(regression)
      .map((fact) => fact.join(": "))
      .join("\n"),
  );

const leadOf = (score: Score) =>
  [headlineOf(score), totalsSentence(score.totals), ...remarksOf(score)].filter(Boolean).join(" ");

function markdown(score: Score): string {
  const misses = missesOf(score).map((miss) => blocks(`### ${text(titleOf(miss))}`, fenced(detailOf(miss))));
  const regressions = score.regressions.map((each) =>
    blocks(`### ${text(regressionTitle(each))}`, fenced(regressionDetail(each))),
  );
  return `${blocks(
    `# ${text(headingOf(score))}`,
    `**${text(verdictLine(score))}** ${text(leadOf(score))}`,
    regressions.length > 0 && ["## Regressions", ...regressions, "## Totals"].join("\n\n"),
    bullets(identityOf(score).map(([label, value]) => `${label}: ${code(value)}`)),
    ...tablesOf(score).map(([header = [], ...rows]) =>
      table(
        header,
        rows.map((row) => row.map(text)),
      ),
    ),
    ...listsOf(score).map(([title, items]) => blocks(`## ${title}`, bullets(items.map(text)))),
    misses.length > 0 && ["## Misses", ...misses].join("\n\n"),
  )}\n`;
}

const STYLE =
  ":root{color-scheme:light dark}body{font:16px/1.5 system-ui;max-width:64rem;margin:2rem auto;padding:0 1rem}" +
  "table{border-collapse:collapse;margin:1.5rem 0}td,th{border-bottom:1px solid #8886;padding:.2rem .8rem;text-align:right}" +
  "tr>:first-child{text-align:left}pre{overflow-x:auto;padding:.8rem;background:#8882}li,summary{overflow-wrap:anywhere}";

function html(score: Score): string {
  const leaf = (tag: string) => (content: string) =>
    `<${tag}>${printable(content).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</${tag}>`;
  const node = (tag: string, children: string[]) => `<${tag}>${children.join("")}</${tag}>`;
  const misses = missesOf(score).map((miss) =>
    node("details", [leaf("summary")(titleOf(miss)), leaf("pre")(detailOf(miss))]),
  );
  const regressions = score.regressions.map(
    (each) => leaf("h3")(regressionTitle(each)) + leaf("pre")(regressionDetail(each)),
  );
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">',
    leaf("title")(headingOf(score)),
    node("style", [STYLE]),
    leaf("h1")(headingOf(score)),
    node("p", [leaf("strong")(verdictLine(score)), leaf("span")(` ${leadOf(score)}`)]),
    ...(regressions.length > 0 ? [leaf("h2")("Regressions"), ...regressions, leaf("h2")("Totals")] : []),
    node(
      "ul",
      identityOf(score).map((fact) => leaf("li")(fact.join(": "))),
    ),
    ...tablesOf(score).map((rows) =>
      node(
        "table",
        rows.map((row, index) => node("tr", row.map(leaf(index ? "td" : "th")))),
      ),
    ),
    ...listsOf(score).map(([title, items]) => leaf("h2")(title) + node("ul", items.map(leaf("li")))),
    ...(misses.length > 0 ? [leaf("h2")("Misses"), ...misses] : []),
    "</html>\n",
  ].join("\n");
}

/** A suite for each release, and one for the checks of the whole score, so that it fails when the command does. */
function junitXml(score: Score): string {
  const builder = newJunitBuilder().name(oneLine(headingOf(score)));
  const whole = builder.testSuite().name("score");
  for (const [label, value] of identityOf(score)) whole.property(label, oneLine(value));
  for (const { id, verdict, seen } of score.checks) {
    const test = whole.testCase().className("score").name(id);
    if (verdict === "fail") test.failure(oneLine(seen));
  }
  for (const [release, cases] of groupBy(score.cases, (each) => each.release)) {
    const suite = builder.testSuite().name(oneLine(release));
    for (const each of cases) {
      const test = suite.testCase().className(oneLine(each.scenario)).name(oneLine(each.id));
      const message = oneLine(each.seen ?? "");
      if (each.grade === "right") continue;
      if (!fails(each)) test.skipped();
      else if (each.grade === "error") test.error(message, each.grade, junitBody(detailOf(each)));
      else test.failure(message, each.grade).stacktrace(junitBody(detailOf(each)));
    }
  }
  return `${builder.build()}\n`;
}

/** Each value of `score --format`, with the name that `--out` gives it. */
export const SCORE_FORMATS = {
  markdown: { file: "score.md", render: markdown },
  json: { file: "score.json", render: (score: Score) => `${JSON.stringify(score, null, 2)}\n` },
  junit: { file: "score.xml", render: junitXml },
  html: { file: "score.html", render: html },
};
