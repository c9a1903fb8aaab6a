// Reads the JUnit XML that the user's command wrote.
import { statSync } from "node:fs";
import { SaxesParser } from "saxes";
import { messageOf } from "../../recorders/error.js";
import { readText } from "../../recorders/text.js";
import { oneLine } from "../../reports/printable.js";
import { groupBy } from "../../reports/wording.js";
import { subjectOf } from "./progress.js";
import type { CommandResult } from "./progress.schema.js";

type Tests = CommandResult["tests"];

const GROUP_SEPARATOR = " > ";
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

/** GoogleTest and CTest mark a disabled test by its `status` alone, with no `<skipped>` in it. */
const STATUSES_NOT_RUN = ["notrun", "disabled"];

/** Throws if the text is not XML. A test's `group` is the names of its suites and its class. */
export function parseJunit(xml: string): Tests {
  const cases: Tests = [];
  const open: { tag: string; name: string | undefined }[] = [];
  let isTodo = false;
  function addMessage(text = ""): void {
    const test = cases.at(-1);
    const [firstLine] = text.trim().split("\n");
    const isFailure = VERDICTS.get(open.at(-1)?.tag ?? "") === "fail" && open.at(-2)?.tag === "testcase";
    if (isFailure && test?.verdict === "fail" && firstLine) test.message ??= oneLine(firstLine, LONGEST_TEXT);
  }
  const parser = new SaxesParser();
  parser.on("opentag", ({ name: tag, attributes: { name, classname, message, type, status = "" } }) => {
    const [verdict, test] = [VERDICTS.get(tag), cases.at(-1)];
    if (tag === "testcase") {
      if (cases.length === MOST_TESTS) throw new Error(`It has over ${MOST_TESTS} tests.`);
      const suites = open.flatMap((each) => (each.tag === "testsuite" && each.name) || []);
      const group = [...new Set([...suites, ...(classname ? [classname] : [])])].join(GROUP_SEPARATOR);
      cases.push({ name: name || "(no name)", group, verdict: STATUSES_NOT_RUN.includes(status) ? "skipped" : "pass" });
      isTodo = false;
    } else if (verdict && test && open.at(-1)?.tag === "testcase") {
      // Node reports the failure of a test that is marked as still to do, and does not count it.
      isTodo ||= verdict === "skipped" && type === "todo";
      if (isTodo) test.verdict = "skipped";
      else if (test.verdict !== "fail") test.verdict = verdict;
    }
    open.push({ tag, name });
    addMessage(message);
  });
  parser.on("text", addMessage);
  parser.on("cdata", addMessage);
  parser.on("closetag", () => open.pop());
  parser.write(xml.replace(NOT_XML, "").trimStart()).close();

  const tests = new Map<string, Tests[number]>();
  // pytest lists a test twice when its teardown fails.
  for (const test of cases) if (tests.get(subjectOf(test))?.verdict !== "fail") tests.set(subjectOf(test), test);
  return [...tests.values()];
}

/** The name of each test in a report, by its subject. It has only those of its groups that tell it from a namesake. */
export function namesOf(tests: Tests, clean: (text: string) => string): Map<string, string> {
  const distinct = [...new Map(tests.map((test) => [subjectOf(test), test])).values()];
  const names = new Map<string, string>();
  for (const [name, alike] of groupBy(distinct, (test) => clean(test.name))) {
    const groups = alike.map(({ group }) => group.split(GROUP_SEPARATOR).filter(Boolean).map(clean));
    const own = groups.map((parts) => parts.filter((part) => !groups.every((others) => others.includes(part))));
    const full = own.map((parts) => [...parts, name].join(GROUP_SEPARATOR));
    for (const [at, test] of alike.entries()) {
      const isShared = full.indexOf(full[at] ?? "") !== full.lastIndexOf(full[at] ?? "");
      names.set(subjectOf(test), isShared ? `${full[at]} (${at + 1})` : (full[at] ?? name));
    }
  }
  return names;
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
