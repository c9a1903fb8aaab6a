import { describe, expect, it } from "vitest";
import { claudeProfile } from "../profile.js";

const user = (content: unknown, fields = {}) => ({ type: "user", message: { content }, ...fields });
const typed = (text: string) => user(text, { promptId: text, promptSource: "typed", origin: { kind: "human" } });
const assistant = (content: unknown, stop: string, fields = {}) => ({
  type: "assistant",
  message: { id: "m", content, stop_reason: stop },
  ...fields,
});
const say = (text: string) => assistant([{ type: "text", text }], "end_turn");
const attach = (attachment: object) => ({ type: "attachment", attachment });
const END = { type: "system", subtype: "turn_duration" };

/** Each row as the child of the one before, unless it names its own parent. */
const chained = (...rows: object[]) =>
  rows.map((row, index) => ({ uuid: `u${index}`, parentUuid: index === 0 ? null : `u${index - 1}`, ...row }));

function read(rows: unknown[], version = "2.1.285") {
  const reader = claudeProfile(version).transcriptReader();
  for (const row of rows) reader.push(row);
  return reader.read();
}
const statuses = (rows: unknown[], version?: string) => read(rows, version).turns.map((turn) => turn.status);

function orders<T>(items: T[]): T[][] {
  if (items.length <= 1) return [items];
  return items.flatMap((item, index) => orders(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

describe("causal order", () => {
  it("ends a turn only once all its rows are in, in any file order", () => {
    for (const rows of orders(chained(typed("a"), attach({ type: "date" }), say("one"), say("two"), END))) {
      for (let length = 0; length < rows.length; length++) {
        expect(statuses(rows.slice(0, length))).not.toContain("completed");
      }
      expect(read(rows).turns).toMatchObject([{ id: "a", status: "completed", finalText: "one\ntwo" }]);
    }
  });

  it("orders turns by their parents", () => {
    const { turns } = read(chained(typed("a"), say("1"), END, typed("b"), say("2"), END).reverse());
    expect(turns.map((turn) => turn.prompt + turn.status)).toEqual(["acompleted", "bcompleted"]);
  });

  it("fails closed on two rows with one id, a cycle and a missing parent", () => {
    const rows = chained(typed("a"), say("1"), END);
    const forged = { ...rows[1], ...say("2") };
    expect(statuses([...rows, forged])).toEqual(["unknown"]);
    expect(statuses([forged, ...rows])).toEqual(["unknown"]);
    expect(statuses(chained({ ...typed("a"), parentUuid: "u2" }, say("1"), END))).toEqual(["unknown"]);
    expect(statuses(chained({ ...typed("a"), parentUuid: "gone" }, say("1"), END))).toEqual(["unknown"]);
    expect(read([rows[0], rows[2]])).toMatchObject({
      turns: [{ status: "running" }],
      unknownKinds: { "(parent missing)": 1 },
    });
  });

  it("leaves an earlier reading alone", () => {
    const reader = claudeProfile("2.1.285").transcriptReader();
    const [first, ...rest] = chained(typed("a"), say("1"), END);
    reader.push(first);
    const early = reader.read();
    for (const row of rest) reader.push(row);
    expect(early.turns).toMatchObject([{ status: "running", messages: [{ text: "a" }] }]);
  });
});

describe("endings", () => {
  it.each([
    ["failed", assistant([], "stop_sequence", { isApiErrorMessage: true })],
    ["interrupted", user("[Request interrupted by user for tool use]")],
  ])("ends as %s at turn_duration only where the version writes one", (status, row) => {
    expect(statuses(chained(typed("a"), row))).toEqual(["running"]);
    expect(statuses(chained(typed("a"), row, END))).toEqual([status]);
    expect(statuses(chained(typed("a"), row), "2.1.358")).toEqual([status]);
  });

  it("reads a prompt that the next one follows with no reply between as interrupted", () => {
    expect(statuses(chained(typed("a"), attach({ type: "date" }), typed("b")))).toEqual(["interrupted", "running"]);
  });

  it("reads a prompt whose place a later one takes as interrupted", () => {
    const rows = chained(typed("a"), say("1"), END, typed("b"), { ...typed("c"), parentUuid: "u2" });
    expect(statuses(rows.slice(0, 4))).toEqual(["completed", "running"]);
    expect(statuses(rows)).toEqual(["completed", "interrupted", "running"]);
  });
});

describe("who said it", () => {
  it("keeps an absorbed message in the running turn, and drops a sidechain", () => {
    const absorbed = attach({ type: "queued_command", prompt: "also", commandMode: "prompt" });
    const { turns } = read(chained(typed("a"), absorbed, { ...typed("sub"), isSidechain: true }));
    expect(turns).toMatchObject([{ messages: [{ text: "a" }, { role: "user", text: "also", origin: "human" }] }]);
  });

  it("tells a wrapper from the same words typed", () => {
    const text = "<command-name>/clear</command-name>";
    expect(read(chained(user(text))).turns).toEqual([]);
    expect(read(chained(typed(text))).turns).toMatchObject([{ origin: "human", prompt: text }]);
  });

  it("gives the reply to shell mode a turn of its own, though 2.1.218 reuses the last prompt's id", () => {
    const shell = user("<bash-input>ls</bash-input>", { promptId: "a" });
    expect(read(chained(typed("a"), say("1"), END, shell, say("2"), END)).turns).toMatchObject([
      { id: "a", finalText: "1" },
      { id: "u3", origin: "system", prompt: null, finalText: "2" },
    ]);
  });

  it("gives a peer's and a plugin's own words, with their names", () => {
    const peer = user("wrapped", { promptSource: "system", origin: { kind: "peer", name: "alpha", body: "Hi" } });
    const held = attach({ type: "plugin_note", plugin: "probe", content: [], heldContent: ["note"] });
    const note = attach({ type: "plugin_note", plugin: "probe", content: ["note"] });
    expect(read(chained(held, peer, note)).turns[0].messages).toEqual([
      { role: "user", text: "Hi", origin: "peer", sender: "alpha" },
      { role: "user", text: "note", origin: "plugin", sender: "probe" },
    ]);
  });

  it("counts what it does not know", () => {
    const { unknownKinds } = read([null, 3, { type: "new-row" }, { type: "user", message: 1 }, { type: "mode" }]);
    expect(unknownKinds).toEqual({ "(no type)": 2, "new-row": 1, user: 1 });
  });
});

describe("asks", () => {
  const questions = [{ question: "Which?", multiSelect: true, options: [{ label: "A, b" }, { label: "C" }] }];
  const call = assistant([{ type: "tool_use", id: "t", name: "AskUserQuestion", input: { questions } }], "tool_use");
  const askAfter = (toolUseResult: unknown) =>
    read(chained(typed("a"), call, user([{ type: "tool_result", tool_use_id: "t" }], { toolUseResult }))).turns[0]
      .asks[0];

  it.each(['"A, b", C, "mine, too"', "A, b, C, mine, too"])("splits the answer %s", (answer) => {
    expect(askAfter({ answers: { "Which?": answer } })).toMatchObject({
      state: "resolved",
      receipts: [{ question: "0", values: ["A, b", "C", "mine, too"], turnId: "a" }],
    });
  });

  it("retires a declined question", () => {
    expect(askAfter("User rejected tool use")).toMatchObject({ state: "retired", receipts: [] });
  });
});

const prompts = (rows: unknown[]) => read(rows).turns.map(({ prompt, status }) => `${prompt} ${status}`);

describe("rows that are written again", () => {
  const rows = chained(typed("a"), say("1"), END, typed("b"), say("2"), END);

  it("change nothing, whatever their version, parent or prompt id", () => {
    const copies = rows.map((row) => ({ ...row, parentUuid: "summary", promptId: "new", version: "2.1.300" }));
    expect(read([...rows, ...copies]).turns).toEqual(read(rows).turns);
  });

  it("cost their own turn its status if the message differs", () => {
    expect(prompts([...rows, { ...rows[0], message: { content: "other" } }])).toEqual(["a unknown", "b completed"]);
  });
});

describe("sessions", () => {
  const rows = chained(typed("a"), say("1"), END, typed("b"), say("2"), END, typed("c"), say("3"), END);

  it("takes a second first prompt for a rewind within a session, and not in files that were joined", () => {
    const session = (sessionId: string, text: string) =>
      chained(typed(text), say(text), END).map(({ uuid, parentUuid, ...row }) => ({
        ...row,
        sessionId,
        uuid: text + uuid,
        parentUuid: parentUuid && text + parentUuid,
      }));
    const prompts = (...rows: object[][]) => read(rows.flat()).turns.map(({ prompt }) => prompt);
    expect(prompts(session("one", "a"), session("one", "b"))).toEqual(["b"]);
    expect(prompts(session("one", "a"), session("two", "b"))).toEqual(["a", "b"]);
  });

  it("drops the turns that a rewind took back", () => {
    expect(prompts([...rows, { ...typed("d"), uuid: "v", parentUuid: "u2" }])).toEqual(["a completed", "d running"]);
    expect(prompts([...rows, { ...typed("d"), uuid: "v", parentUuid: null }])).toEqual(["d running"]);
  });

  it.each([1, 2, 3])("keeps the later turns when %i rows are cut off the head", (cut) => {
    expect(prompts(rows.slice(cut))).toEqual(["b completed", "c completed"]);
  });

  it("trusts a lone turn with a missing parent only if it says that it is not the first", () => {
    expect(prompts(rows.slice(6))).toEqual(["c unknown"]);
    expect(prompts([{ ...rows[6], turnPosition: { turnIndex: 3 } }, ...rows.slice(7)])).toEqual(["c completed"]);
  });

  it("names the parent of a fork and of a subagent", () => {
    const own = (fields: object) => read(chained(user("go"), say("1")).map((row) => ({ ...row, ...fields })));
    expect(own({ sessionId: "new", forkedFrom: { sessionId: "old" } })).toMatchObject({ parentSessionId: "old" });
    expect(own({ sessionId: "old", agentId: "a1", isSidechain: true })).toMatchObject({
      sessionId: "a1",
      parentSessionId: "old",
      subagent: true,
      turns: [{ origin: "peer", prompt: "go", status: "completed", finalText: "1" }],
    });
  });
});

describe("turns with no turn_duration", () => {
  const old = (...rows: object[]) => chained(...rows).map((row) => ({ version: "2.1.29", ...row }));
  const unstated = (text: string) => assistant([{ type: "text", text }], null);
  const STOPPED = { type: "system", subtype: "stop_hook_summary", hookErrors: [] };

  it("end at the final reply in an SDK session, unless a Stop hook resumes them", () => {
    const sdk = (...rows: object[]) =>
      statuses(chained(typed("a"), ...rows).map((row) => ({ ...row, entrypoint: "sdk-ts" })));
    expect(sdk(assistant([{ type: "thinking" }], "end_turn"))).toEqual(["running"]);
    expect(sdk(say("1"))).toEqual(["completed"]);
    expect(sdk(say("1"), user("Stop hook feedback:\nGo on", { isMeta: true }))).toEqual(["running"]);
    expect(sdk(assistant([], "stop_sequence", { isApiErrorMessage: true }))).toEqual(["failed"]);
  });

  it("end in an early release once a Stop hook or a prompt follows the reply", () => {
    expect(statuses(old(user("a"), unstated("1")))).toEqual(["unknown"]);
    expect(statuses(old(user("a"), unstated("1"), STOPPED))).toEqual(["completed"]);
    expect(statuses(old(user("a"), unstated("1"), { type: "progress", data: { hookEvent: "Stop" } }))).toEqual([
      "completed",
    ]);
    expect(read(old(user("a"), unstated("\n\n"), unstated("1"), user("b"))).turns).toMatchObject([
      { origin: "human", status: "completed", finalText: "1" },
      { origin: "human", status: "running" },
    ]);
  });

  it("are each read by the release that wrote them", () => {
    const resumed = [
      { ...typed("b"), version: "2.1.285" },
      { ...say("2"), version: "2.1.285" },
    ];
    expect(statuses(old(user("a"), unstated("1"), ...resumed))).toEqual(["completed", "running"]);
  });
});

describe("built-in turns", () => {
  const command = (name: string) => user(`<command-name>${name}</command-name>`, { promptId: name });

  it("takes a local command for the prompt of no later reply", () => {
    const caveat = user("<local-command-caveat>", { isMeta: true });
    const woken = user("Continue", { isMeta: true, promptId: "other" });
    for (const rows of [
      [caveat, command("/model")],
      [command("/model"), woken],
    ]) {
      expect(read(chained(...rows, say("1"), END)).turns).toMatchObject([{ origin: "system", prompt: null }]);
    }
  });

  it("ends a skill's turn when its subagent is launched", () => {
    const launch = { type: "system", subtype: "local_command", content: "<forked-skill-launch>{}" };
    expect(prompts(chained(user("/code-review", { origin: { kind: "human" } }), launch))).toEqual([
      "/code-review completed",
    ]);
  });

  it("gives a plan as a message", () => {
    const plan = assistant([{ type: "tool_use", name: "ExitPlanMode", input: { plan: "# Move" } }], "tool_use");
    expect(read(chained(typed("a"), plan)).turns[0].messages[1]).toEqual({ role: "assistant", text: "# Move" });
  });
});

it.each([
  ["a later reply", [{ ...say("New"), supersedesUuids: ["u1"] }]],
  ["a notice", [say("New"), { type: "system", subtype: "model_refusal_fallback", retractedMessageUuids: ["u1"] }]],
])("leaves out a reply that %s retracts", (_, rest) => {
  const { turns } = read(chained(typed("a"), say("Refused"), ...rest, END));
  expect(turns).toMatchObject([{ finalText: "New", messages: [{ text: "a" }, { text: "New" }] }]);
});
