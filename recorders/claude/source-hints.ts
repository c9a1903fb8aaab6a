import type { SourceHints } from "../source-hints.js";

export const sourceHints: SourceHints = {
  package: "@anthropic-ai/claude-code",
  sdk: /claude[-_](agent|code)[-_]sdk/,
  settingsFiles: {
    user: /settings\.json$/,
    project: /(?<!(~|HOME\}?)\/)\.claude\/settings\.json$/,
    local: /settings\.local\.json$/,
  },
  sameContent: {},
  symptoms: [
    { fact: /^PermissionRequest .*with no terminal/, at: /^PermissionRequest$/, needs: [/["' ](-p|--print)["' ]/] },
  ],
};
