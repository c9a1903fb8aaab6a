/** The enclosure's program. */
import { join } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import { processTable } from "../../../recorders/sandbox/processes.js";
import { type Enclosure, furnishEnclosure, lentPath } from "./enclosure.js";

// A trial takes every process in sight for its own, and ends it.
if (processTable().some(({ pid }) => pid !== 1 && pid !== process.pid)) {
  throw new CompatError("usage", "Run this through `pnpm faults`.");
}
const enclosure: Enclosure = JSON.parse(process.argv[2] ?? "");
furnishEnclosure(enclosure);
// A checkout under /tmp is now hidden, so the rest is loaded from its copy in the lab.
const trials = join(lentPath("checkout"), "dist/harness/bench/faults/trials.js");
const { runTrials }: typeof import("./trials.js") = await import(trials);
await runTrials(enclosure.plan);
process.exit();
