import valid from "semver/functions/valid.js";
import { PROFILES } from "../../profiles/agents.js";
import type { ConversationReader, Profile } from "../../profiles/profile.js";
import { CompatError } from "../../recorders/error.js";
import type { Handlers } from "./serve.js";

export function profileFor({ agent, version }: { agent: string; version: string }): Profile {
  const bind = Object.hasOwn(PROFILES, agent) && PROFILES[agent];
  if (!bind) {
    const hint = `Use ${Object.keys(PROFILES).join(" or ")}.`;
    throw new CompatError("usage", `No profile reads the agent "${agent}".`, { hint });
  }
  const exact = valid(version);
  if (exact) return bind(exact);
  throw new CompatError("usage", `"${version}" is not a version.`, { hint: "Give all three numbers, such as 1.2.3." });
}

const bindingOf = ({ id, match }: Profile) => ({ profile: { id, match } });

function conversationIn(records: unknown[], profile: Profile, reader: ConversationReader) {
  for (const record of records) reader.push(record);
  return { ...bindingOf(profile), ...reader.read(), turns: reader.all().flatMap((thread) => thread.turns) };
}

/** Our profiles, behind the protocol's three reading methods. */
export const OWN_READERS: Handlers = {
  screen(params) {
    const profile = profileFor(params);
    const ansi = params.ansi ?? params.text;
    if (ansi === undefined) throw new CompatError("usage", "A screen needs `ansi` or `text`.");
    return { ...bindingOf(profile), ...profile.readScreen({ ...params, ansi, title: params.title || null }) };
  },
  transcript(params) {
    const profile = profileFor(params);
    return conversationIn(params.records, profile, profile.transcriptReader());
  },
  rpc(params) {
    const profile = profileFor(params);
    if (!profile.rpcReader) throw new CompatError("usage", `${profile.agent} has no app-server.`);
    return conversationIn(params.records, profile, profile.rpcReader());
  },
};
