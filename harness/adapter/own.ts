import { join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { TOOL } from "../report/tool.js";
import { PROTOCOL } from "./messages.js";
import { OWN_READERS } from "./own-readers.js";
import { serve } from "./serve.js";

/** Serves our own profiles over the adapter protocol, until the input ends. */
export async function serveOwnAdapter(input: NodeJS.ReadableStream, write: (line: string) => void): Promise<void> {
  const handlers = { ...OWN_READERS };
  await serve(input, write, {
    hello({ protocol }) {
      if (protocol !== PROTOCOL) throw new CompatError("usage", `This adapter speaks protocol ${PROTOCOL} only.`);
      return { ...TOOL, tree: join(import.meta.dirname, "../.."), methods: Object.keys(handlers) };
    },
    ...handlers,
  });
}
