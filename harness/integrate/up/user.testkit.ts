// A made-up user, with agents and instructions of their own, and a project in their home.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheDirectory } from "../../../recorders/install/cache.js";
import { scratchFolder } from "../../../recorders/terminals/private-terminal.testkit.js";
import { BIN } from "../../cli/cli.testkit.js";

const OWN_AGENT = "#!/bin/sh\necho THE USERS OWN AGENT\n";
const PROFILE = 'PATH="$HOME/.local/bin:$PATH"\n';

export function madeUpUser(files = {}) {
  const home = scratchFolder();
  const all = {
    ".local/bin/claude": OWN_AGENT,
    ".local/bin/codex": OWN_AGENT,
    ".bash_profile": PROFILE,
    ".zshrc": PROFILE,
    "bin/agent-compat": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    "project/model.yaml": "- { say: All done, repeat: true }\n",
    ...files,
  };
  for (const [path, content] of Object.entries(all)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content, { mode: 0o755 });
  }
  const project = join(home, "project");
  const PATH = `${home}/bin:${home}/.local/bin:${process.env.PATH}`;
  const env = { HOME: home, PATH, SHELL: "/bin/bash", LANG: "C.UTF-8", AGENT_COMPAT_CACHE: cacheDirectory() };
  /** Runs `agent-compat WORDS --model-script model.yaml -- bash -c LINE` in the project. */
  const run = (words, line, variables = {}) =>
    new Promise((resolve) => {
      const args = [BIN, ...words.split(" "), "--model-script", "model.yaml", "--", "bash", "-c", line];
      const done = (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr });
      execFile(process.execPath, args, { cwd: project, env: { ...env, ...variables } }, done).stdin.end();
    });
  return { home, project, env, run };
}
