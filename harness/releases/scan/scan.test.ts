// Small sources of our own, against the published facts. The ranges are fixed, so a new release changes nothing here.
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { brief, project, READER, releases, scan, TRUST, codexRange as within } from "./scan.testkit.js";
import { checkUses } from "./uses.js";

const raw = String.raw;

test("a finding says where, when, what stands there now, and how to see it", async () => {
  const { findings, relied, compared } = await scan({
    "codex.py": `\nif "${TRUST}" in pane or "esc to interrupt" in pane: pass`,
  });
  expect(findings).toEqual([
    {
      file: expect.stringMatching(/codex\.py$/),
      line: 2,
      text: TRUST,
      agent: "codex",
      area: "dialog",
      fact: `trust: ${TRUST}?`,
      change: "gone",
      lastSeen: "0.155.1",
      goneIn: "0.156.0",
      now: "trust: Trust this folder?",
      evidence: {
        fixture: expect.stringMatching(/^codex\/0\.155\.1\/.*startup-dialogs/),
        at: expect.any(Number),
        command: expect.stringMatching(/^agent-compat show /),
      },
      confidence: "likely",
      doubt: null,
      doubtId: null,
      exact: true,
      rule: "pattern-stops",
      summary: "no longer matches a dialog",
    },
  ]);
  expect(relied).toBe(1);
  expect(compared.map(({ agent }) => agent)).toEqual(["codex"]);
});

