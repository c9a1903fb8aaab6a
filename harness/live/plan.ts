import { isDeepStrictEqual } from "node:util";
import compare from "semver/functions/compare.js";
import { recordedVersions } from "../../profiles/agents.js";
import type { AgentRecorder, Installed } from "../../recorders/agent.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { install } from "../../recorders/install/install.js";
import { resolveVersion } from "../../recorders/install/releases.js";
import type { Size } from "../../recorders/terminals/terminal.js";
import { runsOf, type Target } from "../scenario/resolve.js";
import { idClash, type Selected } from "../scenario/select.js";
import { DEFAULT_SIZE, sizeName, sizeOf } from "../scenario/size.js";
import type { RunPlan } from "./run-scenario.js";

export type PlannedRun = Pick<RunPlan, "builds" | "scenario" | "variant" | "size" | "look">;

/** A run, known before anything is installed. `backend` is a release's name, if it is not the front end's own. */
export type NamedRun = Omit<PlannedRun, "builds"> & { backend: string | undefined };

/** These override what a scenario leaves open, and then name a variant of their own. */
export interface Overrides {
  size?: Size | undefined;
  backend?: string | undefined;
}

export interface Request extends Overrides {
  agent: AgentRecorder;
  installed: Installed;
  scenarios: Selected[];
  onInstall?(text: string): void;
}

export const nameOf = ({ scenario, variant }: Pick<NamedRun, "scenario" | "variant">): string =>
  variant ? `${scenario.id}.${variant}` : scenario.id;

/** What to tell someone who records a release outside those that the profiles were checked against. */
export function releaseWarning({ agent, version }: Target): string | null {
  const known = recordedVersions(agent);
  const [oldest = version, newest = version] = [known[0], known.at(-1)];
  const release = `${agentRecorder(agent).title} ${version}`;
  if (compare(version, oldest) < 0) {
    return `${release} is older than ${oldest}, the oldest supported release. A failure may be a limit of agent-compat.`;
  }
  return compare(version, newest) > 0
    ? `${release} is read as ${newest} is, the newest release on which every scenario was recorded.`
    : null;
}

/** Every run that the scenarios call for on a release. One with no step for that release is left out. */
export function nameRuns(target: Target, scenarios: Selected[], given: Overrides = {}): NamedRun[] {
  const runs = scenarios
    .flatMap(({ surveyed, ...each }) => runsOf(each, target).map((run) => ({ ...run, surveyed })))
    .filter(({ scenario }) => scenario.steps.length > 0)
    .map(({ scenario, variant, surveyed }): NamedRun => {
      // With no terminal there is no size, no look, and no front end apart from the backend.
      const hasScreen = scenario.terminal !== false;
      const overrides: Overrides = hasScreen ? given : {};
      const size = scenario.size ? sizeOf(scenario.size) : (overrides.size ?? DEFAULT_SIZE);
      const backend = scenario.backend ?? (overrides.backend === target.version ? undefined : overrides.backend);
      const look = surveyed && hasScreen && !scenario.look ? "default" : undefined;
      const suffixes = [
        variant,
        look && `${look}-look`,
        !scenario.size && sizeName(size) !== sizeName(DEFAULT_SIZE) && sizeName(size),
        !scenario.backend && backend && `backend-${backend}`,
      ];
      return { scenario, size, look, backend, variant: suffixes.filter(Boolean).join("-") || null };
    });
  // The survey shares some runs with the catalogue.
  const named = new Map<string, NamedRun>();
  for (const run of runs) {
    if (!isDeepStrictEqual(named.get(nameOf(run)) ?? run, run)) throw idClash(run.scenario.id);
    named.set(nameOf(run), run);
  }
  return [...named.values()];
}

/** The recorded release after this one; for the newest, the one before. */
function neighbourOf({ agent, version }: Installed): string {
  const others = recordedVersions(agent).filter((each) => each !== version);
  return others.find((each) => compare(each, version) > 0) ?? others.at(-1) ?? version;
}

/** Installs each further release that the runs name. */
export async function withBuilds<Run extends NamedRun>(runs: Run[], request: Omit<Request, "scenarios">) {
  const { agent, installed } = request;
  const releaseNamed = async (name: string) => {
    const version = name === "neighbour" ? neighbourOf(installed) : await resolveVersion(agent, name);
    return version === installed.version ? installed : install(agent, version, request.onInstall);
  };
  const planned: (Run & PlannedRun)[] = [];
  for (const run of runs) {
    const backend = run.backend === undefined ? installed : await releaseNamed(run.backend);
    const releases: Record<string, Installed> = {};
    for (const each of run.scenario.releases ?? []) releases[each] = await releaseNamed(each);
    planned.push({ ...run, builds: { installed, backend, releases } });
  }
  return planned;
}

export async function planRuns(request: Request): Promise<PlannedRun[]> {
  const { agent, installed, scenarios, size } = request;
  if (request.backend && !agent.hasBackend) {
    throw new CompatError("usage", `${agent.title} has no backend, so --backend does not apply.`);
  }
  const backend = request.backend && (await resolveVersion(agent, request.backend));
  return withBuilds(nameRuns(installed, scenarios, { size, backend }), request);
}
