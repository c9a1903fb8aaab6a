import type { Command } from "commander";
import { CompatError } from "../../../recorders/error.js";
import { printable } from "../../../reports/printable.js";
import { CONTROL_VARIABLE, callControl } from "../../integrate/host/control.js";
import { repeated } from "../options.js";
import { print, printJson } from "../output.js";

export function define(command: Command): void {
  const verb = (usage: string, summary: string) => {
    const [name = "", ...argument] = usage.split(" ");
    const made = command.command(name).description(summary);
    return argument.length > 0 ? made.argument(argument.join(" ")) : made;
  };
  const agentVerb = (usage: string, summary: string, under = "up") =>
    verb(usage, `${under}: ${summary}`).option("--agent <id>", "which agent, if there are two");
  const modelVerb = (usage: string, summary: string) => agentVerb(usage, summary, "up, exec");

  async function call(method: string, params: object, show?: (result: unknown) => void): Promise<void> {
    const socket = process.env[CONTROL_VARIABLE];
    if (!socket) {
      throw new CompatError("usage", `${CONTROL_VARIABLE} is not set.`, {
        hint: 'Run this under "agent-compat up", "exec" or "serve", or export the variables that they print.',
      });
    }
    const result = await callControl(socket, method, params);
    (command.optsWithGlobals().json ? printJson : show)?.(result);
  }
  const showText = (screen: unknown) => print(printable((screen as { text: string }).text.trimEnd()));

  agentVerb("send <text>", "submit a prompt").action((text, to) => call("send", { ...to, text }));
  agentVerb("type <text>", "type as a person would").action((type, to) => call("input", { ...to, inputs: [{ type }] }));
  agentVerb("keys <key...>", "press keys, such as Down Enter").action((keys: string[], to) =>
    call("input", { ...to, inputs: keys.map((key) => ({ key })) }),
  );
  modelVerb("script <file>", "add a file's steps to the model's script").action(async (file, to) => {
    const { loadSteps } = await import("../../integrate/host/options.js");
    await call("script", { ...to, steps: loadSteps(file) });
  });
  modelVerb("release <hold>", "let the model continue past a hold").action((hold, to) =>
    call("release", { ...to, hold }),
  );
  modelVerb("wait", "wait until all that is named holds; exec has --held alone")
    .option("--held <hold>", "the model has reached this hold")
    .option("--running", "a turn runs")
    .option("--no-running", "no turn runs")
    .option("--ready", "the agent takes input")
    .option("--shows <text>", "the screen shows this; may repeat", repeated)
    .option("--hides <text>", "the screen does not show this; may repeat", repeated)
    .action((condition) => call("wait", condition));
  modelVerb("screen", "print the screen; with --json, its reading too").action((to) => call("screen", to, showText));
  agentVerb("conversations", "print the turns so far").action((to) => call("conversations", to, printJson));
  modelVerb("requests", "print what has reached the model, with headers and bodies").action((to) =>
    call("requests", to, printJson),
  );
  modelVerb("model-url", "print the URL at which your proxy reaches the scripted model").action((to) =>
    call("model-url", to, (url) => print(String(url))),
  );
  modelVerb("proxy <url>", "send the agent's model requests to your proxy").action((url, to) =>
    call("proxy", { ...to, url }),
  );
  modelVerb("events", "print the timeline so far").action((to) => call("events", to, printJson));

  verb("reach <checkpoint>", "serve: wait until the playback gets there").action((checkpoint) =>
    call("reach", { checkpoint }),
  );
  verb("resume [checkpoint]", "serve: continue past a pause, by default the next").action((checkpoint) =>
    call("resume", { checkpoint }),
  );
  verb("status", "serve: print where the playback is").action(() => call("status", {}, printJson));
}
