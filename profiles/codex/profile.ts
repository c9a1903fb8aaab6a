import type { Profile } from "../profile.js";
import { bindVersion } from "../version-table.js";
import { canAnswer, planAnswer, planDecision, planReply } from "./answer.js";
import { appServerReader } from "./conversation/app-server.js";
import { rolloutReader } from "./conversation/rollout.js";
import { streamReader } from "./conversation/stream.js";
import { readScreen, SPINNERS } from "./screen/read.js";
import { normalise, notAPrompt, planSend } from "./send.js";
import { statusProbe } from "./status-probe.js";
import { VERSIONS } from "./versions.js";

export function codexProfile(version: string): Profile {
  const { id, match, traits } = bindVersion(VERSIONS, version);
  return {
    id,
    match,
    agent: "codex",
    version,
    readScreen: (capture) => readScreen(capture, traits),
    spinners: SPINNERS,
    transcriptReader: rolloutReader,
    streamReader,
    rpcReader: appServerReader,
    statusProbe: statusProbe(traits),
    normalise,
    notAPrompt,
    planSend,
    canAnswer: (ask) => canAnswer(ask, traits),
    planAnswer: (ask, answers, context) => planAnswer(ask, answers, context, traits),
    planDecision,
    planReply,
  };
}
