import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { PATIENCE } from "./private-terminal.testkit.js";

/** Prints its opening text, logs every byte that it receives, shows each new size, and exits on Ctrl+D. */
const SOURCE = String.raw`
const fs = require("node:fs");
const { stdin, stdout, env, argv, pid } = process;
const file = (name) => __dirname + "/" + name;
if (env.STUBBORN) process.on("SIGHUP", () => {}), setInterval(() => {}, 1000);
stdin.setRawMode(true).on("error", () => {}).on("data", (bytes) => {
  if (bytes.toString() === "\x04") process.exit(0);
  fs.appendFileSync(file("received"), bytes);
});
stdout.on("resize", () => stdout.write("\x1b[2J\x1b[Hresized " + stdout.columns + "x" + stdout.rows));
const start = { pid, env, args: argv.slice(2), cwd: process.cwd(), size: { cols: stdout.columns, rows: stdout.rows } };
fs.writeFileSync(file("start.json"), JSON.stringify(start));
stdout.write(fs.readFileSync(file("opening"), "utf8") + "ready");
`;

export const SIZE = { cols: 91, rows: 29 };

export function standIn(directory, opening = "", { args = [], env = {}, cwd = directory } = {}) {
  const folder = mkdtempSync(join(directory, "program-"));
  const files = { "main.cjs": SOURCE, opening, received: "" };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return {
    program: { argv: [process.execPath, join(folder, "main.cjs"), ...args], cwd, env },
    received: () => readFileSync(join(folder, "received"), "utf8"),
    /** What the program found when it started. */
    start: () => JSON.parse(readFileSync(join(folder, "start.json"), "utf8")),
  };
}

export async function shows(pane, text) {
  await expect.poll(async () => (await pane.capture()).ansi, PATIENCE).toContain(text);
}

/** Opens a pane on the stand-in, and waits until the terminal has taken in its opening text. */
export async function openStandIn({ terminal, directory }, opening = "", options = {}) {
  const program = standIn(directory, opening, options);
  const pane = await terminal.open(program.program, SIZE);
  await shows(pane, "ready");
  return { ...program, pane };
}
