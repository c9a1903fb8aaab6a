import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tailLines } from "../taps/tail.js";
import { type Fields, isFields, parseOrKeep } from "./json.js";

const LIFECYCLE = ["SessionStart", "UserPromptSubmit", "Stop", "StopFailure"];

/** The worktree hooks are left out: they replace the agent's own behaviour, where these only observe it. */
export const HOOK_SETS = {
  none: [],
  lifecycle: LIFECYCLE,
  all: [
    ...LIFECYCLE,
    ...["PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch"],
    ...["Notification", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact", "SessionEnd", "Setup"],
    ...["UserPromptExpansion", "InstructionsLoaded", "ConfigChange", "CwdChanged", "FileChanged"],
    ...["TaskCreated", "TaskCompleted", "TeammateIdle", "Elicitation", "ElicitationResult"],
  ],
} satisfies Record<string, string[]>;

/** Set by a shell or a terminal, whatever the agent does. */
const NOT_THE_AGENTS = /^(_|PWD|OLDPWD|SHLVL|COLORTERM|TERM_PROGRAM\w*|TMUX\w*|HERDR\w*|__CF\w*)$/;

/** Takes in the quoted value too, so that no line of a value passes for a name. */
const EXPORT = /^(?:export|declare -x) (\w+)(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])*/gms;

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

export interface HookTap {
  /** What a hook runs to be recorded. */
  command: string;
  flush(): void;
  close(): void;
}

/** Records hooks. `given` names the variables that the agent was started with, which it did not itself export. */
export function tapHooks(
  own: string,
  given: string[],
  onHook: (payload: Fields, variables: string[]) => void,
): HookTap {
  const folder = join(own, "hooks");
  const script = join(own, "hook.sh");
  const log = join(folder, "log");
  mkdirSync(folder, { recursive: true });
  // Hooks run side by side and a long append is not atomic, so each writes files of its own and then logs their name.
  writeFileSync(script, `d=${quoted(folder)}\nexport -p >"$d/$$.env"\ncat >"$d/$$.json"\necho $$ >>"$d/log"\n`);

  function take(name: string): string {
    const text = readFileSync(join(folder, name), "utf8");
    rmSync(join(folder, name));
    return text;
  }

  const tail = tailLines(
    () => [log],
    (_, pid) => {
      const payload = parseOrKeep(take(`${pid}.json`));
      const names = [...take(`${pid}.env`).matchAll(EXPORT)].flatMap((match) => match[1] ?? []);
      const variables = names.filter((name) => !given.includes(name) && !NOT_THE_AGENTS.test(name)).sort();
      onHook(isFields(payload) ? payload : { unparsed: payload }, variables);
    },
  );
  // Sourced, since the agent has already started a shell for it.
  return { command: `. ${quoted(script)}`, ...tail };
}
