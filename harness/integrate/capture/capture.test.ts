import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { codex } from "../../../recorders/codex/recorder.js";
import { SYSTEM_PATH } from "../../../recorders/sandbox/environment.js";
import {
  canStart,
  PATIENCE,
  privateTerminal,
  shellScript,
} from "../../../recorders/terminals/private-terminal.testkit.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { subjectFor } from "../../controller/driver.js";
import { loadFixture } from "../../index.js";
import { recorded } from "../serve/clients.testkit.js";
import { corruptLines, followTranscripts } from "./capture.js";
import { redactCapture } from "./redact.js";

const records = (await recorded("send")).timeline.flatMap((event) =>
  event.type === "transcript" ? [event.record] : [],
);
const lines = (some) => some.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Logs every byte and resize that reaches it. Like an agent, it asks for focus and mouse reports. */
const WITNESS = `
const { appendFileSync } = require("node:fs");
process.stdin.setRawMode(true).on("data", (bytes) => appendFileSync("received", bytes));
process.on("SIGWINCH", () => appendFileSync("received", "resized"));
process.on("SIGUSR2", () => console.log("later"));
console.log("\\x1b[?1049h\\x1b[?1004h\\x1b[?1000h\\x1b[?1006h\\x1b[31mAccount\\x1b[0m ada@example.org of Initech");
`;

/** Each gives the options that reach the pane through a tap, and checks what the tap saw. */
const TAPS = {
  async tmux({ directory, build }, { AGENT_COMPAT_TMUX_SOCKET: socket, AGENT_COMPAT_TMUX_PANE: pane }) {
    const log = join(directory, "calls");
    const binary = shellScript(
      join(directory, "tap"),
      `echo "$@" >> '${log}'; PATH=${SYSTEM_PATH} exec '${build.binary}' "$@"`,
    );
    const seen = () => [...readFileSync(log, "utf8").matchAll(/(?:\.sock|;) (\S+)/g)].map(([, command]) => command);
    return { args: ["--socket", socket, "--terminal-binary", binary], pane, seen };
  },
  async herdr({ directory }, { AGENT_COMPAT_HERDR_SOCKET: socket, AGENT_COMPAT_HERDR_PANE: pane }) {
    const requests = [];
    const tap = createServer((near) => {
      const far = connect(socket).on("error", () => {});
      near.on("error", () => {}).on("data", (line) => requests.push(JSON.parse(line)));
      near.pipe(far).pipe(near);
    }).listen(join(directory, "tap.sock"));
    onTestFinished(() => void tap.close());
    await once(tap, "listening");
    const seen = () => requests.map(({ method, params }) => [method, params.source].filter(Boolean).join(" "));
    return { args: ["--socket", tap.address()], pane, seen };
  },
};
const READS = {
  tmux: ["display-message", "capture-pane"],
  herdr: ["ping", "pane.get", "pane.layout", "pane.read visible"],
};

async function openPane(id) {
  const context = await privateTerminal(id);
  const { directory, terminal } = context;
  const program = { argv: [process.execPath, "-e", WITNESS], cwd: directory, env: {} };
  const pane = await terminal.open(program, { cols: 60, rows: 12 });
  await expect.poll(async () => (await pane.capture()).ansi, PATIENCE).toContain("Initech");
  const tap = await TAPS[id](context, pane.address);
  const args = (name = tap.pane) => ["capture", "--codex", "0.159.2", "--terminal", id, "--pane", name, ...tap.args];
  return { ...context, pane, seen: tap.seen, args, received: join(directory, "received") };
}

