// Reads the JUnit XML that the user's command wrote.
import { statSync } from "node:fs";
import { SaxesParser } from "saxes";
import { messageOf } from "../../recorders/error.js";
import { readText } from "../../recorders/text.js";
import { oneLine } from "../../reports/printable.js";
import type { CommandResult } from "./progress.schema.js";

type Tests = CommandResult["tests"];

const LARGEST_MB = 32;
const MOST_TESTS = 20_000;
const LONGEST_TEXT = 300;

/** Runners copy a test's output into the file, and a terminal's control characters are not allowed in XML. */
const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:1?[0-8bcef]|1[9ad])|0*(?:[0-8]|1[124-9]|2\d|3[01]));/gi;

const VERDICTS = new Map<string, "fail" | "skipped">([
  ["failure", "fail"],
  ["error", "fail"],
  ["skipped", "skipped"],
]);

/** Throws if the text is not XML. A test is named with its class only if another class has a test of that name. */
export function parseJunit(xml: string): Tests {
  const cases: (Tests[number] & { group: string })[] = [];
  const open: { tag: string; name: string | undefined }[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name: tag, attributes: { name, classname, message } }) => {
    const [verdict, test] = [VERDICTS.get(tag), cases.at(-1)];
    if (tag === "testcase") {
      if (cases.length === MOST_TESTS) throw new Error(`It has over ${MOST_TESTS} tests.`);
      const group = [...open.flatMap((each) => (each.tag === "testsuite" && each.name) || []).slice(-1), classname];
      cases.push({ name: name || "(no name)", group: group.findLast(Boolean) ?? "", verdict: "pass" });
    } else if (verdict && test && test.verdict !== "fail" && open.at(-1)?.tag === "testcase") {
      const [firstLine] = verdict === "fail" ? (message ?? "").trim().split("\n") : [];
      Object.assign(test, { verdict }, firstLine && { message: oneLine(firstLine, LONGEST_TEXT) });
    }
    open.push({ tag, name });
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml.replace(NOT_XML, "").trimStart()).close();

  const groups = new Map<string, Set<string>>();
  for (const { name, group } of cases) groups.set(name, (groups.get(name) ?? new Set<string>()).add(group));
  const tests = new Map<string, Tests[number]>();
  for (const { group, ...test } of cases) {
    const name = (groups.get(test.name)?.size ?? 0) > 1 ? `${group}.${test.name}` : test.name;
    // pytest lists a test twice when its teardown fails.
    if (tests.get(name)?.verdict !== "fail") tests.set(name, { ...test, name });
  }
  return [...tests.values()];
}

function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false, bigint: true });
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : undefined;
}

/** Call it before the command. Its result reads what the command wrote, and never a file that an earlier run left. */
export function expectJunit(file: string): () => { tests: Tests; problem?: string } {
  const before = stampOf(file);
  return () => {
    const none = (problem: string) => ({ tests: [], problem });
    if ([before, undefined].includes(stampOf(file))) return none(`It did not write ${file}.`);
    if (statSync(file).size > LARGEST_MB * 2 ** 20) return none(`${file} is over ${LARGEST_MB} MB, and was not read.`);
    try {
      const tests = parseJunit(readText(file));
      return tests.length > 0 ? { tests } : none(`${file} lists no test.`);
    } catch (error) {
      return none(`${file} cannot be read as JUnit XML: ${oneLine(messageOf(error), LONGEST_TEXT)}`);
    }
  };
}
