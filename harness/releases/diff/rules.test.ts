// Every rule against a real pair of releases. Most read the published facts, which `report --check` keeps fresh.
import { join } from "node:path";
import { expect, test } from "vitest";
import { plain } from "../../../reports/diff/change.js";
import { RULES } from "../../../reports/diff/rules.js";
import { selectFixtures } from "../../corpus/select.js";
import { loadRelease } from "../facts/release.js";
import { agents } from "../history/data.js";
import { changesBetween } from "./compare.js";
import { diffReleases } from "./diff.js";
import { compareReleases } from "./pair.js";

const corpus = join(import.meta.dirname, "../../../fixtures");

const known = new Map();
function changesIn(pair) {
  const [agent, from, to] = pair.split(/ |\.\./);
  if (!known.has(pair)) known.set(pair, changesBetween(agents[agent], from, to));
  return known.get(pair);
}

const textOf = ({ summary, items, excerpts }) =>
  [plain(summary), ...items.map(plain), ...excerpts.flatMap(({ rows }) => rows)].join("\n");

const PAIRS = [
  [
    "dialog-default",
    "claude 2.1.237..2.1.251",
    "default in the `trust` dialog is `No, exit`, where it was `Yes, I trust this folder`",
  ],
  ["dialog-keys", "claude 2.1.237..2.1.251", "`No` has the key `4`, where it had `3`"],
  ["dialog-keys", "claude 2.1.246..2.1.247", "wherever the new option `Yes, and switch to auto mode"],
  [
    "dialog-heading",
    "codex 0.155.1..0.157.0",
    "`trust` dialog is `Trust this folder?`, where it was `Do you trust the contents",
  ],
  ["keyboard-owner", "codex 0.160.0..0.177.3", "+Overview  Configuration  Session"],
  ["sign-gone", "claude 2.1.227..2.1.228", "working, `‹⠂|⠐›`, is now `‹◐|◑›`."],
  ["sign-gone", "claude 2.1.235..2.1.236", "`‹◐|◑›`, is gone in tmux, but still there in herdr and pty"],
  ["footer-rows", "codex 0.155.1..0.157.0", "The footer has 2 rows, where it had 1"],
  ["footer-rows", "codex 0.168.0..0.169.0", "where it had 1. That is in the scenario launch-screens (inline)"],
  ["command-gone", "codex 0.146.1..0.147.0", "`exec --full-auto`"],
  ["command-gone", "codex 0.148.0..0.149.1", "`--ask-for-approval untrusted`"],
  ["command-new", "codex 0.146.1..0.147.0", "`--approve-for-me`"],
  ["feature-switch", "codex 0.146.1..0.147.0", "`image_resize_notice`"],
  [
    "tool-gone",
    "claude 2.1.226..2.1.237",
    "`TaskUpdate` are no longer offered by default with the default model, but still there with claude-haiku",
  ],
  ["tool-new", "claude 2.1.302..2.1.358", "`Interrupt`"],
  ["promise-behaviour", "claude 2.1.267..2.1.285", "is in the mode `auto`. Before, it was `default`"],
  ["field-nullable", "codex 0.160.0..0.177.3", "`item.exit_code` of `item.completed:command_execution` is now seen"],
  ["behaviour", "claude 2.1.302..2.1.358", "3 models are tried"],
  ["kind-new", "claude 2.1.218..2.1.226", "`system/permission_denied`"],
  [
    "kind-missing",
    "codex 0.146.1..0.147.0",
    "`event_msg:agent_message` are no longer written by default in interactive sessions",
  ],
  ["promise-behaviour", "codex 0.160.0..0.177.3", "now cuts that answer short"],
  ["kind-gone", "codex 0.146.1..0.147.0", "`event_msg:patch_apply_end`"],
  ["kind-gone", "codex 0.155.1..0.157.0", "`thread/rollback` is gone"],
  [
    "kind-missing",
    "claude 2.1.302..2.1.358",
    "`attachment/total_tokens_reminder` is no longer written by default with the default model",
  ],
  ["kind-missing", "claude 2.1.302..2.1.358", "no longer written after a user row or after an error"],
  ["field-gone", "codex 0.155.1..0.157.0", "`payload.personality` in `turn_context`"],
  ["field-type", "codex 0.150.1..0.151.0", "is now of the type array or string, where it was string"],
  ["field-required", "codex 0.172.0..0.177.3", "`ThreadGuardianReviewParams.toolCall`"],
  ["field-optional", "codex 0.147.0..0.148.0", "`HookMetadata.command`"],
  ["choice-gone", "codex 0.160.0..0.177.3", "`ReviewDelivery = detached`"],
  ["wrapper-new", "claude 2.1.302..2.1.358", "`<pasted_content>`"],
  ["dialog-keys", "claude 2.1.337..2.1.339", "`Chat about this` is gone, and with it the key `4`"],
  ["dialog-options", "codex 0.163.0..0.164.0", "-  [3] Provide your own API key\n+  [3] Use an OpenAI API key"],
  ["wording", "claude 2.1.251..2.1.259", "-Esc to cancel · Tab to amend · ctrl+e to explain"],
  ["title-wording", "codex 0.153.4..0.154.0", "gained `‹text› | ‹folder›`"],
  ["behaviour", "codex 0.155.1..0.157.0", "server, `/status` has a `Server:` row. Before:"],
  [
    "no-longer-seen",
    "claude 2.1.267..2.1.268",
    "`attachment/hook_non_blocking_error` is no longer seen in the scenario",
  ],
  ["kind-new", "codex 0.160.0..0.177.3", "`thread/readState/changed`"],
  ["field-nullable", "codex 0.160.0..0.177.3", "`payload.turn_attribution.turn_trigger` (null or string)"],
  ["value-gone", "codex 0.155.1..0.157.0", "`payload.error.codex_error_info = other`"],
  ["value-new", "codex 0.155.1..0.157.0", "`payload.error.codex_error_info = invalid_prompt`"],
  ["tools-offered", "claude 2.1.302..2.1.358", "`CronCreate`"],
  ["default-model", "codex 0.153.0..0.153.4", "is `gpt-6-astra`, where it was `gpt-5.6-sol`"],
  ["field-new", "claude 2.1.251..2.1.259", "`apiBlockIndex` (number) in `assistant`"],
  ["field-compatible", "codex 0.158.0..0.159.0", "`ThreadItemsListParams.cursor`"],
  ["model-list", "codex 0.159.0..0.159.2", "Latest workhorse model"],
  ["redrawn", "codex 0.158.0..0.159.0", "-│  Session:  ‹id›  │"],
  ["verdict-other", "codex 0.148.0..0.149.1", "the verdict `pass`, where it was `unsupported`"],
  ["indent", "claude 2.1.302..2.1.358", "more: from `3` to `2`"],
  ["style", "claude 2.1.302..2.1.358", "from `colour 246` to `colour 248`"],
  ["sharing", "codex 0.146.1..0.147.0", "already has an active writer"],
  ["request-shape", "codex 0.146.1..0.147.0", "description` is an empty string"],
  ["tool-argument", "codex 0.146.1..0.147.0", "autoResolutionMs` is gone"],
  ["file-new", "codex 0.146.1..0.147.0", "queue_1.sqlite` is new"],
  ["setting-unlisted", "codex 0.147.0..0.148.0", "`debug` is no longer listed"],
  ["mcp", "codex 0.147.0..0.148.0", "`tools/call _meta.callId` is new"],
  ["setting-new", "codex 0.147.0..0.148.0", "`responses_api_metadata`"],
  ["refusal-wording", "codex 0.147.0..0.148.0", "`thread/unarchive` is refused"],
  ["setting-refused", "codex 0.148.0..0.149.1", "`approval_policy = untrusted` stops the start"],
  ["credential", "codex 0.148.0..0.149.1", "Given `auth.json`, a gateway gets no credential"],
  ["method-refused", "codex 0.150.1..0.151.0", "`thread/rollback` is refused"],
  ["method-accepted", "codex 0.150.1..0.151.0", "`thread/revert` is accepted"],
  ["hook-effect", "codex 0.149.1..0.150.0", "`notify` is run with"],
  ["file-gone", "codex 0.154.0..0.157.0", "thread_artifacts` is gone"],
  ["screen-moves", "claude 2.1.238..2.1.239", "while a command's approval is open, the screen keeps changing"],
  ["setting-ignored", "claude 2.1.252..2.1.257", "bypassPermissions` has no effect"],
  ["usage-meaning", "claude 2.1.276..2.1.277", "`total_cost_usd` in `result` counts the session"],
  ["setting-other", "claude 2.1.218..2.1.358", "`effortLevel = low` takes effect"],
  ["cache-mark", "claude 2.1.228..2.1.234", "cache_control.type`"],
];

