import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { plainText } from "../../../profiles/screen/screen.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { install } from "../../../recorders/install/install.js";
import { probeNetworkNamespace } from "../../../recorders/sandbox/network.js";
import { startTimeOf } from "../../../recorders/sandbox/processes.js";
import { madeUpUser } from "./user.testkit.js";

const [CLAUDE, CODEX] = ["--claude 2.1.285", "--codex 0.159.2"];
const { available: hasNamespace } = await probeNetworkNamespace();
const until = (condition) => `while [ $SECONDS -lt 60 ]; do ${condition} && break; sleep 0.2; done`;
const screenShows = (text) => until(`agent-compat control screen 2>/dev/null | grep -q '${text}'`);

beforeAll(() => Promise.all([install(agentRecorder("claude"), "2.1.285"), install(agentRecorder("codex"), "0.159.2")]));

test("an agent started by name is the pinned one, whichever shell starts it", async () => {
  const { home, run } = madeUpUser();
  const ways = [
    "bash -lc 'claude --version'",
    "bash -lic 'exec claude --version'",
    "zsh -lic 'claude --version'",
    "sh -lc 'claude --version'",
    "env -i HOME=\"$HOME\" bash -lc 'claude --version'",
    `HOME=${home} bash -lc 'claude --version'`,
    `HOME=${home} zsh -lic 'claude --version'`,
    `echo 'claude --version' | HOME=${home} bash -li`,
    "env -i PATH=\"$PATH\" bash -lc 'claude --version'",
    "env -i PATH=\"$PATH\" zsh -lic 'claude --version'",
    "own() { claude --version; }; export -f own; bash -c own",
    "env -u CLAUDE_CONFIG_DIR -u CLAUDE_BIN claude --version",
    "~/.local/bin/claude --version",
  ];
  const { stdout } = await run(`exec ${CLAUDE}`, `${ways.join("\n")}\nbash -lc 'codex --version' 2>&1`);
  const refusal = expect.stringContaining("No release of codex is pinned");
  expect(stdout.trim().split("\n")).toEqual([...ways.map(() => "2.1.285 (Claude Code)"), refusal]);
});

