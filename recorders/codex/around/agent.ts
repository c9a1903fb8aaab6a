/** How the sweeps drive Codex. */
import { fieldsOf, textAt } from "../../../profiles/json.js";
import type { HeadlessRecipe } from "../../agent.js";
import type { Conversation, Opening, SweptAgent, Trial } from "../../around/trial.js";
import { responsesDialect } from "../dialect.js";
import { hookEventsIn } from "../hooks.js";
import { sweepMethods } from "./methods.js";
import { protocolSchema, type Server, startServer } from "./server.js";
import { sweepSettingKeys, sweepSettings } from "./settings.js";

/** `options` are parameters of the request that opens the thread. */
async function converse(trial: Trial, { resume, fork, options }: Opening): Promise<Conversation> {
  const server = await startServer(trial);
  const earlier = resume ?? fork;
  const method = `thread/${resume ? "resume" : fork ? "fork" : "start"}`;
  const opened = await server.require(method, { ...(earlier && { threadId: earlier }), ...fieldsOf(options) });
  const threadId = textAt(opened, "thread", "id") ?? "";
  let turn: Awaited<ReturnType<Server["startTurn"]>> | undefined;
  let model: string | undefined;
  return {
    process: server.process,
    sessionId: () => threadId,
    async send(text) {
      turn = await server.startTurn(threadId, text, { model });
    },
    turnEnd: async () => turn?.end() ?? [],
    async interrupt() {
      await server.require("turn/interrupt", { threadId, turnId: turn?.id });
    },
    async useModel(name) {
      model = name;
    },
  };
}

export const sweptAgent = (recipe: HeadlessRecipe): SweptAgent => ({
  recipe,
  dialect: () => responsesDialect,
  converse,
  hookEvents: async (lab) => hookEventsIn(await protocolSchema(lab)),
  withHooks: (hooks) => ({ config: { hooks: { hooks } } }),
  sweeps: { methods: sweepMethods, "setting-keys": sweepSettingKeys, settings: sweepSettings },
});
