/** The files that a session leaves, the tables of its databases, and the processes between the agent and a command. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { LONG_COMMAND, runningCommand } from "./command.js";
import { type Finding, withoutIds } from "./finding.js";
import { isDatabase, tablesOf } from "./sqlite-tables.js";
import type { Lab, Setup } from "./trial.js";

/** These come and go with timing. */
const PASSING = /-(wal|shm|journal)$|\.lock$|(^|[/.])tmp([/.]|$)/;

function filesUnder(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = join(prefix, entry.name);
    if (PASSING.test(path)) return [];
    if (entry.isDirectory()) return filesUnder(folder, path);
    return entry.isFile() ? path : [];
  });
}

interface FilesInput {
  setup?: Setup;
  options?: unknown;
  /** Replacements by regular expression, for names that are random in the agent's own way or of no interest. */
  masks?: Record<string, string>;
}

export async function sweepFiles(lab: Lab, input: FilesInput): Promise<Finding[]> {
  const trial = await lab.trial(input.setup);
  const { home, workspace } = trial.paths;
  const ours = new Set([...filesUnder(home), "started"]);
  const conversation = await lab.agent.converse(trial, { options: input.options });
  await conversation.send(trial.prompt([LONG_COMMAND]));
  const chain = await runningCommand(lab, trial, conversation.process);
  for (const { pid } of chain.slice(-1)) process.kill(pid);
  await conversation.turnEnd();
  await conversation.process.end();

  const masked = (path: string) =>
    Object.entries(input.masks ?? {}).reduce(
      (text, [pattern, standIn]) => text.replace(new RegExp(pattern, "g"), standIn),
      withoutIds(path.replace(workspace.replace(/[^a-z0-9]/gi, "-"), "<project>")),
    );
  const findings: Finding[] = [
    { what: "process", name: "a shell command", result: chain.map(({ name }) => basename(name)).join(" > ") },
  ];
  for (const [folder, shown] of [
    [home, "~"],
    [workspace, "."],
  ] as const) {
    for (const path of filesUnder(folder).filter((each) => !ours.has(each))) {
      const [name, file] = [`${shown}/${masked(path)}`, join(folder, path)];
      findings.push({ what: "file", name });
      const content = readFileSync(file);
      if (!isDatabase(content)) continue;
      const tables = tablesOf(content, existsSync(`${file}-wal`) ? readFileSync(`${file}-wal`) : undefined);
      findings.push(...tables.map((value): Finding => ({ what: "table", name, value })));
    }
  }
  return findings;
}
