/**
 * The keys of config.toml, and whether each value takes effect at one level. An app-server reads its configuration
 * afresh for each thread, so one process tries them all.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import { at, type Fields, fieldsOf, isFields, textAt } from "../../../profiles/json.js";
import { type Finding, SETTING_RESULTS, withoutIds } from "../../around/finding.js";
import { leaves, nested } from "../../around/leaves.js";
import { type Lab, startOneTurn } from "../../around/trial.js";
import { CompatError } from "../../error.js";
import { mergeOverlay } from "../../overlay.js";
import { startServer } from "./server.js";

const FILES: Record<string, string> = { user: "home/.codex/config.toml", project: "work/.codex/config.toml" };
const NO_SUCH_VALUE = "no-such-value";
/** The keys under these are not settings: names of the user's own, or switches that `cli-surface` lists. */
const NOT_SETTINGS = /^(features|projects|model_providers)$/;

async function openConfig(lab: Lab) {
  const trial = await lab.trial();
  const server = await startServer(trial);
  const base = parse(readFileSync(join(trial.paths.root, FILES.user ?? ""), "utf8"));
  const write = (level: string, settings: Fields) =>
    trial.write(FILES[level] ?? "", stringify(mergeOverlay(level === "user" ? base : {}, settings)));

  /** Each key that `config/read` gives, with the values that the release names when it is given a wrong one. */
  async function listKeys(): Promise<Map<string, unknown[]>> {
    const config = fieldsOf(at(await server.require("config/read", {}), "config"));
    const current = Object.entries(config).flatMap(([key, value]): [string, unknown][] => {
      const inner = isFields(value) && !NOT_SETTINGS.test(key) ? Object.entries(value) : [];
      return [[key, value], ...inner.map(([name, each]): [string, unknown] => [`${key}.${name}`, each])];
    });
    const keys = new Map<string, unknown[]>();
    for (const [key, value] of current.sort(([a], [b]) => (a < b ? -1 : 1))) {
      write("user", nested(key, NO_SUCH_VALUE));
      const complaint = textAt(await server.ask("config/read", {}), "error", "message") ?? "";
      const named = /unknown variant .*?expected (.*)/.exec(complaint)?.[1]?.match(/(?<=`)[\w-]+(?=`)/g);
      keys.set(key, named ?? (/expected a boolean/.test(complaint) ? [true, false] : value === true ? [false] : []));
    }
    write("user", {});
    return keys;
  }
  return { trial, server, write, listKeys };
}

export async function sweepSettingKeys(lab: Lab): Promise<Finding[]> {
  return [...(await (await openConfig(lab)).listKeys())].flatMap(([name, values]) =>
    [undefined, ...values.filter((each) => typeof each === "string")].map(
      (value): Finding => ({ what: "setting-key", name, value }),
    ),
  );
}

interface SettingsInput {
  /** `user`, `project` or `flag`. */
  level: string;
  /** Values to try for keys that take any text or number, or that `config/read` leaves out. */
  samples: Record<string, unknown[]>;
}

const isWarning = (message: unknown) => /warning|deprecation/i.test(textAt(message, "method") ?? "");

export async function sweepSettings(lab: Lab, { level, samples }: SettingsInput): Promise<Finding[]> {
  const { trial, server, write, listKeys } = await openConfig(lab);

  /** All that shows of a thread with these settings: its description and its first request. Null if it is refused. */
  async function observe(key?: string, value?: unknown) {
    const settings = key === undefined ? {} : { [key]: value };
    if (level !== "flag") write(level, key === undefined ? {} : nested(key, value));
    const [printed, asked] = [server.process.output().length, trial.requests.length];
    // A thread's `config` is the layer that `-c` fills.
    const config = level === "flag" ? settings : undefined;
    const started = at(
      await server.ask("thread/start", { cwd: trial.paths.workspace, ephemeral: true, config }),
      "result",
    );
    if (!started) return null;
    const { thread, ...described } = fieldsOf(started);
    await (await server.startTurn(textAt(thread, "id") ?? "", "Hello")).end();
    const { headers, body } = trial.requests[asked] ?? {};
    const all = { described, headers: Object.keys(headers ?? {}).sort(), body };
    const shown = [...leaves(all, { label: (_, index) => String(index) })];
    const warnings = server.process.output().slice(printed).filter(isWarning);
    return {
      shown: new Map(shown.map(([path, leaf]) => [path, withoutIds(JSON.stringify(leaf) ?? "")])),
      warns: key !== undefined && JSON.stringify(warnings).includes(key.replace(/.*\./, "")),
    };
  }

  /** The same settings, given to a process that starts with them. */
  async function stopsTheStart(key: string, value: unknown): Promise<boolean> {
    const args = level === "flag" ? ["-c", `${key}=${JSON.stringify(value)}`] : [];
    const asked = trial.requests.length;
    return (await startOneTurn(lab, trial, "Hello", args).exit) !== 0 && trial.requests.length === asked;
  }

  const listed = [...(await listKeys())].filter(([key]) => !key.startsWith("tui."));
  const keys = new Map([...listed, ...Object.entries(samples)]);
  const [plain, again] = [await observe(), await observe()];
  if (!plain || !again) throw new CompatError("check", "With no settings, the app-server starts no thread.");
  const isSteady = (path: string) => !/metadata/.test(path) && plain.shown.get(path) === again.shown.get(path);

  const { effective, isDefault, accepted, fatal, warning } = SETTING_RESULTS;
  const findings: Finding[] = [];
  for (const [name, values] of keys) {
    const tried: { value: unknown; outcome: string; warns?: boolean }[] = [];
    for (const value of values) {
      const now = await observe(name, value);
      const paths = [...plain.shown.keys(), ...(now?.shown.keys() ?? [])].filter(isSteady);
      const differs = paths.some((path) => plain.shown.get(path) !== now?.shown.get(path));
      if (now) tried.push({ value, outcome: differs ? effective : accepted, warns: now.warns });
      else tried.push({ value, outcome: (await stopsTheStart(name, value)) ? fatal : "is refused by `thread/start`" });
    }
    const having = (outcome: string) => tried.filter((each) => each.outcome === outcome);
    // Of a key that works, the one value that changes nothing is its default.
    const [only, another] = having(accepted);
    if (only && !another && having(effective).length > 0) only.outcome = isDefault;
    for (const { value, outcome, warns } of tried) {
      const label = name in samples && values.length === 1 ? undefined : String(value);
      findings.push({ what: "setting", name, value: label, under: level, result: outcome + (warns ? warning : "") });
    }
  }
  return findings;
}
