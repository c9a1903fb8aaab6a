import { join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { TOOL } from "../report/tool.js";
import { lineOf, PROTOCOL } from "./messages.js";
import { ownControl } from "./own-control.js";
import { OWN_READERS } from "./own-readers.js";
import { serve } from "./serve.js";

/** Serves our own profiles and controller over the adapter protocol, until the input ends. */
export async function serveOwnAdapter(input: NodeJS.ReadableStream, write: (line: string) => void): Promise<void> {
  const control = ownControl((message) => write(lineOf(message)));
  const handlers = { ...OWN_READERS, ...control.handlers };
  await serve(input, write, {
    hello({ protocol }) {
      if (protocol !== PROTOCOL) throw new CompatError("usage", `This adapter speaks protocol ${PROTOCOL} only.`);
      return {
        ...TOOL,
        tree: join(import.meta.dirname, "../.."),
        methods: Object.keys(handlers),
        notifies: ["accepted", "confirmed", "question", "approval", "completed", "interrupted", "failed", "lost"],
        keepsState: true,
      };
    },
    ...handlers,
  }).finally(control.close);
}
