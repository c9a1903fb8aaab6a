/** How the sweeps drive Claude Code. */
import { randomUUID } from "node:crypto";
import { at, stringsOf } from "../../../profiles/json.js";
import type { HeadlessRecipe } from "../../agent.js";
import type { Conversation, Opening, SweptAgent, Trial } from "../../around/trial.js";
import { messagesDialect } from "../dialect.js";
import { client, PRINT, request } from "../headless-client.js";
import { hookEventsIn, UNKNOWN_HOOK } from "../hook-events.js";
import { sweepSettingKeys } from "./setting-keys.js";
import { sweepSettings } from "./settings.js";

/** `options` are flags. With no `--permission-prompt-tool`, a command that needs approval is denied. */
async function converse(trial: Trial, { resume, fork, options }: Opening): Promise<Conversation> {
  const earlier = resume ?? fork;
  const process = trial.start([
    ...[...PRINT, "--input-format", "stream-json", "--permission-mode", "default"],
    ...(earlier ? ["--resume", earlier] : []),
    ...(fork ? ["--fork-session"] : []),
    ...stringsOf(options),
  ]);
  let turnBegan = 0;
  return {
    process,
    sessionId: () => process.output().map(client.sessionIdIn).findLast(Boolean) ?? "",
    send(content) {
      turnBegan = process.output().length;
      return process.write({ type: "user", uuid: randomUUID(), message: { role: "user", content } });
    },
    turnEnd: () =>
      process.waitFor("the turn to end", () => {
        const lines = process.output().slice(turnBegan);
        return lines.some((line) => at(line, "type") === "result") ? lines : undefined;
      }),
    interrupt: () => client.interrupt(process),
    useModel: (model) => request(process, "set_model", { model }),
  };
}

export const sweptAgent = (recipe: HeadlessRecipe): SweptAgent => ({
  recipe,
  dialect: messagesDialect,
  converse,
  async hookEvents(lab) {
    const doctor = (await lab.trial({ config: { settings: UNKNOWN_HOOK } })).start(["doctor"]);
    await doctor.end();
    return hookEventsIn(doctor.output().join("\n"));
  },
  withHooks: (hooks) => ({ config: { settings: { hooks } } }),
  sweeps: { "setting-keys": sweepSettingKeys, settings: sweepSettings },
});