describe("likely", () => {
  test.each([
    ["codex.ts", raw`const ok = /do you trust the \w+ of this/i.test(pane);`, "1 likely 0.156.0"],
    ["codex.go", `func f() bool { return strings.Contains(lower, "${TRUST.toLowerCase()}") }`, "1 likely 0.156.0"],
    ["codex.rs", `fn f() -> bool { squashed.contains("${TRUST.replaceAll(" ", "")}") }`, "1 likely 0.156.0"],
    ["codex.swift", `let asks = pane.contains("Do you trust the \\(noun) of this directory")`, "1 likely 0.156.0"],
    ["codex.sh", `tmux capture-pane -p |\n  grep -q 'no such text\\|${TRUST}'`, "2 likely 0.156.0"],
    ["codex.toml", `[dialog]\npatterns = ['${TRUST}\\?']`, "2 likely 0.156.0"],
    ["codex.yaml", `rules:\n  - match: ${TRUST}`, "2 likely 0.156.0"],
    ["codex.json", `{"prompts": ["${TRUST}"]}`, "1 likely 0.156.0"],
    [
      "codex.py",
      `WORD = "contents"\nPATTERN = (\n  r"unheard of|"\n  r"Do you trust the " + WORD\n)`,
      "4 likely 0.156.0",
    ],
    ["codex.py", 'if "% context left" in pane: pass', "1 likely 0.157.0"],
    ["codex.py", READER, "1 likely 0.147.0"],
    [
      "codex.sh",
      `jq 'select(.type == "event_msg")\n | select(.payload.type == "user_message")' "$1"`,
      "2 likely 0.147.0",
    ],
    ["codex.ts", 'if (row.type === "turn_context") zone = row.payload.timezone;', "1 likely 0.162.0"],
    ["codex.ts", 'send({ method: "thread/rollback" });', "1 likely 0.151.0"],
    [
      "codex.go",
      'type TurnContext struct {\n Date string `json:"current_date"`\n}\nconst kind = "turn_context"',
      "2 likely 0.162.0",
    ],
    ["claude.ts", 'if (row.type === "attachment" && kind === "total_tokens_reminder") {}', "1 likely 2.1.314"],
    [
      "codex.py",
      'if (kind != "event_msg"\n  or inner != "user_message"\n  or not text\n):\n  continue',
      "2 likely 0.147.0",
    ],
    ["codex.ts", 'pty.write("codex exec --full-auto\\n");', "1 likely 0.147.0"],
    ["a.py", 'run(["codex", "exec", "--json", "--full-auto"])', "1 likely 0.147.0"],
    ["codex.rs", 'fn args() { cmd.arg("exec");\n cmd.arg("--full-auto"); }', "2 likely 0.147.0"],
    ["a.sh", 'out=$(/opt/bin/codex exec \\\n  --full-auto "$1")', "2 likely 0.147.0"],
    ["a.yml", "steps:\n  - run: |\n      cd app\n      codex -a untrusted", "4 likely 0.149.0"],
    ["a.json", '{"command": "codex", "args": ["mcp-server"]}', "1 likely 0.154.0"],
    ["claude.py", 'if "Yes, I trust this folder" in pane: keys("Enter")', "1 likely 2.1.248"],
    ["claude.py", raw`END = re.compile(r"^\s*Esc to cancel")`, "1 likely 2.1.339"],
    [
      "codex.go",
      'func f() {\n if a == "event_msg" {\n switch b {\n case "user_message":\n  read()\n case "token_count":\n  add()\n}}}',
      "4 likely 0.147.0",
    ],
    ["codex.py", 'EVENT = "event_msg"\nPROMPT = "user_message"', "2 likely 0.147.0"],
    [
      "codex.py",
      'if a == "event_msg" and b == "mcp_tool_call_end":\n  name = row.get("tool") or "task_started"',
      "1 likely 0.147.0",
    ],
    ["codex.py", 'if a == "event_msg":\n  role = ("user" if b == "user_message" else None)', "2 likely 0.147.0"],
    [
      "codex.py",
      'if a == "event_msg":\n  if b != "user_message" or c != "function_call":\n    return',
      "2 likely 0.147.0",
    ],
    // The words moved to the middle of their row two releases before they lost their capital.
    ["claude.py", 'if "Enter to select" in row: pass', "1 likely 2.1.341"],
    ["claude.py", 'if row.startswith("Enter to select"): pass', "1 likely 2.1.339"],
    ["claude.py", 'if row.startswith(("Enter to select", "No such text")): pass', "1 likely 2.1.339"],
    ["claude.go", 'func f() bool { return strings.HasPrefix(row, "Enter to select") }', "1 likely 2.1.339"],
    // The new heading is "Trust this folder?", which a search that keeps case does not find.
    ["codex.py", `if "trust this folder" in pane or "${TRUST}" in pane: pass`, "1 likely 0.156.0"],
    // The test with capitals searches another string, and says nothing of the first.
    ["codex.py", `if "${TRUST.toLowerCase()}" in pane.lower() or "[Y/n]" in pane: pass`, "1 likely 0.156.0"],
    ["codex.ts", `lower.includes("${TRUST.toLowerCase()}") || pane.includes("[Y/n]")`, "1 likely 0.156.0"],
    ["a.py", `AGENTS = ["codex", "claude"]\nCONFIRM = "${TRUST}"`, "2 likely 0.156.0"],
    ["a.py", `AGENTS = ["codex", "claude"]\npoll_until(session, "${TRUST}")`, "2 likely 0.156.0"],
    ["codex.py", `log = open("a.jsonl")\nchild.expect("${TRUST}")`, "2 likely 0.156.0"],
    ["codex.go", 'const methodRollback = "thread/rollback"', "1 likely 0.151.0"],
    ["codex.py", 'request(method="thread/rollback")', "1 likely 0.151.0"],
    ["codex.sh", 'CMD="codex exec"\n\n\n\n\n$CMD --full-auto "$1"', "6 likely 0.147.0"],
    ["a.ts", 'const args = ["--full-auto"];\nspawn("codex", args);', "1 likely 0.147.0"],
    ["codex.go", 'func (r *Runner) runPattern() { run("codex", "exec", "--full-auto") }', "1 likely 0.147.0"],
  ])("%s: %s", async (name, source, expected) => {
    expect(await brief({ [name]: source })).toEqual([expected]);
  });
});