test.each(PAIRS)("%s: %s", (rule, pair, text) => {
  expect(changesIn(pair).flatMap((change) => (change.rule === rule ? textOf(change) : []))).toContainEqual(
    expect.stringContaining(text),
  );
});

// No recorded release has made a scenario fail or a hook lose its effect. The tests beside this one make up those pairs.
test("every rule has its pair", () => {
  expect(new Set(["verdict-worse", "hook-effect-lost", ...PAIRS.map(([rule]) => rule)])).toEqual(
    new Set(Object.keys(RULES)),
  );
});

test.each(["codex 0.146.0..0.146.1", "codex 0.157.0..0.157.1", "codex 0.159.0..0.159.2", "claude 2.1.263..2.1.266"])(
  "%s is no more than cosmetic",
  (pair) => {
    expect(changesIn(pair).flatMap((change) => (change.grade === "cosmetic" ? [] : textOf(change)))).toEqual([]);
  },
);

test("a field that one branch of a union requires is not called required", () => {
  const changes = changesIn("codex 0.155.1..0.157.0").filter((change) =>
    textOf(change).includes("UserInput(image).fileId"),
  );
  expect(changes.map(({ rule }) => rule)).toEqual(["field-new"]);
});

test("a field that moves to a type of its own is not called gone", () => {
  const breaking = changesIn("codex 0.172.0..0.177.3").filter(({ grade }) => grade === "breaking");
  expect(breaking.map(textOf).join()).not.toContain("DynamicToolCallResponse");
});

