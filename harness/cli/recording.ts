import { spawnSpareSupervisor } from "../../recorders/supervisor/process.js";

export async function run(args: readonly string[]): Promise<void> {
  await spawnSpareSupervisor();
  const [{ run: runAny }, record] = await Promise.all([import("./run.js"), import("./commands/record.js")]);
  await runAny(args, { record });
}