test.each([
  [
    "a serde rename",
    "codex.rs",
    '#[derive(Deserialize)]\nenum E { #[serde(rename = "event_msg")] A,\n#[serde(rename = "user_message")] B }',
  ],
  [
    "a constant in a case list",
    "codex.go",
    'const outer = "event_msg"\n\nconst prompt = "user_message"\nfunc f() { switch k { case own, prompt: read() } }',
  ],
  [
    "a constant as a key",
    "codex.go",
    'const outer = "event_msg"\n\nconst kindPrompt = "user_message"\nvar m = map[string]F{\n kindPrompt: read,\n}',
  ],
  [
    "a constant in a tuple",
    "codex.py",
    'outer = "event_msg"\nclass Kind:\n  prompt = "user_message"\nwanted = k in (Kind.prompt,)',
  ],
  [
    "a constant some lines from its holder",
    "codex.py",
    `class Kind:\n  OWN = 1\n  PROMPT = "user_message"${"\n".repeat(12)}EVENT = "event_msg"`,
  ],
  ["a keyword argument", "codex.py", 'rows = find(\n  kind="event_msg",\n  inner="user_message")'],
  ["a shell case", "codex.sh", "case $a in\n event_msg) case $b in\n  own|user_message) n=1;;\n esac;;\nesac"],
  [
    "a mapping pattern",
    "codex.py",
    'match row:\n  case {"type": "event_msg",\n    "payload": {"type": "user_message"}}: pass',
  ],
  [
    "a table of handlers",
    "codex.ts",
    'if (row.type === "event_msg") use(row);\nconst on = {\n user_message: onPrompt,\n};',
  ],
  [
    "a handler as a method",
    "codex.ts",
    'if (row.type === "event_msg") use(row);\nconst on = {\n user_message(row) { use(row); },\n};',
  ],
  [
    "an empty Go case, which does not fall through",
    "codex.go",
    'func f() { a := k == "event_msg"\n switch b { case "task_started":\n case "user_message": read() } }',
  ],
  [
    "a branch after a comment with an or",
    "codex.go",
    'func f() { a := k == "event_msg"\n switch b { case "task_started": busy() // now or later\n case "user_message": read() } }',
  ],
  [
    "an arm after one with an or",
    "codex.rs",
    'fn f() { let a = k == "event_msg";\n match b { "task_started" => x || y,\n "user_message" => read() } }',
  ],
])("a kind is read by %s", async (_, name, source) => {
  expect(await brief({ [name]: source })).toEqual(["3 likely 0.147.0"]);
});

describe("only possible", () => {
  test.each([
    [{ "codex.py": `if "${TRUST}" in pane: pass`, "codex_new.py": 'if "Trust this folder?" in pane: pass' }],
    [{ "codex.py": `${READER}if kind == "item_completed" and item == "UserMessage": pass` }],
    [{ "codex.py": raw`re.compile(r"% context left|\? for shortcuts")` }],
    [{ "codex.py": 'if kind == "event_msg": send({"type": "user_message"})' }],
    [{ "codex.py": 'if event["type"] == "mcp_tool_call_end": pass' }],
    [{ "codex.py": 'a = kind == "event_msg"\nif kind == "response_item":\n  b = inner == "user_message"' }],
    [{ "codex.ts": 'const note = "Older releases took the --full-auto flag";' }],
    [{ "claude.py": 'if name in ("TaskOutput", "TaskStop", "WebFetch"): pass' }],
    [{ "codex.py": 'a = kind == "event_msg" and inner in ("task_started", "user_message")' }],
    [
      {
        "codex.py":
          'if kind == "event_msg" and inner == "agent_reasoning": pass\nNEW = ["item_completed", "Reasoning"]',
      },
    ],
    [{ "claude.py": 'TOP = (re.compile("Would you like to proceed"), re.compile("Claude has written up a plan"))' }],
    [{ "claude.py": raw`END = (re.compile("^ *Enter to select"), re.compile(r"^\s+\d+\.\s"))` }],
    [{ "claude.py": raw`re.compile(r"❯\s*\d\.\s|Enter to select ·")` }],
    [
      {
        "claude.go":
          "var idle = []Rule{\n{Name: `a`, Re: regexp.MustCompile(`Claude Code v`)},\n{Name: `b`, Re: regexp.MustCompile(`Welcome back`)},\n}",
      },
    ],
    [{ "codex.rs": 'fn f() { let wanted = kind == "event_msg" && inner != "user_message" && has(query); }' }],
    [{ "claude.py": 'a = "do you want to proceed" in pane.lower() or "Tab to amend" in pane' }],
    [{ "claude.go": 'x := strings.Contains(pane, "not supported")' }],
    [{ "codex.py": 'if kind == "event_msg" and inner == "user_message":\n  continue' }],
    ...Object.entries({
      "codex.ts": 'if (a === "event_msg") switch (b) { case "task_started": case "agent_reasoning": busy(); }',
      "codex.mts": 'type Outer = "event_msg";\ntype Inner =\n | "user_message"\n | "task_started";',
      "codex.go": 'func f() { a := k == "event_msg"; switch b { case "user_message", "task_started": busy() } }',
      "codex.rs":
        'fn f() { if a == "event_msg" { match b { Some("user_message") | Some("task_started") => busy() } } }',
      "codex.py": 'if a == "event_msg":\n  busy = b == "user_message" or b == "task_started"',
    }).map(([name, source]) => [{ [name]: source }]),
    [{ "codex.go": 'func f() { kind := "user_message"; write("event_msg", kind) }' }],
    [{ "claude.py": 'if "ctrl+t to disable" in pane: keys("Enter")' }],
    [{ "codex.ts": 'const KNOWN = ["--search", "--full-auto"];' }],
    [{ "a.ts": 'const PROCESS_PATTERNS = ["codex mcp-server"];' }],
    [{ "claude.py": 'rows = read("a.jsonl")\nif "Conversation compacted (ctrl+o" in text: pass' }],
    [
      {
        "codex.ts":
          'if (kind === "CommandExecution" && outer === "item_completed") out = item.aggregated_output ?? item.formatted_output;',
      },
    ],
    [{ "codex.json": '{"type": "event_msg", "seen": ["user_message"]}' }],
    [{ "claude.py": 'if "Yes, I trust this folder" in pane: keys("Down", "Enter")' }],
    [{ "claude.py": 'waiting = "Yes, I trust this folder" in pane' }],
  ])("%j", async (files) => {
    expect((await scan(files)).findings).toMatchObject([{ confidence: "possible" }]);
  });
});

