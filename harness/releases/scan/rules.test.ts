// A pair of sources for each rule and each doubt: one that has it, and the nearest one that does not.
import { expect, test } from "vitest";
import { BEHAVIOUR_DOUBTS, BEHAVIOUR_RULES } from "./match/behaviours.js";
import { COMMAND_DOUBTS, COMMAND_RULES } from "./match/commands.js";
import { DIALOG_DOUBTS, DIALOG_RULES } from "./match/dialogs.js";
import { LIST_DOUBTS, LIST_RULE } from "./match/lists.js";
import { NAME_DOUBTS, NAME_RULES } from "./match/names.js";
import { SCREEN_DOUBTS, SCREEN_RULES } from "./match/screens.js";
import { SETTING_DOUBTS, SETTING_RULES } from "./match/settings.js";
import { scan, TRUST } from "./scan.testkit.js";

/** `‹a|b›` in a path or a source reads `a` in the first of the pair, and `b` in the second. */
const pairOf = (...texts) =>
  ["$1", "$2"].map((side) => texts.map((text) => text.replace(/‹([^|›]*)\|([^›]*)›/g, side)));

const KIND = 'if a == "event_msg" and b == "user_message"';
const KINDS = [
  "user",
  "assistant",
  "system",
  "attachment",
  "mode",
  "ai-title",
  "last-prompt",
  "queue-operation",
  "permission-mode",
  "file-history-snapshot",
];
const CLOSED = `const Kind = z.enum(${JSON.stringify(KINDS).replace("]", "‹|, 'atis-latch'›]")});`;

const RULES = {
  "pattern-stops": ["codex.lua", `if screen:find("‹${TRUST}|Trust this folder›") then go() end`],
  "pattern-starts": ["claude.go", 'func done() bool { return strings.HasPrefix(title, "‹✳|x› ") }'],
  "dialog-default": ["claude.sh", 'if grep -qF "‹trust this folder|for shortcuts›" f; then tmux send-keys Enter; fi'],
  "dialog-key": ["claude.py", 'if "Yes, I trust this folder" in s: keys("‹1|4›")'],
  "name-gone": [
    "codex.rs",
    '#[derive(Deserialize)] #[serde(rename_all = "snake_case")]\nenum EventMsg { ‹UserMessage|TaskStarted›, #[serde(other)] Other }',
  ],
  "field-type": ["codex.py", 'if a == "function_call_output": text = row["payload"]["‹output|call_id›"]'],
  "argument-gone": ["skills/a/SKILL.md", "Run:\n\n```sh\nnpx -y @openai/codex@latest exec ‹--full-auto|--json› -\n```"],
  "feature-gone": ["a.sh", "codex --enable ‹remote_compaction_v2|hooks›"],
  "setting-refused": ["a.sh", "codex exec -c 'approval_policy=\"‹untrusted|never›\"' Hello"],
  "setting-ignored": [".claude/settings.json", '{"permissions": {"defaultMode": "‹bypassPermissions|plan›"}}'],
  "tool-gone": ["claude.ts", 'if (block.name === "‹TaskCreate|Bash›") add(block);'],
  "method-refused": ["codex.py", 'request("thread/‹rollback|start›")'],
  "meaning-changed": ["claude.py", 'out = run(["claude", "‹--resume|-p›"])\nspent += out["total_cost_usd"]'],
  "list-lacks-member": ["claude.ts", CLOSED],
};

