import { junitBody, newJunitBuilder } from "../junit.js";
import { oneLine } from "../printable.js";
import { WHOLE_COMMAND } from "./table.js";
import type { TestReport } from "./test.schema.js";

/** A suite for each release that was tried, with a case for the command and one for each test. A flaky one is skipped. */
export function renderTestJunit({ runs, ranges }: TestReport): string {
  const builder = newJunitBuilder().name("agent-compat test");
  for (const { agent, version, verdict, reason, seconds, tests } of runs) {
    const release = `${ranges.find((range) => range.agent === agent)?.title} ${version}`;
    const suite = builder.testSuite().name(release).time(seconds);
    for (const result of [{ name: WHOLE_COMMAND, verdict, message: reason }, ...tests]) {
      const test = suite.testCase().className(release).name(oneLine(result.name));
      const message = oneLine(result.message ?? result.verdict);
      if (result.verdict === "fail") test.failure(message);
      else if (result.verdict === "error") test.error(message);
      else if (result.verdict !== "pass") test.skipped().standardOutput(junitBody(`${result.verdict}: ${message}`));
    }
  }
  return `${builder.build()}\n`;
}
