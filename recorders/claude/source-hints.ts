import type { SourceHints } from "../source-hints.js";

export const sourceHints: SourceHints = {
  package: "@anthropic-ai/claude-code",
  sdk: /claude[-_](agent|code)[-_]sdk/,
  settingsFiles: {
    user: /settings\.json/,
    project: /(?<!(~|home\w*)\W{1,8})\.claude\W{1,5}settings\.json/i,
    local: /settings\.local\.json/,
  },
  sameContent: {},
  symptoms: [
    {
      fact: /^--append-system-prompt/,
      at: /^--append-system-prompt$/,
      needs: [/--resume|--continue/],
      unless: /system-prompt-snapshot/,
    },
    { fact: /^PermissionRequest .*with no terminal/, at: /^PermissionRequest$/, needs: [/["' ](-p|--print)["' ]/] },
  ],
};
