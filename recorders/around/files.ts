/** The files that a session leaves, the tables of its databases, and the processes between the agent and a command. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LONG_COMMAND, runningCommand } from "./command.js";
import { type Finding, withoutIds } from "./finding.js";
import { isDatabase, tablesOf } from "./sqlite-tables.js";
import { type Lab, type Setup, startOneTurn, type Trial } from "./trial.js";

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
  /** For an agent whose runs of one turn are another program than its conversations: what to call each. */
  under?: { conversation: string; oneTurn: string };
}

/** Gives a function that lists what has appeared in the trial's home and workspace since now. */
function watchFiles({ paths: { home, workspace } }: Trial, masks: FilesInput["masks"] = {}) {
  const ours = new Set([...filesUnder(home), "started"]);
  const masked = (path: string) =>
    Object.entries(masks).reduce(
      (text, [pattern, standIn]) => text.replace(new RegExp(pattern, "g"), standIn),
      withoutIds(path.replace(workspace.replace(/[^a-z0-9]/gi, "-"), "<project>")),
    );
  return function* (under?: string): Generator<Finding> {
    for (const [shown, folder] of Object.entries({ "~": home, ".": workspace })) {
      for (const path of filesUnder(folder).filter((each) => !ours.has(each))) {
        const [name, file] = [`${shown}/${masked(path)}`, join(folder, path)];
        yield { what: "file", name, under };
        const content = readFileSync(file);
        if (!isDatabase(content)) continue;
        const wal = existsSync(`${file}-wal`) ? readFileSync(`${file}-wal`) : undefined;
        for (const value of tablesOf(content, wal)) yield { what: "table", name, value, under };
      }
    }
  };
}

export async function sweepFiles(lab: Lab, input: FilesInput): Promise<Finding[]> {
  const trial = await lab.trial(input.setup);
  const newFiles = watchFiles(trial, input.masks);
  const conversation = await lab.agent.converse(trial, { options: input.options });
  await conversation.send(trial.prompt([LONG_COMMAND]));
  const chain = await runningCommand(lab, trial, conversation.process);
  for (const { pid } of chain.slice(-1)) process.kill(pid);
  await conversation.turnEnd();
  await conversation.process.end();
  const findings: Finding[] = [
    { what: "process", name: "a shell command", result: chain.map(({ name }) => name).join(" > ") },
    ...newFiles(input.under?.conversation),
  ];
  if (!input.under) return findings;

  const other = await lab.trial(input.setup);
  const otherFiles = watchFiles(other, input.masks);
  await startOneTurn(lab, other, other.prompt()).exit;
  return [...findings, ...otherFiles(input.under.oneTurn)];
}