const DOUBTS = {
  documentation: ["‹README|SKILL›.md", "Run `codex exec --full-auto`."],
  "kept-for-old-releases": ["codex.py", `def ‹legacy_|›asks(s): return "${TRUST}" in s`],
  "not-searched": ["codex.py", '‹A|READY› = "Waiting for agents"'],
  "few-words": ["claude.py", 'a = "‹not supported|Chat about this›" in s'],
  "names-another-agent": ["a.py", `HOME = "‹.gemini|.config›"\na = "${TRUST}" in s`, "codex.py", ""],
  "reads-records": ["claude.py", 'rows = read("‹a.jsonl|a›")\nif "Conversation compacted (ctrl+o" in s: pass'],
  "alternative-matches": ["codex.py", `a = "${TRUST}" in s ‹or|and› "Folder access" in s`],
  "replacement-handled": ["codex.py", `a = "${TRUST}" in s\nb = "‹Trust this folder?|esc to interrupt›" in s`],
  "drawn-by-another": [
    "‹a|codex›.py",
    'AGENTS = ["claude", "codex"]\ndef trust(s): return "press enter to continue" in s.lower()',
  ],
  "other-states": ["claude.py", 'def ‹f|is_trust›(s): return re.search(r"❯ 1\\. Yes", s)'],
  "number-not-pressed": ["claude.py", 'if "Yes, I trust this folder" in s: keys("‹4|1›")'],
  "moves-selection": ["claude.py", 'if "Yes, I trust this folder" in s: keys(‹"Down", |›"Enter")'],
  "harmless-default": ["claude.py", 'if "‹ctrl+t to disable|Yes, I trust this folder›" in s: keys("Enter")'],
  "no-key-pressed": ["claude.py", 'if "Yes, I trust this folder" in s: ‹wait()|keys("Enter")›'],
  "old-type": ["codex.py", 'if a == "‹function_call_output|turn_context›": text = row["payload"]["‹output|timezone›"]'],
  "rare-value": [
    "codex.py",
    'if a == "‹session_meta|event_msg›" and row["history_mode"] == "‹legacy|user_message›": pass',
  ],
  "partly-gone": ["claude.py", 'if a == "‹system|attachment›" and b == "‹turn_duration|total_tokens_reminder›": pass'],
  "data-file": ["codex.‹json|ts›", '["event_msg", "user_message"]'],
  "only-written": [
    "codex.py",
    'def f():\n  if a == "event_msg": ‹emit|read_all›(‹{"type": "user_message"}|b == "user_message"›)',
  ],
  "other-record": ["codex.py", 'A = ["event_msg"]\nB = ["‹item.completed|x›"]\ndef f(): return b == "agent_message"'],
  "under-other-kind": [
    "codex.py",
    'a = k == "event_msg"\nif k == "‹response_item|event_msg›":\n  b = inner == "user_message"',
  ],
  "holder-not-named": ["codex.py", 'if ‹|a == "event_msg" and ›b == "mcp_tool_call_end": pass'],
  "only-skipped": ["codex.py", `for a in rows:\n  ${KIND}:\n    ‹continue|yield a›`],
  "alternative-holds": ["codex.py", 'if a == "event_msg" and b in ("user_message", "‹task_started|mine›"): pass'],
  "same-content": [
    "codex.py",
    `def f():\n  ${KIND}: return 1\n  if a == "response_item" and b == "message" and c == "‹user|assistant›": return 2`,
  ],
  "replacement-read": ["codex.py", `${KIND}: f()\nif b == "item_completed" and c == "‹UserMessage|Plan›": g()`],
  "looked-for": ["codex.py", 'a = "--full-auto" ‹in|+ " " +› b'],
  "checks-version": ["codex.py", 'if ‹supports_flag()|wanted()›: args.append("--full-auto")'],
  "checked-first": ["codex.py", 'if "‹--full-auto|x›" in usage:\n  args.append("--full-auto")'],
  "tried-without": ["a.sh", "codex exec --full-auto go || ‹codex exec go|exit 1›"],
  "other-method": ["codex.py", 'try: request("thread/rollback")\nexcept Refused: ‹request("thread/fork")|pass›'],
  "other-terminal": ["claude.py", 'def idle(): return ‹pty|tmux›.read("‹pty|tmux›").title.startswith("✳")'],
  "in-a-sentence": ["codex.ts", 'const a = "‹Older releases took the|codex exec› --full-auto";'],
  "no-program": ["codex.py", 'run([‹program|"codex"›, "mcp-server"])'],
  "may-be-alias": ["a.sh", "codex ‹--enable remote_compaction_v2|mcp-server›"],
  "setting-read": ["codex.py", `a = 'approval_policy = "untrusted"' ‹in|+› config`],
  "other-level": [
    "‹|.claude/›settings.json",
    '{"$schema": "claude", "permissions": {"defaultMode": "bypassPermissions"}}',
  ],
  "no-sdk": ["codex.ts", 'import a from "‹b|@openai/codex-sdk›";\na({ approvalPolicy: "untrusted" });'],
  "one-of-many-tools": ["claude.py", 'a = name in ("TaskCreate", "‹WebFetch|mine›")'],
  "tool-not-awaited": ["claude.json", '{"‹tools|matcher›": "TaskCreate"}'],
  "method-not-called": ["codex.py", 'request(‹method == |›"thread/rollback")'],
  "old-meaning": ["claude.py", 'out = run(["claude", "--resume"])\nspent ‹|+›= out["total_cost_usd"]'],
  "member-handled": [
    "claude.py",
    'a = s.startswith(("<command-name>", "<local-command-stdout>", "<task-notification>"))',
    "b.py",
    'b = "<‹pasted_content|x›>" in s',
  ],
  "own-list": [
    "‹a|codex›.py",
    'A = "codex"\nif plan not in ("free", "go", "plus", "pro", "team", "business", "enterprise", "edu"): raise Strange',
  ],
  "open-list": [
    "claude.py",
    'if not s.startswith(("<command-name>", "<local-command-stdout>", "<task-notification>")): ‹keep(s)|raise Strange›',
  ],
};