test("the command's tmux is private, its agent is recorded and trusts the project, and its daemons end", async () => {
  const { project, run } = madeUpUser();
  const line = `env -i PATH="$PATH" tmux -u new-session -d -x 90 -y 25
    tmux send-keys claude Enter; ${screenShows("shift+tab")}
    setsid sleep 600 >/dev/null 2>&1 &
    tmux display-message -p "#{socket_path} #{pid} $!"; agent-compat control screen`;
  const { stdout } = await run(`exec ${CLAUDE} --record run.tar.gz`, line, { TMUX: "/nowhere/users-own,1,0" });
  const [socket, ...pids] = stdout.split("\n")[0].split(" ");
  expect(socket).toMatch(/^(\/private)?\/tmp\/ac-\w{6}\//);
  expect(pids.map((pid) => startTimeOf(Number(pid)))).toEqual([null, null]);
  expect(stdout).toContain("Claude Code v2.1.285");
  expect(stdout).toContain("shift+tab");
  const { manifest, timeline } = await readFixture(join(project, "run.tar.gz"));
  expect(manifest.terminal).toMatchObject({ cols: 90, rows: 25 });
  expect(JSON.stringify(timeline)).not.toContain(project);
});

test("an agent on the tool's own pty keeps its pid, follows a resize, and is recorded as the tool saw it", async () => {
  const tool = `import fcntl, os, pty, struct, termios
pid, fd = pty.fork()
if pid == 0: os.execvp("codex", ["codex"])
def resize(cols): fcntl.ioctl(fd, termios.TIOCSWINSZ, struct.pack("4H", 24, cols, 0, 0))
def read_until(text):
    seen = b""
    while text not in seen: seen += os.read(fd, 65536)
resize(100); read_until(b"shortcuts"); resize(70)
os.write(fd, b"\\x1b[200~Hello\\x1b[201~"); read_until(b"Hello"); os.write(fd, b"\\r"); read_until(b"Worked")
print(os.popen(f"ps -o args= -p {pid}").read().strip(), flush=True)
os.system("agent-compat control screen")`;
  const { project, run } = madeUpUser({ "project/tool.py": tool });
  const { stdout } = await run(`exec ${CODEX} --record run.tar.gz`, "timeout 100 python3 tool.py");
  expect(stdout).toMatch(/^codex\n[\s\S]*• All done/);
  const { timeline } = await readFixture(join(project, "run.tar.gz"));
  const last = timeline.findLast(({ type, ansi }) => type === "frame" && plainText(ansi).includes("All done"));
  expect(last).toMatchObject({ cols: 70, rows: 24 });
  expect(timeline.map(({ type }) => type)).toEqual(expect.arrayContaining(["model.request", "transcript"]));
});

test("pipes are recorded, and carry the same bytes and exit codes as without a recording", async () => {
  const { project, run } = madeUpUser();
  const line = `printf 'left\\n' | { codex --version | cat; cat; }
    codex exec --no-such-flag 2>&1 | head -1; echo "\${PIPESTATUS[0]}"
    codex exec --skip-git-repo-check Hi </dev/null >out.txt 2>/dev/null; cat out.txt
    { echo '{"id":1,"method":"initialize","params":{"clientInfo":{"name":"t","version":"1"}}}'; ${until("[ -s reply ]")}; } |
      codex app-server 2>/dev/null | { head -c 7 >reply; cat >/dev/null; }; cat reply; rm reply`;
  const recorded = await run(`exec ${CODEX} --record run.tar.gz`, line);
  expect(recorded.stdout).toMatch(/^codex-cli 0.159.2\nleft\nerror: .*\n2\nAll done\n\{"id":1$/);
  expect((await run(`exec ${CODEX}`, line)).stdout).toBe(recorded.stdout);
  const { timeline } = await readFixture(join(project, "run.tar.gz"));
  const lines = timeline.filter(({ type }) => type === "child.line").map(({ pipe, record }) => [pipe, record]);
  expect(lines).toContainEqual(["stdout", "codex-cli 0.159.2"]);
  expect(lines).toContainEqual(["stdin", expect.objectContaining({ method: "initialize" })]);
  expect(lines).toContainEqual(["stdout", expect.objectContaining({ id: 1 })]);
  if (process.platform === "linux") expect(lines).toContainEqual(["stdout", "All done"]);
});

const skill = (name) => `---\nname: ${name}\ndescription: ${name}\n---\n${name}\n`;

test.skipIf(!hasNamespace).each([
  ["claude", "no repository", CLAUDE, "claude -p Hi --output-format stream-json --verbose"],
  ["claude", "a repository", CLAUDE, "git init -q; claude -p Hi --output-format stream-json --verbose"],
  ["codex", "a repository", CODEX, "git init -q; mkdir sub; cd sub; codex exec Hi"],
  ["codex", "a home that is a repository", CODEX, "git init -q ..; codex exec Hi"],
])("%s loads the project's files and none of the home's, in %s", async (_agent, _place, target, line) => {
  const files = (folder, word) => ({
    [`${folder}CLAUDE.md`]: `${word}-top`,
    [`${folder}AGENTS.md`]: `${word}-top`,
    [`${folder}.claude/CLAUDE.md`]: `${word}-memory`,
    [`${folder}.claude/rules/a.md`]: `${word}-rule`,
    [`${folder}.claude/commands/${word}-command.md`]: "Do it",
    [`${folder}.claude/skills/${word}-skill/SKILL.md`]: skill(`${word}-skill`),
    [`${folder}.agents/skills/${word}-skill/SKILL.md`]: skill(`${word}-skill`),
    [`${folder}.codex/AGENTS.md`]: `${word}-codex`,
  });
  const { home, run } = madeUpUser({ ...files("", "canary"), ...files("project/", "wanted") });
  const { stdout } = await run(
    `exec ${target}`,
    `${line} </dev/null; find ~/.claude/projects ~/.codex/sessions -name '*.jsonl' | xargs cat`,
  );
  expect(stdout).toContain("wanted-top");
  expect(stdout).toContain("wanted-skill");
  expect(stdout).not.toContain("canary");
  expect(readdirSync(join(home, ".claude")).sort()).toEqual(["CLAUDE.md", "commands", "rules", "skills"]);
});

test.each([
  ["codex", "0.146.0", /\/releases\/0\.146\.0-[^/]+\/bin\/codex$/, false],
  ["codex", "0.159.2", /\/releases\/0\.159\.2-[^/]+\/bin\/codex$/, true],
  ["claude", "2.1.285", /\/claude\/versions\/2\.1\.285$/, false],
])("under up, %s %s is what typing its name gives", async (agent, version, path, hasServer) => {
  const model = "- hold: thinking\n- say: All done\n";
  const { run } = madeUpUser({ "project/model.yaml": model });
  const line = `pid=$(tmux list-panes -a -F '#{pane_pid}'); ps -o args= -p $pid; readlink /proc/$pid/exe
    test -S "$AGENT_COMPAT_APP_SERVER_SOCKET" && echo server || echo none
    [ "\${CODEX_HOME:-$CLAUDE_CONFIG_DIR}" = "$(cd ~/.${agent} && pwd -P)" ] && [ ! -L ~/.${agent} ] &&
    agent-compat control send 'Tidy up' && agent-compat control wait --held thinking --running &&
    agent-compat control release thinking && agent-compat control wait --shows 'All done' --no-running`;
  const { code, stdout, stderr } = await run(`up --${agent} ${version}`, line);
  expect(code, stderr).toBe(0);
  const exe = process.platform === "linux" ? [expect.stringMatching(path)] : [];
  expect(stdout.trim().split("\n")).toEqual([agent, ...exe, hasServer ? "server" : "none"]);
});

test("a script can ask for the trust dialog, by the project's path in a key", async () => {
  const model = 'launch: [{ config: { state: { projects: { "${workspace}": null } } } }]';
  const { run } = madeUpUser({ "project/model.yaml": model });
  const { stdout } = await run(`up ${CLAUDE} --no-ready`, `${screenShows("No, exit")}; agent-compat control screen`);
  expect(stdout).toContain("No, exit");
});
