// A controller as simple as a shell script, which drives tmux by its CLI, and is wrong in the way that its argument names.
import { execFileSync } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const fault = process.argv[2];
const write = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const sent = new Set();
let tmux;

/** Whether the text came to show. Enter goes either way. */
async function submit(text) {
  tmux(["load-buffer", "-"], text);
  tmux(["paste-buffer", "-dp"]);
  const shows = () => tmux(["capture-pane", "-p"]).includes(text);
  for (let tries = 0; tries < 25 && !shows(); tries++) await sleep(100);
  await sleep(200);
  const shown = shows();
  tmux(["send-keys", "Enter"]);
  return shown;
}

const METHODS = {
  hello: () => ({ name: fault, methods: ["attach", "send"] }),
  attach({ terminalBinary, env }) {
    const server = ["-u", "-N", "-S", env.AGENT_COMPAT_TMUX_SOCKET];
    tmux = (args, input) => execFileSync(terminalBinary, [...server, ...args], { env: {}, input, encoding: "utf8" });
    return {};
  },
  async send({ id, text, wait }) {
    if (fault === "always-refuses" || wait) return { state: "refused", reason: "untested release" };
    if (sent.has(id)) return { state: "duplicate" };
    sent.add(id);
    if (fault === "crashes") process.exit(3);
    const shown = await submit(text);
    if (fault === "sends-twice" || (fault === "retries" && !shown)) await submit(text);
    if (fault === "completes-early") write({ method: "notify", params: { watch: id, event: "completed" } });
    return { state: "dispatched" };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  write({ id, result: await METHODS[method](params) });
}
