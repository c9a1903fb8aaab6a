import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { KEY_BYTES, KEY_NAMES } from "../../profiles/screen/keys.js";
import { parseScreen, plainText, styleAt } from "../../profiles/screen/screen.js";
import { startTimeOf } from "../sandbox/processes.js";
import { TERMINAL_IDS } from "./drivers.js";
import { canStart, PATIENCE, privateTerminal } from "./private-terminal.testkit.js";
import { openStandIn, SIZE, shows, standIn } from "./stand-in.testkit.js";

const BRACKETED_PASTE = "\x1b[?2004h";

/** Application cursor keys, modifyOtherKeys and the kitty protocol: each changes what a terminal's own key names send. */
const KEYBOARD_MODES = "\x1b[?1h\x1b[>4;2m\x1b[>1u";

const GIVEN_TO_EVERY_PANE = /^(TERM|TERM_PROGRAM(_VERSION)?|COLORTERM|SHELL|SHLVL|PWD|TMUX(_PANE)?|HERDR_.*|__CF_.*)$/;

const receives = (program, bytes) => expect.poll(program.received, PATIENCE).toBe(bytes);

describe.for(TERMINAL_IDS)("%s", (id) => {
  const it = test.skipIf(!canStart(id));

  it("gives the size, non-ASCII text, styles and title with no locale variables", async () => {
    const opening = "\x1b]0;⠋ títle\x07› 日本 \x1b[1;31mred\x1b[0m\tx\x1b[7m \x1b[0m\r\n";
    const { pane, start } = await openStandIn(await privateTerminal(id), opening);
    await expect.poll(() => pane.capture(), PATIENCE).toMatchObject({ ...SIZE, title: "⠋ títle" });
    const frame = await pane.capture();
    const [first, second] = parseScreen(frame).rows;
    expect(start().size).toEqual(SIZE);
    expect([first.text, second.text]).toEqual(["› 日本 red      x ", "ready"]);
    expect(styleAt(first, first.text.indexOf("red"))).toMatchObject({ bold: true, fg: 1 });
    expect(styleAt(first, first.text.length - 1).inverse).toBe(true);
    expect(frame.cursor).toEqual(id === "herdr" ? null : { x: 5, y: 1, visible: true });
  });

  it("gives exactly its rows, with no escapes but SGR and no title until one is set", async () => {
    const opening = "\x1b[?25l\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\ \x1b(0lqk\x1b(B\r\n%end 1 1 1\r\n";
    const { pane } = await openStandIn(await privateTerminal(id), opening);
    const { ansi, title, cursor } = await pane.capture();
    const rows = ansi.replace(/\x1b\[[\d;:]*m/g, "").split("\n");
    expect(rows).toEqual(["link ┌─┐", "%end 1 1 1", "ready", ...Array(SIZE.rows - 3).fill("")]);
    expect(title).toBeNull();
    expect(cursor?.visible).not.toBe(true);
  });

  test.runIf(canStart(id) && id !== "herdr" && process.platform === "linux")(
    "gives no frame of half a synchronized update",
    async () => {
      const { pane, start } = await openStandIn(await privateTerminal(id));
      const draw = (text) => writeFileSync(`/proc/${start().pid}/fd/1`, text);
      const heard = new Promise((resolve) => pane.onChange(resolve));
      draw("\x1b[?2026h, half");
      await heard;
      const during = pane.capture();
      await pane.identity();
      draw(" and whole\x1b[?2026l");
      expect(["ready", "ready, half and whole"]).toContain(plainText((await during).ansi).trim());
      await shows(pane, "ready, half and whole");
    },
  );

  it("reads the visible screen without scrollback, and sends nothing to do so", async () => {
    const lines = Array.from({ length: 100 }, (_, line) => `line ${line}`);
    const mouseReporting = "\x1b[?1000h\x1b[?1006h";
    const program = await openStandIn(await privateTerminal(id), `${mouseReporting}${lines.join("\r\n")}\r\n`);
    expect(plainText((await program.pane.capture()).ansi).split("\n")).toEqual([...lines.slice(-28), "ready"]);
    await program.pane.send({ type: "first" });
    await receives(program, "first");
  });

  it("sends named keys, typed text and the wheel as the same bytes in any keyboard mode", async () => {
    const program = await openStandIn(await privateTerminal(id), BRACKETED_PASTE + KEYBOARD_MODES);
    const keys = KEY_NAMES.filter((key) => key !== "Ctrl+D");
    const typed = "-l Enter; $HOME ~ #{pane_id} 'é\" \\";
    const inputs = [...keys.map((key) => ({ key })), { type: typed }, { wheel: "up" }, { wheel: "down" }];
    for (const input of inputs) await program.pane.send(input);
    await receives(program, `${keys.map((key) => KEY_BYTES[key]).join("")}${typed}\x1b[<64;46;15M\x1b[<65;46;15M`);
  });

  it("refuses raw bytes, and sends none of them", async () => {
    const program = await openStandIn(await privateTerminal(id));
    for (const input of [{ type: "a\x1b[5~" }, { key: "\x1b[5~" }]) {
      await expect(program.pane.send(input)).rejects.toMatchObject({ kind: "usage" });
    }
    for (const input of [{ paste: "" }, { type: "" }, { type: "next" }]) await program.pane.send(input);
    await receives(program, "next");
  });

  it("pastes bytes unchanged, and a marker inside the text does not end the paste", async () => {
    const program = await openStandIn(await privateTerminal(id), BRACKETED_PASTE);
    const text = `-a;\n\r\n\t日本 🙂 $x "q" \\ \x1b[31m\x03${"long line ".repeat(10_000)};`;
    for (const input of [{ paste: text }, { paste: "a\x1b[201~\rb" }, { key: "Enter" }]) await program.pane.send(input);
    await receives(program, `\x1b[200~${text}\x1b[201~\x1b[200~a␛[201~\rb\x1b[201~\r`);
  });

  it("does not bracket a paste for a program that has not asked", async () => {
    const program = await openStandIn(await privateTerminal(id));
    await program.pane.send({ paste: "a\nb" });
    await receives(program, "a\nb");
  });

  it("starts the program itself, with its own arguments, folder and variables", async () => {
    const started = await privateTerminal(id);
    const cwd = join(started.directory, "é #{x} 'y'");
    mkdirSync(cwd);
    const [args, env] = [["", ";", "a b", "$HOME", "it's\n"], { ODD: "a=b; $c\n'#{d}'", EMPTY: "", SHELL: "/own" }];
    const { program, start } = standIn(started.directory, "", { args, env, cwd });
    symlinkSync(process.execPath, join(cwd, "node=link"));
    program.argv[0] = join(cwd, "node=link");
    const pane = await started.terminal.open(program, SIZE);
    await shows(pane, "ready");
    expect(start()).toMatchObject({ args, cwd, env: { ...env, TERM: "xterm-256color" } });
    const others = Object.keys(start().env).filter((name) => !(name in env) && !GIVEN_TO_EVERY_PANE.test(name));
    expect(others).toEqual([]);
    expect((await pane.identity()).pid).toBe(start().pid);
    expect(started.adopted).toContain(start().pid);
  });

  it("refuses a missing folder and an empty command", async () => {
    const { terminal, directory } = await privateTerminal(id);
    const cwd = join(directory, "missing");
    await expect(terminal.open({ argv: ["/bin/cat"], cwd, env: {} }, SIZE)).rejects.toThrow("Cannot start /bin/cat");
    await expect(terminal.open({ argv: [], cwd: directory, env: {} }, SIZE)).rejects.toThrow("empty command");
  });

  it("keeps the identity through output and a resize, and not in another pane or server", async () => {
    const started = await privateTerminal(id);
    const { pane } = await openStandIn(started);
    const before = await pane.identity();
    await pane.resize({ cols: 60, rows: 12 });
    await shows(pane, "resized 60x12");
    expect(await pane.identity()).toEqual({ ...before, alive: true });

    const neighbour = await openStandIn(started);
    const stranger = await openStandIn(await privateTerminal(id));
    const names = [before, await neighbour.pane.identity(), await stranger.pane.identity()].map(({ pane }) => pane);
    expect(new Set(names).size).toBe(3);
    expect(neighbour.start().size).toEqual(SIZE);
    const frame = await pane.capture();
    expect([frame.cols, frame.rows, frame.ansi.split("\n").length]).toEqual([60, 12, 12]);
  });

  it("tells a listener of output and of an exit, keeps the last frame, and takes no more input", async () => {
    const { pane } = await openStandIn(await privateTerminal(id));
    const heard = { text: "", alive: true };
    const look = async () => {
      heard.text = (await pane.capture()).ansi;
      heard.alive &&= (await pane.identity()).alive;
    };
    pane.onChange(() => look().catch(() => {}));
    await pane.resize({ cols: 70, rows: 20 });
    await expect.poll(() => heard.text, PATIENCE).toContain("resized 70x20");
    const last = await pane.capture();
    process.kill((await pane.identity()).pid, "SIGKILL");
    await expect.poll(() => heard.alive, PATIENCE).toBe(false);
    await expect(pane.send({ paste: "too late" })).rejects.toThrow("The input was not sent");
    expect((await pane.capture()).ansi).toBe(last.ansi);
  });

  it("respawns over a program that ignores a hang-up, and after one that has exited", async () => {
    const started = await privateTerminal(id);
    const first = await openStandIn(started, "\x1b]0;old\x07first ", { env: { STUBBORN: "1" } });
    const { pane } = first;
    for (const name of ["second", "third"]) {
      const next = standIn(started.directory, `${name} `);
      await pane.respawn(next.program);
      await shows(pane, `${name} ready`);
      const frame = await pane.capture();
      expect([plainText(frame.ansi).trim(), frame.title]).toEqual([`${name} ready`, null]);
      expect(await pane.identity()).toMatchObject({ pid: next.start().pid, alive: true });
      expect(next.start().size).toEqual(SIZE);
      await pane.send({ key: "Ctrl+D" });
      await expect.poll(async () => (await pane.identity()).alive, PATIENCE).toBe(false);
    }
    await expect.poll(() => startTimeOf(first.start().pid), PATIENCE).toBeNull();
  });

  it("leaves no process when it is closed", async () => {
    const started = await privateTerminal(id);
    await openStandIn(started, "", { env: { STUBBORN: "1" } });
    expect(started.adopted.filter((pid) => startTimeOf(pid))).not.toEqual([]);
    await started.terminal.close();
    await expect.poll(() => started.adopted.filter((pid) => startTimeOf(pid)), PATIENCE).toEqual([]);
  });

  test.skipIf(!canStart(id) || id === "herdr")(
    "answers colour queries with a dark theme for the truecolor look",
    async () => {
      const program = await openStandIn(await privateTerminal(id, true), "\x1b]10;?\x1b\\\x1b]11;?\x1b\\");
      await receives(program, "\x1b]10;rgb:dddd/dddd/dddd\x1b\\\x1b]11;rgb:1010/1010/1010\x1b\\");
    },
  );

  it("answers a cursor query, and never reports black text", async () => {
    const program = await openStandIn(await privateTerminal(id), "ab\x1b]10;?\x1b\\\x1b[6n");
    await expect.poll(program.received, PATIENCE).toContain("\x1b[1;3R");
    expect(program.received()).not.toContain("rgb:0000");
  });

  test.skipIf(!canStart(id) || id === "pty")("says so when its server dies, with input on its way", async () => {
    const { pane } = await openStandIn(await privateTerminal(id));
    const server = Number((await pane.identity()).pane.split(":")[1]);
    let heard = "";
    pane.onChange(() => pane.capture().catch((error) => (heard = error.message)));
    process.kill(server, "SIGSTOP");
    const unanswered = pane.send({ key: "Enter" });
    process.kill(server, "SIGKILL");
    await expect(unanswered).rejects.toThrow("The input may or may not have arrived, so it is not sent again");
    await expect.poll(() => heard, PATIENCE).toMatch(/^The (tmux|Herdr) server has gone$/);
    await expect(pane.send({ key: "Enter" })).rejects.toMatchObject({ kind: "environment", message: heard });
  });
});