describe("no finding", () => {
  test.each([
    ["a common word", { "codex.py": 'if result["success"]: out = result["stdout"] + config["timezone"]' }],
    [
      "a search that ignores case",
      {
        "claude.swift":
          'let a = pane.localizedCaseInsensitiveContains("Enter to select")\nlet b = pane.range(of: "Enter to select", options: .caseInsensitive)',
        "claude.py": 'a = "Enter to select".lower() in pane.lower()',
        "claude.sh": "grep -qiF 'Enter to select' pane",
      },
    ],
    [
      "a label that a condition picks",
      {
        "codex.ts": `const label = row.isNew ? "${TRUST}" : "Go on";\nshow({ hint: a === 1 ? "Go on" : "${TRUST}" });`,
      },
    ],
    ["a comment and a log line", { "codex.py": `# ${TRUST}\nprint("${TRUST}")` }],
    [
      "the tool's own screen",
      {
        "claude.go": 'func dialog() { b.WriteString(dim.Render(fmt.Sprintf("↑ %d more above", n))) }',
        "claude.rs": 'fn dialog() { rows.push(Span::raw("Tab/Arrow keys to navigate")); }',
      },
    ],
    ["words that live on in another row", { "codex.py": 'if "tab to queue message" in pane: pass' }],
    ["another agent's code", { "codex.py": `def gemini_asks(pane):\n  return "${TRUST}" in pane` }],
    [
      "a key that other records still have",
      { "codex.ts": 'if (row.type === "event_msg") use(row.payload.type, row.timestamp);' },
    ],
    [
      "the twin function for an agent with an everyday name",
      {
        "a.py": 'def read_codex():\n  return kind == "event_msg"\ndef read_cursor():\n  return kind == "user_message"',
      },
    ],
    [
      "everyday words among others",
      { "a.py": 'AGENTS = ["codex", "claude"]\nif "rate limit" in error or "new thread" in error: pass' },
    ],
    [
      "the tool's own word",
      { "codex.py": 'def f():\n  if kind in ("event_msg", "task_complete"):\n    return "other"' },
    ],
    [
      "a field of the tool's own",
      { "codex.ts": 'const name = row.name ?? ""; if (row.isPinned) keep(row.updatedAt);' },
    ],
    [
      "the tool's own sentence, in a file that names both agents",
      { "a.ts": 'const agents = ["codex", "claude"]; const page = { title: "Something went wrong" };' },
    ],
    [
      "a path that one row also has",
      {
        "a.ts": raw`const agents = ["codex", "claude"]; const check = { pattern: /\.local\/bin/, dir: "~/.local/bin" };`,
      },
    ],
    [
      "the tool's own message",
      { "a.py": '"codex"; "claude"', "en.json": '{"unexpected": {"title": "Something went wrong"}}' },
    ],
    ["code that names no agent", { "a.py": `if "${TRUST}" in pane: pass` }],
    [
      "the tool's own flag",
      { "codex.py": 'parser.add_argument("--full-auto")', "codex.sh": "case $1 in\n --full-auto) a=1;;\nesac" },
    ],
    ["another program's flag", { "codex.py": 'run(["gemini", "--full-auto"]); run(["git", "apply", "--branch"])' }],
    ["a hostile pattern", { "codex.ts": raw`/(\s*.*)*(.*)*trust(.*.*)*!$/.test(pane)` }],
  ])("%s", async (_, files) => {
    expect((await scan(files)).findings).toEqual([]);
  });
});

