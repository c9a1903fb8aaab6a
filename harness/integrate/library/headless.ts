/** Prepares agents that someone else's code starts: a scripted model and a launcher for each. */
import { once } from "node:events";
import { plainText } from "../../../profiles/screen/screen.js";
import { CompatError } from "../../../recorders/error.js";
import { subjectFor } from "../../controller/driver.js";
import { heldResponse } from "../../live/steps/conditions.js";
import { keyProblems, refuseProblems } from "../host/options.js";
import type { Headless, Screen } from "./contract.js";
import { modelTraffic } from "./gateway.js";
import { modelControls, requestsIn, unscriptedIn } from "./model.js";
import { type AgentRequest, openSession, type Session, type SessionOptions, type Slot } from "./session.js";

async function prepare(slot: Slot): Promise<Headless> {
  const { supervisor, scenario, variables, timeoutMs, env, ended, events: timeline } = slot;
  const { agent, version } = slot.builds.installed;
  const changes = new EventTarget();
  slot.onEvent(() => changes.dispatchEvent(new Event("event")));
  await slot.launch();
  const { knownHold, script, release } = modelControls(supervisor, scenario.model ?? [], variables);
  const events = () => supervisor.sync({}).then(() => [...timeline]);

  async function waitFor(condition: { held: string }): Promise<void> {
    refuseProblems("the condition", keyProblems(condition, ["held"]));
    const hold = knownHold(condition.held);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    const until = { signal: AbortSignal.any([ended, deadline.signal]) };
    try {
      await supervisor.sync({});
      while (heldResponse(timeline, undefined, hold).length === 0) await once(changes, "event", until);
    } catch {
      ended.throwIfAborted();
      const waited = `Waited ${timeoutMs / 1000} s for the model to reach the hold "${hold}".`;
      throw new CompatError("check", [waited, ...unscriptedIn(requestsIn(agent, timeline))].join(" "));
    } finally {
      clearTimeout(timer);
    }
  }

  async function screen(): Promise<Screen> {
    const frames = (await events()).filter((event) => event.type === "frame");
    const newest = [...new Set(frames.map(({ instance }) => instance))].at(-1);
    const frame = frames.findLast(({ instance }) => instance === newest);
    if (!frame) throw new CompatError("check", `No ${agent} has been started in a terminal, so there is no screen.`);
    const { ansi, cols, rows, cursor, title } = frame;
    const reading = subjectFor(agent, version).profile.readScreen(frame);
    return { ansi, cols, rows, cursor, title, text: plainText(ansi), reading };
  }

  return {
    agent,
    version,
    workspace: supervisor.paths.workspace,
    binary: env[`${agent.toUpperCase()}_BIN`] ?? "",
    env,
    script,
    release,
    waitFor,
    screen,
    ...modelTraffic(slot),
    events,
    close: supervisor.close,
  };
}

export function openHeadless(requested: AgentRequest[], options: SessionOptions): Promise<Session<Headless>> {
  return openSession(
    requested,
    { launchers: { follows: "screens" }, ...options, terminal: null, look: "default" },
    prepare,
  );
}