describe.for(["tmux", "herdr"])("a pane in %s", (id) => {
  test.skipIf(!canStart(id))(
    "is only read, into a redacted fixture that the other commands take",
    async () => {
      const { pane, seen, args, received } = await openPane(id);
      const { cwd, start, run } = sandboxedCli();
      const transcript = join(cwd, "rollout.jsonl");
      writeFileSync(transcript, lines(records.slice(0, 3)));
      const more = "--transcript rollout.jsonl --redact initech --out bug.tar.gz".split(" ");
      const { child, ended } = start([...args(), ...more]);
      await once(child.stderr, "data");
      appendFileSync(transcript, lines(records.slice(3)));
      process.kill((await pane.identity()).pid, "SIGUSR2");
      await expect.poll(async () => (await pane.capture()).ansi, PATIENCE).toContain("later");
      const before = seen().length;
      await expect.poll(() => seen().length, PATIENCE).toBeGreaterThan(before + 6);
      child.kill("SIGINT");
      expect(await ended).toMatchObject({
        code: 0,
        stderr: expect.stringContaining("includes the text on the screen"),
      });

      expect([...new Set(seen())]).toEqual(READS[id]);
      await pane.send({ type: "!" });
      await expect.poll(() => existsSync(received) && readFileSync(received, "utf8"), PATIENCE).toBe("!");
      expect(readFileSync(transcript, "utf8")).toBe(lines(records));

      const { manifest, timeline, checkpoints } = await loadFixture(join(cwd, "bug.tar.gz"));
      expect(manifest).toMatchObject({ isolation: null, model: "unknown", terminal: { id, rows: 12 } });
      expect(checkpoints).toEqual([]);
      expect(timeline.filter(({ type }) => type === "transcript")).toHaveLength(records.length);
      expect(timeline.findLast(({ type }) => type === "frame").ansi).toMatch(/REDACTED_{7} of REDACTE\s+later/);
      expect(JSON.stringify(timeline)).not.toMatch(/ada@|Initech/);

      const printed = {
        verify: "Verified 1 fixture",
        "show --all": "later",
        "export --out plain": "plain",
        replay: "and 1 turn (1 completed)",
      };
      for (const [command, text] of Object.entries(printed)) {
        expect(await run(`${command} bug.tar.gz`)).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
      }
    },
    180_000,
  );

  test.skipIf(!canStart(id))("that is missing is an error, and one that goes leaves what was seen", async () => {
    const { terminal, args } = await openPane(id);
    const { cwd, start } = sandboxedCli();
    const missing = await start([...args("%99"), "--out", "bug.tar.gz"]).ended;
    expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining("pane %99") });

    const { child, ended } = start([...args(), "--out", "bug.tar.gz"]);
    await once(child.stderr, "data");
    await terminal.close();
    expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining("keeps what it has") });
    expect((await loadFixture(join(cwd, "bug.tar.gz"))).timeline[0].ansi).toContain("Account");
  });
});

test.each([
  ["--codex latest", "needs the exact release"],
  ["--codex 0.159.2 --out kept.tar.gz", "kept.tar.gz exists"],
  ["--codex 0.159.2 --out bug.zip", "does not end in .tar.gz"],
])("capture %s is refused before any terminal is asked", async (args, message) => {
  const { cwd, run } = sandboxedCli();
  writeFileSync(join(cwd, "kept.tar.gz"), "");
  const refused = await run(`capture --pane %0 --socket none.sock ${args}`);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("an account's ids go, and its address goes from an earlier frame in which it was wrapped", () => {
  const frame = (ansi) => ({ t: 0, type: "frame", ansi, cols: 12, rows: 2, cursor: null, title: null });
  const record = { type: "session_meta", payload: { creator_account_id: "acct-1234", note: "of acct-1234" } };
  const timeline = [frame("to grace@exa\nmple.org"), frame("grace@example.org"), { t: 0, type: "transcript", record }];
  const [wrapped, , row] = redactCapture(timeline, codex, subjectFor("codex", "0.159.2").profile, []).timeline;
  expect(wrapped.ansi).toBe("to REDACTED_\n________");
  expect(row.record.payload).toEqual({ creator_account_id: "REDACTED", note: "of REDACTED" });
});

test.each([
  ["with no last newline", '{"a":1}\n{"a":1}\n{"b":2}'],
  ["with a byte order mark and CRLF", '\ufeff{"a":1}\r\n{"a":1}\r\n{"b":2}\r\n'],
  ["as UTF-16", Buffer.from('\ufeff{"a":1}\n{"a":1}\n{"b":2}\n', "utf16le")],
])("a transcript saved %s gives each record once", async (_, content) => {
  const path = join(sandboxedCli().cwd, "a.jsonl");
  writeFileSync(path, content);
  const given = [];
  (await followTranscripts([path], (_name, record) => given.push(record))).close();
  expect(given).toEqual([{ a: 1 }, { a: 1 }, { b: 2 }]);
});

test("a corrupt line of a transcript is named", async () => {
  const path = join(sandboxedCli().cwd, "a.jsonl");
  writeFileSync(path, '{"a":1}\n{"b":2,}\n');
  expect(await corruptLines(path)).toContain("left out: 2.");
});
