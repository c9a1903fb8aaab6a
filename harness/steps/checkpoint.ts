import type { Testimony } from "../../recorders/agent.js";
import type { EventOf, TruthField } from "../../recorders/timeline/events.schema.js";
import type { Check } from "../../reports/result.schema.js";
import { blindnessOf, frameOf } from "../checks/blindness.js";
import { check, eventsOf, quote, type Scope } from "../checks/evidence.js";
import { gradeScreen } from "../checks/grade.js";
import { hasEnded, readSources, recordStreams } from "../checks/readings.js";
import type { LiveRun } from "../record/live-run.js";
import { containsText, listOf, measure } from "../scenario/query.js";
import type { Checkpoint } from "../scenario/steps.schema.js";
import { heldResponse, screenShows, unmet } from "./conditions.js";
import { measuresAtOnce } from "./measuring.js";
import type { StepKind } from "./step.js";

/** What the witness must say that the agent waits on; undefined for a surface of which it knows nothing. */
function waitingOn({ surface = "composer", question, approval }: Checkpoint): Testimony["waitingOn"] | undefined {
  // A draft can keep the keyboard from a dialog, and no witness says which of the two has it.
  if (surface === "composer") return approval || question?.blocking ? undefined : null;
  if (surface === "approval") return surface;
  return surface === "question" && question?.blocking !== false ? surface : undefined;
}

function notYet(run: LiveRun, spec: Checkpoint): string | null {
  const [wanted, testimony] = [waitingOn(spec), run.testimony()];
  if (wanted !== undefined && testimony.waitingOn !== wanted) {
    return `the ${testimony.source} to say that the agent waits on ${wanted ?? "nothing"}`;
  }
  return otherSession(run, spec) ?? unmet(run, spec);
}

function otherSession(run: LiveRun, { session = {} }: Checkpoint): string | null {
  const earlier = session.sameAs ?? session.differsFrom;
  if (earlier === undefined) return null;
  const where = { checkpoint: earlier };
  const was = measure(run.scope().timeline, {
    type: "truth",
    where,
    pick: "fields.status.value.sessionId",
    as: "last",
  });
  const { sessionId, source } = run.testimony();
  if (was && sessionId && (was === sessionId) === (earlier === session.sameAs)) return null;
  return `the ${source} to name ${session.sameAs ? "the same session as" : "another session than"} at ${earlier}`;
}

/** A long list scrolls, so the options are the catalogue's entries for as long as the screen numbers them. */
function modelsTruth(run: LiveRun, { catalogue, current, ...stated }: NonNullable<Checkpoint["models"]>): TruthField {
  const { timeline } = run.scope();
  const names = catalogue ? listOf(measure(timeline, catalogue)) : [];
  const unseen = names.findIndex((name, index) => !screenShows(run, `${index + 1}. ${name}`));
  const value = {
    ...stated,
    ...(catalogue && { options: unseen > 0 ? names.slice(0, unseen) : names }),
    ...(current && { current: typeof current === "string" ? current : measure(timeline, current) }),
  };
  return { value, source: catalogue || typeof current === "object" ? "scenario, catalogue" : "scenario" };
}

function truthOf(run: LiveRun, spec: Checkpoint): Record<string, TruthField> {
  const { timeline, instance, profile } = run.scope();
  const { source, running, sessionId, ready } = run.testimony();
  const { surface = "composer", view, draft, question, approval, status, models } = spec;
  const fields: Record<string, TruthField> = {
    surface: { value: surface, source: waitingOn(spec) ? source : "scenario" },
  };
  if (ready && running !== null && surface !== "unknown") fields.running = { value: running, source };
  if (heldResponse(timeline, instance).some((step) => step.action === "stream")) {
    fields.streaming = { value: true, source: "model" };
  }
  const request = eventsOf(timeline, "model.request", { instance }).findLast((each) => each.purpose === "turn");
  const blocked = spec.held !== undefined || Boolean(waitingOn(spec));
  if (running && blocked && request) fields.prompt = { value: request.prompts.at(-1), source: "model", volatile: true };
  const { sameAs: _same, differsFrom: _differs, ...dialog } = approval ?? {};
  for (const [key, value] of Object.entries({ view, draft, question, approval: approval && dialog })) {
    if (value !== undefined) fields[key] = { value, source: "scenario" };
  }
  if (models) fields.models = modelsTruth(run, models);
  if (status) {
    const known = { version: profile.version, sessionId };
    const shown = Object.fromEntries(status.map((key) => [key, known[key]]));
    const value = status.length > 0 ? { ...shown, ...(spec.clipped && { clipped: true, version: null }) } : null;
    fields.status = { value, source: value ? `manifest, ${source}` : "scenario", volatile: true };
  }
  return fields;
}

