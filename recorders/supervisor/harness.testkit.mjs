/**
 * Plays the harness, so that a test can kill it or run it as someone else. It starts an agent that is hard to clear up
 * after, prints what there is to clear up, and closes the run when its standard input ends.
 */
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { probeNetworkNamespace } from "../../dist/recorders/sandbox/network.js";
import { openRun, standIn } from "./stand-in-run.testkit.mjs";

const { run } = await openRun(JSON.parse(process.argv[2]));
const outside = `${run.paths.root}-outside`;
const command = [
  "trap '' HUP TERM",
  "mkdir -p locked/in && chmod 500 locked",
  "(sleep 600 & echo $! >> pids)",
  // An orphan in a session of its own can be found only by its namespace.
  run.isolation.network === "namespace" ? "(setsid sleep 600 & echo $! >> pids)" : ":",
  "sleep 600 & echo $! $$ $PPID >> pids",
  "mv pids all-pids; wait",
].join("\n");
await run.start(standIn({ command, helper: "exec sleep 600", outside }));

const list = `${run.paths.workspace}/all-pids`;
while (!existsSync(list)) await delay(20);
const { supervisor, helpers } = await run.action({ name: "pids", input: {} });
const inside = await run.run({ argv: ["sh", "-c", "id -u; grep CapAmb /proc/self/status"] });
console.log(
  JSON.stringify({
    supervisor,
    pids: [supervisor, ...helpers, ...readFileSync(list, "utf8").trim().split(/\s+/).map(Number)],
    paths: [run.paths.root, outside],
    network: run.isolation.network,
    probe: await probeNetworkNamespace(),
    inside: inside.stdout,
  }),
);
run.lost.then((error) => console.log(JSON.stringify(error.message)));
process.stdin.resume().on("end", () => run.close());
