import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readFixture } from "../../../recorders/fixture/read.js";
import { problemsIn } from "../../../recorders/validate.js";
import { CONTROL, HOSTILE } from "../../../reports/samples.testkit.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { observed, row, writeRun } from "../diff/corpus.testkit.js";
import { agents } from "../history/data.js";
import { when } from "./when.js";

const ROOT = join(import.meta.dirname, "../../..");

describe("the published facts", () => {
  const matchesOf = (text, ...areas) => when(Object.values(agents), text, areas.length > 0 ? areas : undefined).matches;

  test.each(Object.keys(agents))("of %s keep to their schema, and hold none of our words", (agent) => {
    const text = readFileSync(join(ROOT, `docs/compatibility/${agent}.json`), "utf8");
    expect(problemsIn("facts", JSON.parse(text))).toEqual([]);
    const ours =
      /Which colour|Show me round|\bMK[A-Z]{6}\b|ac-000000|Scripted title|^ *logged$|large result|hook-output/;
    expect(agents[agent].facts.map(({ name }) => name).filter((name) => ours.test(name))).toEqual([]);
  });

  test("say where a kind went, with evidence that shows it", async () => {
    const [match, ...others] = matchesOf("user_message");
    expect([match, others]).toMatchObject([
      {
        agent: "codex",
        area: "transcript",
        name: "event_msg:user_message",
        ranges: [{ first: "0.146.0", last: "0.146.1", goneIn: "0.147.0", exact: true }],
        summary: expect.stringMatching(
          /lost in interactive sessions in 0.147.0, then .* in 0.148.0, then .* in 0.151.0/,
        ),
        now: "event_msg:item_completed:UserMessage",
      },
      [],
    ]);
    const { timeline } = await readFixture(join(ROOT, "fixtures", match.evidence.fixture));
    expect(timeline[match.evidence.at].record.payload.type).toBe("user_message");
  });

  test.each([
    ["❯ No, exit", "screen", { ranges: [{ first: "2.1.248", goneIn: null, exact: true }] }],
    [
      "Do you trust the contents",
      "screen",
      { ranges: [{ goneIn: "0.156.0" }], now: expect.stringMatching(/^Trust this folder/) },
    ],
    // The row lost its box, and the text stayed.
    ["Collaboration mode:", "screen", { ranges: [{ first: "0.146.0", goneIn: null }] }],
    ["• Working (12s • esc to interrupt)", "screen", { agent: "codex" }],
    // From 2.1.268 it is drawn only between checkpoints, in the row of timed hints.
    ["/goal active", "screen", { ranges: [{ first: "2.1.218", last: "2.1.358", goneIn: null }] }],
    ["action required", "title", { agent: "codex" }],
    ["event_msg/patch_apply_end", "transcript", { now: "event_msg:item_completed:FileChange" }],
    ["turn_duration", "transcript", { status: "partly-gone", ranges: [{ goneIn: "2.1.326" }] }],
    // The one run that keeps it is not in the survey.
    [
      "total_tokens_reminder",
      "transcript",
      { status: "partly-gone", ranges: [{ goneIn: "2.1.314", where: "with the default model" }] },
    ],
    [
      "payload.turn_attribution.turn_trigger",
      "transcript",
      {
        forms: [
          { first: "0.162.0", form: "string" },
          { first: "0.172.0", form: "null or string" },
        ],
      },
    ],
    [
      "◐ Claude Code",
      "title",
      { status: "partly-gone", ranges: [{ first: "2.1.228", goneIn: "2.1.236", where: "in tmux" }] },
    ],
    ["⠂ Claude Code", "title", { status: "gone", ranges: [{ goneIn: "2.1.228" }] }],
    ["Explain this codebase", "screen", { status: "gone", ranges: [{ goneIn: "0.148.0" }] }],
    ["Review your answers", "screen", { periods: [{}, { status: "gone", after: "2.1.337", first: "2.1.339" }] }],
    ["Estimated cost", "screen", { summary: expect.stringContaining("it came after 2.1.302, by 2.1.358") }],
    ["hook_non_blocking_error", "transcript", { status: "no-longer-seen" }],
    ["command_permissions", "transcript", { status: "no-longer-seen" }],
    ["attachment/auto_mode", "transcript", { status: "no-longer-seen" }],
    // Some recordings were made beside a Codex, whose sandbox keeps an empty /tmp/.git.
    ["session_context", "transcript", { what: "kind", periods: [{ status: "seen" }] }],
    ["Yes, clear context and implement", "dialog", { agent: "codex", status: "seen" }],
    ["/review", "tool", { status: "seen" }],
    ["codex exec --full-auto", "cli", { name: "exec --full-auto" }],
    ['"exec --full-auto"', "cli", { name: "exec --full-auto" }],
    ["exec --full-auto", "cli", { ranges: [{ goneIn: "0.147.0", exact: true }] }],
    ["<pasted_content>", "transcript", { ranges: [{ first: "2.1.328" }] }],
  ])("answer for %s", (text, area, expected) => {
    expect(matchesOf(text, area)).toMatchObject([expected]);
  });

  test.each([
    ["sessionId", "Claude Code: `sessionId` is still there in 2.1.358"],
    ["request_user_input", "Codex CLI: `request_user_input` is still there in 0.177.4"],
    ["full-auto", "Codex CLI: `full-auto` is gone in 0.147.0"],
    ["-a untrusted", "Codex CLI: `--ask-for-approval untrusted` is gone in 0.149.0"],
    ["effortLevel", "A breaking change came after 2.1.278, by 2.1.280."],
    ["v2.1.228", "Breaking: The title's sign that the agent is working"],
    ["9.9.9", "Release 9.9.9 is not recorded."],
  ])("lead with the overall answer for %s", (text, expected) => {
    expect(when(Object.values(agents), text).answer).toContainEqual(expect.stringContaining(expected));
  });
});

