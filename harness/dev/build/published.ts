import { ParsedConversation, ParsedScreen } from "../../../profiles/reading.schema.js";
import { Manifest } from "../../../recorders/fixture/manifest.schema.js";
import { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import {
  Bisection,
  CacheOutput,
  CensusOutput,
  DoctorOutput,
  PinOutput,
  VerifyOutput,
} from "../../../reports/command-output.schema.js";
import { DiffDocument } from "../../../reports/diff/diff.schema.js";
import { Report } from "../../../reports/result.schema.js";
import { Scan, Uses } from "../../../reports/scan/scan.schema.js";
import { Score } from "../../../reports/score/score.schema.js";
import { TestReport } from "../../../reports/test/test.schema.js";
import { WhenDocument } from "../../../reports/when/when.schema.js";
import { Protocol } from "../../integrate/adapter/protocol.schema.js";
import { Baseline } from "../../integrate/score/baseline.schema.js";
import { FactsFile } from "../../releases/facts/facts.schema.js";
import { MatrixConfig } from "../../releases/matrix/config.schema.js";
import { Scenario } from "../../scenario/scenario.schema.js";
import { Progress } from "../../test/progress.schema.js";

/** Every published shape, by the name that `problemsIn` takes. Each goes to `docs/schemas/` unless it has a path. */
export const PUBLISHED: Record<string, { schema: object; path?: string; allErrors?: boolean }> = {
  "parsed-screen": { schema: ParsedScreen },
  "parsed-conversation": { schema: ParsedConversation },
  manifest: { schema: Manifest },
  "timeline-event": { schema: TimelineEvent },
  // Checked against its own type alone, an event takes one test and gets one complaint, however large it is.
  ...Object.fromEntries(
    TimelineEvent.anyOf.map((schema) => {
      const name = `event.${schema.properties.type.const}`;
      return [name, { schema, path: `dist/schemas/${name}.json`, allErrors: false }];
    }),
  ),
  "adapter-protocol": { schema: Protocol },
  scan: { schema: Scan },
  "scan-uses": { schema: Uses },
  test: { schema: TestReport },
  "test-progress": { schema: Progress, path: "dist/schemas/test-progress.json" },
  score: { schema: Score },
  baseline: { schema: Baseline },
  diff: { schema: DiffDocument },
  when: { schema: WhenDocument },
  facts: { schema: FactsFile },
  matrix: { schema: MatrixConfig },
  bisect: { schema: Bisection },
  pin: { schema: PinOutput },
  cache: { schema: CacheOutput },
  census: { schema: CensusOutput },
  doctor: { schema: DoctorOutput },
  verify: { schema: VerifyOutput },
  report: { schema: Report },
  scenario: { schema: Scenario, path: "scenarios/schema.json" },
};
