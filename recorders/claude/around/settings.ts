/** Whether each setting takes effect at one level. A start costs a second, so one start tries many keys. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { at, type Fields } from "../../../profiles/json.js";
import { type Finding, SETTING_RESULTS } from "../../around/finding.js";
import { nested } from "../../around/leaves.js";
import { type Lab, type Setup, startOneTurn } from "../../around/trial.js";
import { CompatError } from "../../error.js";
import { mergeOverlay } from "../../overlay.js";
import { settingKeys } from "./setting-keys.js";

interface Probe {
  /** By default, each value that the release lists for the key. */
  value?: unknown;
  /** Further settings that this one needs. */
  with?: Fields;
  /** Where its effect shows: a dotted path under `init`, `request`, `paths` or `hookRan`. */
  in: string;
  /** The text that is then there, which is by default the value, or the text that is then missing. */
  shows?: string;
  hides?: string;
  /** It changes what other keys do, so it gets a start of its own. */
  alone?: boolean;
}

type Attempt = Probe & { key: string; label: string | undefined };

const LEVELS: Record<string, (settings: Fields) => Setup> = {
  user: (settings) => ({ config: { settings } }),
  project: (settings) => ({ files: { "work/.claude/settings.json": settings } }),
  local: (settings) => ({ files: { "work/.claude/settings.local.json": settings } }),
  flag: (settings) => ({ args: ["--settings", JSON.stringify(settings)] }),
  variable: (settings) => ({ env: settings.env as Record<string, string> }),
};

/**
 * Some of a project's settings count only once the user has trusted its repository. The workspace is made one, since a
 * `.git` that another agent's sandbox has put in /tmp would otherwise be taken for it.
 */
const TRUSTED_PROJECT = {
  config: { state: { projects: { "${root}/work": { hasTrustDialogAccepted: true } } } },
  files: { "work/.git/HEAD": "ref: refs/heads/main\n", "work/.git/objects/.keep": "", "work/.git/refs/.keep": "" },
};

interface SettingsInput {
  level: string;
  env?: Record<string, string>;
  probes: Record<string, Probe>;
}

function showsIn(evidence: unknown, { in: path, value, shows = String(value), hides }: Attempt): boolean {
  const there = JSON.stringify(at(evidence, ...path.split(".")) ?? null);
  if (hides !== undefined) return !there.includes(hides);
  return /^["\d]/.test(there) && shows === String(value) ? there.replaceAll('"', "") === shows : there.includes(shows);
}

export async function sweepSettings(lab: Lab, { level, env = {}, probes }: SettingsInput): Promise<Finding[]> {
  const setupFor = LEVELS[level];
  if (!setupFor) throw new CompatError("usage", `Settings have no level "${level}".`);

  async function start(attempts: Attempt[]) {
    const parts = attempts.flatMap(({ key, value, with: others }) => [nested(key, value), others]);
    const trial = await lab.trial(
      mergeOverlay({ env, ...TRUSTED_PROJECT }, setupFor?.(parts.reduce<Fields>(mergeOverlay, {}))),
    );
    const { process, exit } = startOneTurn(lab, trial, trial.prompt());
    await exit;
    const request = trial.requests.find(({ summary }) => summary.purpose === "turn");
    return {
      request: request && { path: request.path, headers: request.headers, body: request.body },
      init: process.output().find((line) => at(line, "subtype") === "init"),
      paths: trial.requests.map(({ path }) => path),
      hookRan: existsSync(join(trial.paths.root, "hook-ran")),
      stderr: process.stderr(),
    };
  }

  const plain = await start([]);
  if (!plain.request) throw new CompatError("check", "With no settings, the agent sent no request.");
  const chosen = Object.entries(probes).filter(([key]) => level !== "variable" || key.startsWith("env."));
  const listed = chosen.some(([, { value }]) => value === undefined) ? await settingKeys(lab) : undefined;
  const rounds: Attempt[][] = [];
  const alone: Attempt[][] = [];
  for (const [key, probe] of chosen) {
    const values = probe.value === undefined ? (listed?.get(key) ?? []) : [probe.value];
    for (const [index, value] of values.entries()) {
      const isNamed = probe.value === undefined || typeof value === "boolean";
      const attempt = { ...probe, key, value, label: isNamed ? String(value) : undefined };
      if (probe.alone) alone.push([attempt]);
      else rounds[index] = [...(rounds[index] ?? []), attempt];
    }
  }

  const findings: Finding[] = [];
  const queue = [...rounds, ...alone];
  for (const round of queue) {
    const evidence = await start(round);
    for (const attempt of round) {
      const works = evidence.request !== undefined && showsIn(evidence, attempt);
      // One bad key can void the whole file, so a key that fails in company is tried by itself.
      if (!works && round.length > 1) {
        queue.push([attempt]);
        continue;
      }
      const { effective, isDefault, ineffective, fatal, warning } = SETTING_RESULTS;
      const failure = evidence.request ? ineffective : fatal;
      const outcome = works ? (showsIn(plain, attempt) ? isDefault : effective) : failure;
      const warns = evidence.request && evidence.stderr.includes(attempt.key.replace(/.*\./, ""));
      const result = outcome + (warns ? warning : "");
      findings.push({ what: "setting", name: attempt.key, value: attempt.label, under: level, result });
    }
  }
  return findings;
}