test("a kind belongs to the branch that it stands in, and not to a nearer one below", async () => {
  const branch = `def read():\n  if kind == "event_msg":${"\n".repeat(90)}    if inner == "agent_message": pass`;
  expect(await brief({ "codex.py": `${branch}\n  elif kind == "response_item": pass` })).toEqual(["92 likely 0.147.0"]);
});

test("a name that its own branch passes on is likely only where it is tested", async () => {
  expect(await brief({ "codex.py": READER.replace("pass", 'emit("user_message")') })).toEqual([
    "1 likely 0.147.0",
    "2 possible 0.147.0",
  ]);
});

test("a range holds only the breaks within it", async () => {
  const files = { "a.py": `${READER}if "${TRUST}" in pane: pass` };
  expect(await brief(files, within("0.146.0..0.155.1"))).toEqual(["1 likely 0.147.0"]);
  expect(await brief(files, within("0.152.0..latest"))).toEqual(["3 likely 0.156.0"]);
  expect(await brief(files, within("0.156.0"))).toEqual(["1 likely 0.147.0", "3 likely 0.156.0"]);
  expect(await brief(files, within("0.157.0..0.157.1"))).toEqual([]);
});

test.each([
  ["0.157", /is not a range/],
  ["0.160.0..0.157.0", /runs backwards/],
  ["0.146.0", /no earlier release/],
  ["0.146.0..0.156.9", /not recorded/],
])("the range %s is refused", async (range, message) => {
  expect(() => within(range)).toThrow(message);
});

test("a comment accepts its own line, or the next if it stands alone, or the file", async () => {
  const line = `a = "${TRUST}" in pane`;
  const { findings, accepted } = await scan({
    "codex.py": `${line}  # agent-compat: accept\n${line}\n# agent-compat: accept (old releases)\n${line}\n${line}`,
    "codex_old.py": `${line}\n# agent-compat: accept-file`,
  });
  expect(findings.map(({ line }) => line)).toEqual([2, 5]);
  expect(accepted.map(({ file, line }) => `${basename(file)}:${line}`)).toEqual([
    "codex.py:1",
    "codex.py:4",
    "codex_old.py:1",
  ]);
});

test("a folder with no source is an error, not a clean result", async () => {
  await expect(scan({ "logo.png": "x" })).rejects.toThrow(/No source was read/);
});

test("--uses answers for each line", async () => {
  const expected = {
    "event_msg:user_message": "gone",
    "turn_context payload.timezone": "gone",
    [TRUST]: "gone",
    "codex exec --full-auto": "gone",
    "exec --json": "unchanged",
    "claude --print": "unchanged",
    "codex --print": "never-observed",
    'codex exec "Say hello" --full-auto --json': "gone",
    "codex -a untrusted": "gone",
    "claude -p --output-format stream-json --verbose": "unchanged",
    "claude -p --no-such-flag": "never-observed",
    "- event_msg:user_message  # old sessions": "gone",
    '"thread/rollback",': "gone",
    "2. No, quit": "gone",
    'turn_context payload["timezone"]': "gone",
    "message.content[0].text": "unchanged",
    "Yes, I trust this folder": "changed",
    "function_call_output payload.output": "changed",
    "payload.type": "unchanged",
    "turn/start": "unchanged",
    "esc to interrupt": "unchanged",
    "no such text": "never-observed",
  };
  const path = join(project({ "uses.txt": `\ufeff# Ours\r\n\r\n${Object.keys(expected).join(" \r\n")}` }), "uses.txt");
  expect(Object.fromEntries(checkUses(path, releases).uses.map(({ text, status }) => [text, status]))).toEqual(
    expected,
  );
  expect(checkUses(path, within("0.159.0..0.160.0")).uses[0]).toMatchObject({
    line: 3,
    status: "gone",
    breaks: [{ goneIn: "0.147.0" }],
  });
});
