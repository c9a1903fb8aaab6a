// Each finding of a sweep is one fact. Its `under` is the fact's `path`, and its `result` the value.
import { listOf, textAt } from "../../../profiles/json.js";
import { FINDINGS, type FindingKind } from "../../../recorders/around/finding.js";
import { FINDING_KINDS, isFinding } from "./findings.js";
import type { Recording, Sighted } from "./release-facts.js";

export function* findingFacts({ fixture }: Recording): Generator<Sighted> {
  for (const [at, event] of fixture.timeline.entries()) {
    if (event.type !== "observation" || event.name !== FINDINGS) continue;
    for (const finding of listOf(event.value)) {
      const [what, kind, value, path, result] = ["what", "name", "value", "under", "result"].map((key) =>
        textAt(finding, key),
      );
      const fact = { what: what as FindingKind };
      if (!isFinding(fact)) continue;
      const identity = { area: FINDING_KINDS[fact.what].area, what: fact.what, kind, path, value };
      yield { identity, form: result === undefined ? {} : { value: result }, at };
    }
  }
}
