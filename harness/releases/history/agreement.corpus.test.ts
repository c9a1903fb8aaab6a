// Everything that speaks of a release must say what the history says. `report --check` ties the history to the fixtures.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";
import { ofGrade } from "../../../reports/diff/change.js";
import { diffDocument } from "../../../reports/diff/json.js";
import { headOf } from "../../../reports/diff/markdown.js";
import { inUse, scopeOf } from "../../../reports/diff/wording.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { diffOf } from "../diff/compare.js";
import { idOf, indexFrom, isLost, periodOn, positionOf, remains, spansOn, statusOn } from "../facts/fact.js";
import { findMatches } from "../when/when.js";
import { fileOf, historyBuilder } from "./build.js";
import { agents } from "./data.js";
import { loadFacts } from "./load.js";
import { netChanges } from "./net.js";
import { overlay } from "./overlay.js";

const ROOT = join(import.meta.dirname, "../../..");
const CORPUS = join(ROOT, "fixtures");
const page = (name) => readFileSync(join(ROOT, "docs/compatibility", name), "utf8");
const asJson = (value) => JSON.parse(JSON.stringify(value));

describe.each(Object.values(agents))("$title", { timeout: 600_000 }, (index) => {
  const { agent, facts } = index;
  const versions = index.releases.map(({ version }) => version);
  const steps = versions.slice(1).map((version, at) => [versions[at], version]);
  const pairs = fc.uniqueArray(fc.nat(versions.length - 1), { minLength: 2, maxLength: 2 });
  const ranges = [
    [versions[0], versions.at(-1)],
    ...fc.sample(pairs, { numRuns: 24, seed: 1 }).map((pair) => pair.sort((a, b) => a - b).map((at) => versions[at])),
  ];

  test("no fact is gone from a release that shows it, and each bound is a release on which a deciding run ran", () => {
    const wrong = facts.filter((fact) => {
      const ran = (runs, version) =>
        index.runSets[runs].some((run) => index.releases[positionOf(index, version)].runs[run]);
      return (
        versions.some(
          (version) => statusOn(index, fact, version) === "gone" && spansOn(index, fact, version).length > 0,
        ) ||
        fact.periods.some(
          (period) => isLost(period) && !(ran(period.runs, period.first) && spansOn(index, fact, period.after)[0]),
        )
      );
    });
    expect(wrong.map(idOf)).toEqual([]);
  });

  test("`when` gives every fact its own history", () => {
    const wrong = facts.filter((fact) => {
      const text = fact.area === "screen" || fact.area === "title" || fact.area === "dialog" ? fact.value : fact.name;
      if (text === undefined || fact.area === "verdict" || fact.path?.endsWith("[]")) return false;
      const [found] = findMatches([{ ...index, facts: [fact] }], text).found;
      return found?.match.status !== fact.periods.at(-1).status || found.match.periods.length !== fact.periods.length;
    });
    expect(wrong.map(idOf)).toEqual([]);
  });

  test("a range loses exactly the facts that its start has and its end lacks, and `diff` says no more", () => {
    for (const [from, to] of [...steps, ...ranges]) {
      const net = netChanges(index, from, to).filter(({ first }) => positionOf(index, first) <= positionOf(index, to));
      const lost = new Set(net.flatMap(({ type, fact }) => (type === "gone" ? fact : [])));
      const wrong = facts.filter((fact) => {
        const [was, now] = [periodOn(index, fact, from), periodOn(index, fact, to)];
        return was && lost.has(fact) !== (remains(was) && now.status === "gone");
      });
      expect(wrong.map(idOf), `${from}..${to}`).toEqual([]);
      const known = new Set(net.flatMap(({ type, fact, certain }) => (certain ? `${type} ${idOf(fact)}` : [])));
      const said = diffOf(index, from, to).changes.flatMap((change) =>
        change.facts.map(({ type, id }) => `${type} ${id}`),
      );
      expect(said.filter((each) => !known.has(each))).toEqual([]);
    }
  });

  test("each page, the index and the feed say what `diff` says", () => {
    const [front, feed] = [page("README.md"), page("feed.xml")];
    for (const [from, to] of steps) {
      const diff = diffOf(index, from, to);
      const breaking = ofGrade(diff.changes, "breaking");
      const older = ofGrade(diff.possible, "breaking").filter(({ first }) => first === to);
      const own = page(`${agent}/${to}.md`);
      expect(own, to).toContain(scopeOf(diff));
      expect(Number(/\*\*(\d+) breaking change/.exec(own)?.[1] ?? 0), to).toBe(breaking.length);
      const entry = front.split(`### [${to}](${agent}/`)[1]?.split("\n#")[0] ?? "";
      for (const text of [own, entry]) for (const change of inUse(breaking)) expect(text).toContain(headOf(change));
      const inFeed = new RegExp(`<title>${index.title} ${to}: (\\d+) breaking`).exec(feed)?.[1] ?? 0;
      expect(Number(inFeed), to).toBe(breaking.length + older.length);
    }
  });

  test("the `diff` command, and the site from its copy of the history, give a range the same changes", async () => {
    const { run } = sandboxedCli();
    const copy = indexFrom(asJson(fileOf(index)));
    for (const [from, to] of ranges.slice(0, 6)) {
      const printed = JSON.parse((await run(`diff --${agent} ${from}..${to} --json`)).stdout);
      expect(printed).toEqual(asJson(diffDocument(diffOf(copy, from, to))));
    }
  });

  test("`scan` calls a kind gone only where and when the history does", async () => {
    const { cwd, run } = sandboxedCli();
    const kinds = facts.filter(
      ({ area, what, kind }) => area === "transcript" && what === "kind" && !kind.includes(" "),
    );
    const lines = kinds.map(({ kind }) => {
      const [outer, inner] = kind.split(/[:/]/);
      const path = agent === "codex" ? "payload.type" : outer === "attachment" ? "attachment.type" : "subtype";
      return `  if (row.type === "${outer}"${inner ? ` && row.${path} === "${inner}"` : ""}) return read(row);`;
    });
    writeFileSync(
      join(cwd, "reader.js"),
      `// Reads ${agent}'s transcript.\nexport function kindOf(row) {\n${lines.join("\n")}\n}\n`,
    );
    const { stdout } = await run(`scan reader.js --${agent} ${versions[0]}.. --json`);
    const claims = JSON.parse(stdout).findings.filter(({ change }) => change.endsWith("gone"));
    expect(claims.length).toBeGreaterThan(0);
    for (const { fact: name, goneIn } of claims) {
      const losses = facts.filter((fact) => fact.name === name).flatMap(({ periods }) => periods.filter(isLost));
      expect(
        losses.map(({ first }) => first),
        name,
      ).toContain(goneIn);
    }
  });

  test("deciding the published history again changes nothing", () => {
    expect(asJson(fileOf(historyBuilder(agent, index.title, index).finish()))).toEqual(asJson(fileOf(index)));
  });

  const files = findFixtures([join(CORPUS, agent)]);

  test("adding any subset of the bundled fixtures as your own changes no answer", async () => {
    const published = JSON.stringify(fileOf(index));
    for (const subset of [files, ...fc.sample(fc.subarray(files), { numRuns: 8, seed: 1 }), files.slice(-1)]) {
      const recordings = scratchFolder();
      for (const file of subset) cpSync(file, join(recordings, relative(CORPUS, file)));
      expect(JSON.stringify(fileOf(await loadFacts(agent, { recordings }))) === published).toBe(true);
    }
  });

  test("fixtures that are added later give the periods that they give from the start", async () => {
    const newest = files.filter((file) => versions.slice(-3).some((version) => file.includes(`/${version}/`)));
    const periodsIn = ({ facts }) =>
      facts.map((fact) => [idOf(fact), fact.periods.map(({ status, first }) => `${status} ${first}`)]);
    const added = newest.filter((_, at) => at % 5 === 0);
    const { index: base } = await overlay(
      agent,
      newest.filter((file) => !added.includes(file)),
    );
    expect(periodsIn((await overlay(agent, added, base)).index)).toEqual(
      periodsIn((await overlay(agent, newest)).index),
    );
  });
});
