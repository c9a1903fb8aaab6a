import compare from "semver/functions/compare.js";
import { recordedVersions } from "../../profiles/agents.js";
import type { AgentRecorder, Installed } from "../../recorders/agent.js";
import { CompatError } from "../../recorders/error.js";
import { install } from "../../recorders/install/install.js";
import { resolveVersion } from "../../recorders/install/releases.js";
import type { Size } from "../../recorders/terminals/terminal.js";
import { runsOf } from "../scenario/resolve.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { DEFAULT_SIZE, sizeOf } from "../scenario/size.js";
import type { RunPlan } from "./run-scenario.js";

export type PlannedRun = Pick<RunPlan, "builds" | "scenario" | "variant" | "size">;

export interface Request {
  agent: AgentRecorder;
  installed: Installed;
  scenarios: Scenario[];
  /** These two override what a scenario leaves open, and then name a variant of their own. */
  size?: Size | undefined;
  backend?: string | undefined;
  onInstall?(text: string): void;
}

/** The recorded release after this one; for the newest, the one before. */
function neighbourOf({ agent, version }: Installed): string {
  const others = recordedVersions(agent).filter((each) => each !== version);
  return others.find((each) => compare(each, version) > 0) ?? others.at(-1) ?? version;
}

/** Every run that the scenarios call for on this release, with each further release that they name installed. */
export async function planRuns(request: Request): Promise<PlannedRun[]> {
  const { agent, installed } = request;
  if (request.backend && !agent.hasBackend) {
    throw new CompatError("usage", `${agent.title} has no backend, so --backend does not apply.`);
  }
  const releaseNamed = async (name: string) => {
    const version = name === "neighbour" ? neighbourOf(installed) : await resolveVersion(agent, name);
    return version === installed.version ? installed : install(agent, version, request.onInstall);
  };
  const planned: PlannedRun[] = [];
  for (const { scenario, variant } of request.scenarios.flatMap((each) => runsOf(each, installed))) {
    const size = scenario.size ? sizeOf(scenario.size) : (request.size ?? DEFAULT_SIZE);
    const backend = await releaseNamed(scenario.backend ?? request.backend ?? installed.version);
    const releases: Record<string, Installed> = {};
    for (const name of scenario.releases ?? []) releases[name] = await releaseNamed(name);
    const suffixes = [
      variant,
      !scenario.size &&
        (size.cols !== DEFAULT_SIZE.cols || size.rows !== DEFAULT_SIZE.rows) &&
        `${size.cols}x${size.rows}`,
      !scenario.backend && backend !== installed && `backend-${backend.version}`,
    ];
    planned.push({
      scenario,
      size,
      builds: { installed, backend, releases },
      variant: suffixes.filter(Boolean).join("-") || null,
    });
  }
  return planned;
}