function screenCheck(scope: Scope, spec: Checkpoint, truth: EventOf<"truth"> | undefined): Check {
  const frame = truth && frameOf(scope.timeline, truth);
  if (!frame) return check("screen.reading", "profile", false, { expected: `checkpoint ${spec.id}`, seen: "none" });
  const reading = scope.profile.readScreen(frame);
  const { grade, misses } = gradeScreen(truth, reading, blindnessOf(scope.timeline, truth));
  const { prompt: _, ...shown } = truth.fields;
  const facts = Object.entries(shown).map(([key, { value }]) => `${key} ${quote(value)}`);
  // Not knowing whether a turn runs is safe, and is counted. Not knowing the screen at all stops any tool.
  const lost = reading.surface !== shown.surface?.value;
  return check("screen.reading", "profile", grade !== "wrong" && grade !== "unsafe" && !lost, {
    expected: `at ${spec.id}: ${facts.join(", ")}`,
    seen: misses.length > 0 ? `${misses.join(", ")} (${grade})` : `${reading.surface}, ${reading.activity}`,
    at: truth.frame,
  });
}

/**
 * While the script holds a turn open, no source may be read as having ended it. A reader that finds no turn at all
 * would never end one, so it is excused only while its source has no record of the prompt.
 */
function notEndedCheck(scope: Scope, truth: EventOf<"truth">): Check {
  const { profile, timeline, to, instance } = scope;
  const given = String(truth.fields.prompt?.value);
  const prompt = profile.normalise(given);
  const misread = [...readSources(profile, timeline, to, instance)].flatMap(([source, sessions]) => {
    const turn = sessions
      .flatMap((session) => session.turns)
      .findLast(({ messages }) =>
        messages.some((each) => each.role === "user" && profile.normalise(each.text) === prompt),
      );
    if (turn) return hasEnded(turn) ? [`${source} reads it as ${turn.status}`] : [];
    const isRecorded = recordStreams(timeline, to, instance).some(
      (stream) => stream.source === source && containsText(stream.records, given),
    );
    return isRecorded ? [`${source} has a record of the prompt, but is read as having no such turn`] : [];
  });
  return check("records.not-ended", "profile", misread.length === 0, {
    expected: `at ${truth.checkpoint}: the turn of ${quote(prompt)} not ended`,
    seen: misread.join("; ") || "not ended in any source",
    at: truth.frame,
  });
}

function fingerprintChecks(scope: Scope, spec: Checkpoint): Check[] {
  const { sameAs, differsFrom } = spec.approval ?? {};
  const other = sameAs ?? differsFrom;
  if (other === undefined) return [];
  const [here, there] = [spec.id, other].map((id) => {
    const truth = eventsOf(scope.timeline, "truth", { instance: scope.instance }).find(
      (each) => each.checkpoint === id,
    );
    const frame = truth && frameOf(scope.timeline, truth);
    return frame && scope.profile.readScreen(frame).approval?.fingerprint;
  });
  return [
    check("screen.fingerprint", "profile", Boolean(here && there) && (here === there) === (sameAs !== undefined), {
      expected: `${sameAs ? "the same fingerprint as" : "another fingerprint than"} at ${other}`,
      seen: `${here} and ${there}`,
    }),
  ];
}

const inFull = (spec: Checkpoint): Checkpoint => ({ ...(spec.held !== undefined && { running: true }), ...spec });

export const checkpoint: StepKind<Checkpoint> = {
  async perform(run, argument) {
    const spec = inFull(argument);
    // The witnesses must say the same before the screen settles and after the frame is taken.
    await run.until(async () => {
      const before = notYet(run, spec);
      if (before) return before;
      const testimony = JSON.stringify(run.testimony());
      await (spec.shows === undefined || measuresAtOnce(run.stepsAhead()) ? run.settle() : run.finishDrawing());
      return notYet(run, spec) ?? (testimony === JSON.stringify(run.testimony()) ? null : "the witness to stand still");
    });
    run.emit({ type: "truth", checkpoint: spec.id, frame: run.framePosition(), fields: truthOf(run, spec) });
  },

  judge(scope, spec) {
    const [truth] = eventsOf(scope.timeline, "truth", scope);
    const notEnded = truth?.fields.prompt ? [notEndedCheck(scope, truth)] : [];
    return [screenCheck(scope, spec, truth), ...notEnded, ...fingerprintChecks(scope, spec)];
  },
};