const findingsOf = async ([path, source, otherPath, other]) =>
  (await scan({ [path]: source, ...(otherPath && { [otherPath]: other }) })).findings;

test("every rule and every doubt has its pair", () => {
  const rules = [SCREEN_RULES, DIALOG_RULES, NAME_RULES, COMMAND_RULES, SETTING_RULES, BEHAVIOUR_RULES, { LIST_RULE }];
  const doubts = [
    SCREEN_DOUBTS,
    DIALOG_DOUBTS,
    NAME_DOUBTS,
    COMMAND_DOUBTS,
    SETTING_DOUBTS,
    BEHAVIOUR_DOUBTS,
    LIST_DOUBTS,
  ];
  expect(new Set(Object.keys(RULES))).toEqual(new Set(rules.flatMap(Object.values).map(({ id }) => id)));
  expect(new Set(Object.keys(DOUBTS))).toEqual(new Set(doubts.flat().map(({ id }) => id)));
});

test("a hint that is still drawn between checkpoints is not likely gone", async () => {
  const { findings, relied } = await scan({ "claude.py": 'a = "paste again to expand" in s' });
  expect(findings.map(({ confidence }) => confidence)).not.toContain("likely");
  expect(findings.length + relied).toBe(1);
});

test.each(Object.entries(RULES))("the rule %s", async (id, texts) => {
  const [broken, mended] = await Promise.all(pairOf(...texts).map(findingsOf));
  expect(broken.map(({ rule }) => rule)).toContain(id);
  expect(mended.filter(({ rule }) => rule === id).length).toBeLessThan(broken.filter(({ rule }) => rule === id).length);
});

test.each(Object.entries(DOUBTS))("the doubt %s", async (id, texts) => {
  const [doubted, sure] = await Promise.all(pairOf(...texts).map(findingsOf));
  const ids = (findings) => findings.map(({ doubtId }) => doubtId);
  if (DIALOG_DOUBTS.some((doubt) => doubt.id === id && doubt.dismisses)) expect(ids(doubted)).not.toContain(null);
  else expect(ids(doubted)).toContain(id);
  expect(ids(sure)).not.toContain(id);
  expect(ids(sure)).toContain(id === "member-handled" ? "open-list" : null);
});
