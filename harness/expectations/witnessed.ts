// What a scenario can expect of the agent itself, by the model's log, the files and the timeline.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Check } from "../../reports/result.schema.js";
import { check, count, eventsOf, quote, type Scope } from "../checks/evidence.js";
import { timesPrompted } from "../checks/model-log.js";
import { StepFailure } from "../record/step-failure.js";
import { measure } from "../scenario/query.js";
import type { Expectation } from "../scenario/steps.schema.js";
import type { StepKind } from "../steps/step.js";

const sha256 = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex");

/** An expectation that is met sooner or later, and is judged as things stood when the wait for it ended. */
function awaited(judge: (scope: Scope, wanted: Expectation) => Check): StepKind<Expectation> {
  return {
    perform: (run, wanted) => run.allowFor(() => judge(run.scope(), wanted).verdict === "pass"),
    judge: (scope, wanted) => [judge(scope, wanted)],
  };
}

export const prompt = awaited((scope, { prompt: text = "", times = 1 }) => {
  const seen = timesPrompted(scope, text, { to: scope.to, instance: scope.instance });
  return check("model.prompt", "agent", seen === times, {
    expected: `the model to get ${quote(text)} ${count(times, "time")}`,
    seen: count(seen, "time"),
  });
});

export const result = awaited(({ timeline, to, instance }, { result: text = "", times = 1 }) => {
  const results = eventsOf(timeline, "model.request", { to, instance }).flatMap((request) => request.results);
  const calls = new Set(results.filter(({ output }) => output.includes(text)).map(({ callId }) => callId));
  return check("model.result", "agent", calls.size === times, {
    expected: `${count(times, "tool result")} with ${quote(text)}`,
    seen: `${calls.size}; the latest result is ${quote(results.at(-1)?.output)}`,
  });
});

export const agent = awaited(({ timeline, to }, wanted) => {
  const { agent: what = { type: "" }, equals = true, equalsMeasure, check: name = "behaviour" } = wanted;
  const seen = measure(timeline, what, to);
  const expected = equalsMeasure ? measure(timeline, equalsMeasure, to) : equals;
  const bothMissing = equalsMeasure !== undefined && seen === null;
  const details = { expected: quote(expected), seen: quote(seen) };
  return check(`agent.${name}`, "agent", isDeepStrictEqual(seen, expected) && !bothMissing, details);
});

export const file: StepKind<Expectation> = {
  async perform(run, { file: path = "" }) {
    const content = await readFile(resolve(run.supervisor.paths.workspace, path)).catch((cause) => {
      if (cause.code === "ENOENT" || cause.code === "ENOTDIR") return null;
      // A folder, or a file that cannot be opened, is no proof that the agent made nothing.
      throw new StepFailure(`Cannot read ${path} in the workspace (${cause.code}).`);
    });
    run.emit({ type: "file", path, sha256: content && sha256(content), bytes: content?.length ?? null });
  },

  judge(scope, { file: path, exists = true, content }) {
    const [found] = eventsOf(scope.timeline, "file", scope);
    const there = typeof found?.sha256 === "string";
    const right = there === exists && (content === undefined || found?.sha256 === sha256(content));
    return [
      check(exists ? "file.present" : "file.absent", "agent", right, {
        expected: exists ? `${path}${content === undefined ? "" : ` with ${quote(content)}`}` : `no ${path}`,
        seen: there ? `${path}, of ${count(found?.bytes ?? 0, "byte")}` : `no ${path}`,
      }),
    ];
  },
};
