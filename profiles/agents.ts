import { claudeProfile } from "./claude/profile.js";
import { codexProfile } from "./codex/profile.js";
import type { Profile } from "./profile.js";

/** Each agent's way to bind a profile to an exact version. */
export const PROFILES: Record<string, (version: string) => Profile> = { codex: codexProfile, claude: claudeProfile };