describe("the when command", () => {
  test("answers from the published facts, and offers near names", async () => {
    const { run } = sandboxedCli();
    expect((await run("when user_message")).stdout).toMatch(
      /^Codex CLI: `user_message` is gone: lost in interactive sessions in 0\.147\.0/,
    );
    expect(await run("when turn_durations")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/never observed.*Near it:\n {2}turn_duration/s),
    });
    expect(problemsIn("when", JSON.parse((await run("when uuid --agent claude --json")).stdout))).toEqual([]);
    expect(await run("when --codex 0.177.4 uuid")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--agent codex"),
    });
    expect(await run("when x --agent gemini")).toMatchObject({ code: 2 });
  });

  async function goneIn({ run }, flags = "") {
    const { stdout } = await run(`when stop_hook_summary --agent claude --json ${flags}`.trim());
    return JSON.parse(stdout).matches[0].ranges.at(-1).goneIn;
  }

  test("lays the user's recordings over them", async () => {
    const cli = sandboxedCli();
    await writeRun(join(cli.cwd, "fixtures"), { version: "3.0.0", scenario: "send" });
    expect(await goneIn(cli)).toBe("3.0.0");
  });

  test("sees when recordings change, and when what it kept of them is damaged", async () => {
    const cli = sandboxedCli();
    const summary = [row({ type: "system", subtype: "stop_hook_summary" })];
    const record = (version, events) => writeRun(join(cli.cwd, "mine"), { version, events });
    await record("2.0.0", summary);
    await record("3.0.0", [row({ type: "user" })]);
    expect(await goneIn(cli, "--corpus mine")).toBe("3.0.0");
    const [cached] = readdirSync(join(cli.cwd, "cache/facts/claude"));
    writeFileSync(join(cli.cwd, "cache/facts/claude", cached), "damaged");
    expect(await goneIn(cli, "--corpus mine")).toBe("3.0.0");
    await record("3.0.0", summary);
    expect(await goneIn(cli, "--corpus mine")).toBeNull();
  });

  test("keeps to an explicit corpus, prints its text inertly, and names a fixture that it cannot read", async () => {
    const { cwd, run } = sandboxedCli();
    await writeRun(join(cwd, "mine"), { version: "1.0.0", events: [observed("title", HOSTILE)] });
    writeFileSync(await writeRun(join(cwd, "mine"), { version: "1.0.1" }), "damaged");
    const { stdout, stderr } = await run("when title --corpus mine");
    expect([stdout, stderr]).toEqual([expect.stringContaining("--corpus mine"), expect.stringContaining("is damaged")]);
    expect(stdout).not.toMatch(CONTROL);
    expect((await run("when user_message --corpus mine")).stdout).toContain("never observed in Claude Code 1.0.0.");
  });
});
