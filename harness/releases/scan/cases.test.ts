// Small sources with model-labelled answers. Each stands for a kind of break that real tools have had.
import fc from "fast-check";
import { expect, test } from "vitest";
import cases from "./cases.json";
import { scan, TRUST } from "./scan.testkit.js";

test.each(cases)("$name: $why", async ({ files, expect: wanted, release }) => {
  const { findings } = await scan(files);
  const named = findings.filter(({ goneIn }) => release === null || goneIn === release);
  const grades = named.map(({ confidence }) => confidence);
  if (wanted === "quiet") expect(grades).not.toContain("likely");
  else expect(grades).toContainEqual(wanted === "likely" ? "likely" : expect.any(String));
});

// In these, `$a` and `$b` are local variables, `~` is where a line may break, and `LOG` is where a log line may stand.
const PROGRAMS = {
  "bridge.py": {
    log: 'log.info("user_message: pane is idle, title unchanged")',
    parts: [
      `TRUST = "${TRUST}"`,
      "def parse_gemini($a):\n    LOG\n    return $a.strip()",
      'def asks($a):\n    LOG\n    return (~TRUST in $a ~and "codex" in $a)',
      'def prompts($a):\n    for $b in $a:\n        LOG\n        if $b["type"] != "event_msg":\n            LOG\n            continue\n        LOG\n        if (~$b["payload"]["type"] ~== "user_message"):\n            LOG\n            yield $b',
      'def busy($a):\n    if "% context left" in $a:\n        LOG\n        return True\n    if "? for shortcuts" in $a:\n        LOG\n        return True',
      'def start_codex($a):\n    $b = [~"exec", ~"--full-auto", ~$a]\n    LOG\n    run($b)',
      'def claude_trust($a):\n    if "Yes, I trust this folder" in $a:\n        LOG\n        keys(~"Enter")',
    ],
  },
  "bridge.ts": {
    log: 'console.log("pressing Down for item_completed");',
    parts: [
      "function claudeMood($a) {~LOG const $b = $a.codePointAt(0);~LOG return $b >= 0x2800 ~&& $b <= 0x28ff; }",
      'function codexText($a) {~if ($a.type === "event_msg") {~LOG switch ($a.payload.type) {~case "agent_message":~LOG return $a.payload.message;~case "agent_reasoning":~case "task_started":~LOG return ""; } } }',
      'function geminiArgs() {~LOG return [~"--full-auto"]; }',
      `const asksCodex = ($a) => {~LOG return /${TRUST}/.test(~$a); };`,
      'function startCodex() {~const $a = [~"-a",~"untrusted"];~LOG spawn(~"codex", ~$a); }',
    ],
  },
};
const LOCALS = [
  "x",
  "title",
  "pane",
  "screen",
  "lower",
  "legacy",
  "pattern",
  "ready",
  "event_msg",
  "trustDialog",
  "cursor",
];

test.each(Object.entries(PROGRAMS))(
  "the order, local names, layout and log lines of %s change no finding",
  async (name, { parts, log }) => {
    async function findingsOf(order, [a, b], choices) {
      let at = 0;
      const pick = (yes, no) => (choices[at++ % choices.length] ? yes : no);
      const source = order
        .map((part) => part + pick("\n".repeat(60), "\n"))
        .join("\n")
        .replaceAll("$a", a)
        .replaceAll("$b", b)
        .replace(/~|LOG/g, (mark) => (mark === "~" ? pick("\n".repeat(9), " ") : pick(log, "")));
      const { findings } = await scan({ [name]: source });
      return findings.map(({ text, rule, goneIn, doubtId }) => `${text} ${rule} ${goneIn} ${doubtId}`).sort();
    }
    const expected = await findingsOf(parts, ["a", "b"], [false]);
    expect(expected.length).toBeGreaterThanOrEqual(5);
    const variants = [
      fc.shuffledSubarray(parts, { minLength: parts.length }),
      fc.shuffledSubarray(LOCALS, { minLength: 2, maxLength: 2 }),
      fc.array(fc.boolean(), { minLength: 1, maxLength: 40 }),
    ];
    const holds = async (...variant) => void expect(await findingsOf(...variant)).toEqual(expected);
    await fc.assert(fc.asyncProperty(...variants, holds), { numRuns: 30 });
  },
);
