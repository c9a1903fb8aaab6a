import { spawnSpareSupervisor } from "../../recorders/supervisor/process.js";

export async function run(args: readonly string[]): Promise<void> {
  // Whatever is wrong shows again, and is reported, when a run starts its own.
  await spawnSpareSupervisor().catch(() => {});
  const [{ run: runAny }, record] = await Promise.all([import("./run.js"), import("./commands/record.js")]);
  await runAny(args, { record });
}
