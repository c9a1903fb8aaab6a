import { readFileSync, readlinkSync, realpathSync } from "node:fs";
import { processTable } from "../../recorders/sandbox/processes.js";

const SAMPLE_MS = 200;
/** The unit of the times in /proc, on every architecture that the agents run on. */
const TICKS_PER_SECOND = 100;

function ticksOf(pid: number, binary: string): number | null {
  try {
    if (readlinkSync(`/proc/${pid}/exe`) !== binary) return null;
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [user, system] = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .slice(11);
    return Number(user) + Number(system);
  } catch {
    return null;
  }
}

/**
 * The seconds of processor time that the processes of one binary use while some work is done. It is sampled, so it is
 * never too high. It is 0 without /proc.
 */
export async function withProcessorTime<T>(binary: string, work: () => Promise<T>): Promise<[T, number]> {
  const real = realpathSync(binary);
  const ticks = new Map<string, number>();
  const sampling = setInterval(() => {
    for (const { pid, startTime } of processTable()) {
      const used = ticksOf(pid, real);
      if (used !== null) ticks.set(`${pid} ${startTime}`, used);
    }
  }, SAMPLE_MS);
  const result = await work().finally(() => clearInterval(sampling));
  return [result, [...ticks.values()].reduce((sum, used) => sum + used, 0) / TICKS_PER_SECOND];
}
