import { expect, test } from "vitest";
import { canStart, PATIENCE, privateTerminal } from "../private-terminal.testkit.js";
import { driver } from "./driver.js";

test.skipIf(!canStart("tmux"))("a person who attaches sees the pane named, and does not resize it", async () => {
  const { terminal, build, directory: cwd, env } = await privateTerminal("tmux");
  const size = { cols: 40, rows: 12 };
  const showing = (text) =>
    terminal.open({ argv: ["/bin/sh", "-c", `echo ${text}; read -r line`], cwd, env: {} }, size);
  await showing("first");
  const second = await showing("second");
  const person = { argv: driver.attachCommand(build, second.address), cwd, env: { PATH: env.PATH, HOME: cwd } };
  const window = await (await privateTerminal("pty")).terminal.open(person, { cols: 80, rows: 24 });
  await expect.poll(async () => (await window.capture()).ansi, PATIENCE).toContain("second");
  expect(await second.capture()).toMatchObject(size);
});
