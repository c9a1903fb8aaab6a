import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, realpathSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";

const platform = process.platform;
const has = (program) => ["/bin", "/usr/bin", "/usr/sbin"].some((folder) => existsSync(`${folder}/${program}`));

/** The module as it loads on a platform. Linux's `ps` and `lsof` take the same options as those of macOS. */
async function loadAs(name) {
  Object.defineProperty(process, "platform", { value: name });
  try {
    return await import(new URL(`../../dist/recorders/sandbox/processes.js?${name}`, import.meta.url).href);
  } finally {
    Object.defineProperty(process, "platform", { value: platform });
  }
}

describe.for([
  { source: "/proc", name: "linux", usable: platform === "linux" },
  { source: "ps and lsof", name: "darwin", usable: has("ps") && has("lsof") },
])("from $source", ({ name, usable }) => {
  it.runIf(usable)("knows a process, its parent and its open files until it ends", async () => {
    const { startTimeOf, processTable, openFilesOf } = await loadAs(name);
    const file = realpathSync(import.meta.filename);
    const descriptor = openSync(file, "r");
    const child = spawn("sleep", ["600"], { stdio: [descriptor, "ignore", "ignore", descriptor], detached: true });
    onTestFinished(() => void child.kill("SIGKILL"));
    closeSync(descriptor);

    const { pid } = child;
    const startTime = startTimeOf(pid);
    expect(startTime).toMatch(/\d/);
    expect(processTable().find((row) => row.pid === pid)).toMatchObject({ parent: process.pid, group: pid, startTime });
    expect(openFilesOf(pid).filter((path) => path === file)).toHaveLength(1);

    child.kill("SIGKILL");
    await once(child, "exit");
    expect([startTimeOf(pid), openFilesOf(pid)]).toEqual([null, []]);
  });

  it.runIf(usable)("takes a process that nobody has reaped to have ended", async () => {
    const { startTimeOf, processTable } = await loadAs(name);
    const parent = spawn("sh", ["-c", "sleep 600 & echo $!; kill -STOP $$"]);
    onTestFinished(() => void parent.kill("SIGKILL"));
    const pid = Number(await once(parent.stdout, "data"));
    await vi.waitUntil(() => processTable().some((row) => row.pid === parent.pid && row.state === "T"), 30_000);
    process.kill(pid, "SIGKILL");
    await expect.poll(() => startTimeOf(pid), { timeout: 30_000 }).toBeNull();
    expect(process.kill(pid, 0)).toBe(true);
  });
});

it.runIf(platform === "linux")("a process is busy while a thread of it can run, whatever its name", async () => {
  const { isBusy } = await loadAs("linux");
  const child = spawn(process.execPath, ["-e", 'process.title = "a) S (b"; console.log(); for (;;);']);
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  const becomes = (busy) => vi.waitFor(() => expect(isBusy(child.pid)).toBe(busy), { timeout: 30_000 });
  await becomes(true);
  child.kill("SIGSTOP");
  await becomes(false);
  child.kill("SIGCONT");
  await becomes(true);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(isBusy(child.pid)).toBe(false);
});
