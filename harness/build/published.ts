import { ParsedConversation, ParsedScreen } from "../../profiles/reading.schema.js";
import { Manifest } from "../../recorders/fixture/manifest.schema.js";
import { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { Report } from "../../reports/result.schema.js";
import { Score } from "../../reports/score/score.schema.js";
import { Protocol } from "../adapter/protocol.schema.js";
import { MatrixConfig } from "../matrix/config.schema.js";
import { Scenario } from "../scenario/scenario.schema.js";
import { Baseline } from "../score/baseline.schema.js";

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
  score: { schema: Score },
  baseline: { schema: Baseline },
  matrix: { schema: MatrixConfig },
  report: { schema: Report },
  scenario: { schema: Scenario, path: "scenarios/schema.json" },
};
