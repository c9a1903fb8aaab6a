import { createRequire } from "node:module";
import { CompatError } from "../../error.js";
import { usesMusl } from "../../install/platform.js";
import type { TerminalDriver } from "../terminal.js";
import type { PtyPane } from "./pane.js";

export const driver: TerminalDriver = {
  async locate(binary) {
    if (binary) {
      throw new CompatError("usage", "The pty is built in, so it takes no binary", {
        hint: `Leave out ${binary}, or choose the terminal that it belongs to.`,
      });
    }
    // node-pty's binary is linked against glibc. musl loads it all the same, and it then crashes at its first spawn.
    if (usesMusl()) {
      throw new CompatError("environment", "The built-in pty does not work with musl, the C library of Alpine Linux", {
        hint: 'Install tmux with "apk add tmux" and leave out --terminal pty, or use an image that has glibc, such as Debian.',
      });
    }
    const { version } = createRequire(import.meta.url)("@xterm/headless/package.json") as { version: string };
    return { id: "pty", version, binary: null };
  },

  async start(context) {
    const panes = await import("./pane.js").catch((cause: unknown) => {
      const hint = "node-pty has binaries for Linux and macOS on x64 and arm64. Elsewhere, use --terminal tmux.";
      throw new CompatError("environment", "Could not load the built-in pty", { cause, hint });
    });
    const opened: PtyPane[] = [];
    return {
      async open(program, size) {
        const pane = new panes.PtyPane(context, program, size);
        opened.push(pane);
        return pane;
      },
      async close() {
        await Promise.all(opened.splice(0).map((pane) => pane.end()));
      },
    };
  },
};