test("a kind that is gone from the stream is not called missing from the transcript", () => {
  expect(changesIn("claude 2.1.300..2.1.302").map(({ rule }) => rule)).not.toContain("kind-missing");
});

test("fields that are added to every hook are one change", () => {
  const changes = changesIn("claude 2.1.302..2.1.358").filter((change) => textOf(change).includes("context_window"));
  expect(changes.map(({ rule, area }) => [rule, area])).toEqual([["field-new", "hook"]]);
});

test("the fixtures give the changes that the published facts give", async () => {
  const { diff } = await diffReleases({
    agent: "claude",
    range: "2.1.237..2.1.251",
    corpus,
    against: corpus,
    scenarios: ["startup-dialogs"],
  });
  const ofDialogs = (changes) =>
    changes.filter(({ area, scenarios }) => area === "dialog" && /^startup/.test(scenarios[0]));
  expect(ofDialogs(diff.changes).map(textOf)).toEqual(ofDialogs(changesIn("claude 2.1.237..2.1.251")).map(textOf));
  expect(diff.changes[0].rule).toBe("dialog-default");
});

// The corpus holds a scenario twice for one version only where it was recorded in several versions of a terminal.
test.each([
  ["codex", "0.159.2"],
  ["claude", "2.1.285"],
])("two recordings of %s %s differ in nothing", async (agent, version) => {
  const { files } = await selectFixtures({ corpus, target: { agent, version }, scenarios: ["core"] });
  const recorded = (terminal) =>
    loadRelease({ agent, version, files: files.filter((file) => file.includes(terminal)) });
  const first = await recorded("/tmux-3.3a/");
  for (const terminal of ["/tmux-3.7c/", "/tmux-3.6a/"]) {
    const { compared, changes } = compareReleases(first, await recorded(terminal));
    expect([compared.length > 5, changes.map(textOf)]).toEqual([true, []]);
  }
});
