import type { Profile } from "../profile.js";
import { bindVersion } from "../version-table.js";
import { canAnswer, planAnswer, planDecision } from "./plans/answer.js";
import { planSend } from "./plans/send.js";
import { normalise, notAPrompt } from "./prompt.js";
import { SPINNERS } from "./screen/activity.js";
import { readScreen } from "./screen/read.js";
import { streamReader } from "./stream.js";
import { transcriptReader } from "./transcript/reader.js";
import { VERSIONS } from "./versions.js";

export function claudeProfile(version: string): Profile {
  const { id, match, traits } = bindVersion(VERSIONS, version);
  return {
    id,
    match,
    agent: "claude",
    version,
    readScreen,
    spinners: SPINNERS,
    transcriptReader: () => transcriptReader(version),
    streamReader,
    rpcReader: null,
    normalise,
    notAPrompt,
    planSend,
    canAnswer,
    planAnswer: (ask, answers) => ({ moves: planAnswer(traits, ask, answers) }),
    planDecision,
  };
}
