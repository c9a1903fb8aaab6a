import { CompatError } from "../../recorders/error.js";
import type { Command, Notice } from "../controller/messages.js";
import type { Message } from "./messages.js";
import type { OwnController } from "./own-controller.js";
import { profileFor } from "./own-readers.js";
import type { Method, ResultOf } from "./protocol.schema.js";
import type { Handlers } from "./serve.js";

type Request = Extract<Command, { kind: Method; id: string }>;

/** Our controller behind the protocol's live methods. A reply is its latest word once any input is made. */
export function ownControl(announce: (message: Message) => void): { handlers: Handlers; close(): Promise<void> } {
  let attached: { release: string; controller: OwnController } | undefined;
  let open: { kind: Notice["kind"]; id: string; said: Notice[] } | undefined;

  function onNotice(notice: Notice): void {
    const { kind, ...params } = notice;
    if (open?.kind === kind && open.id === notice.id) open.said.push(notice);
    else if (kind === "notification") announce({ method: "notify", params });
    else if (kind === "send" || kind === "answer") announce({ method: "update", params });
  }

  async function obey<Name extends Request["kind"]>(command: Request & { kind: Name }): Promise<ResultOf<Name>> {
    if (!attached) throw new CompatError("usage", `Call attach before ${command.kind}.`);
    const said: Notice[] = [];
    open = { kind: command.kind === "approve" ? "answer" : command.kind, id: command.id, said };
    await attached.controller.obey(command).finally(() => {
      open = undefined;
    });
    const { kind: _kind, id: _id, ...latest } = said.at(-1) ?? {};
    return { state: "watching", ...latest } as ResultOf<Name>;
  }

  const handlers: Handlers = {
    async attach(params) {
      const profile = profileFor(params);
      const release = `${profile.agent} ${profile.version}`;
      if (attached && attached.release !== release) {
        throw new CompatError("usage", `This adapter controls ${attached.release}.`, {
          hint: "Start one for each agent.",
        });
      }
      const { OwnController } = await import("./own-controller.js");
      const controller = attached?.controller ?? new OwnController(profile, params.stateDirectory, onNotice);
      await controller.attach(params).catch(async (error) => {
        if (!attached) await controller.close();
        throw error;
      });
      attached = { release, controller };
      return { state: "attached" };
    },
    send: ({ id, text, wait }) => obey({ kind: "send", id, text, wait }),
    watch: ({ id }) => obey({ kind: "watch", id }),
    answer: ({ id, to, answers }) => obey({ kind: "answer", id, to: to ?? undefined, answers }),
    approve: ({ id, to, decision }) => obey({ kind: "approve", id, to: to ?? undefined, decision }),
  };
  return { handlers, close: async () => attached?.controller.close() };
}
