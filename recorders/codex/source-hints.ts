import type { SourceHints } from "../source-hints.js";

export const sourceHints: SourceHints = {
  package: "@openai/codex",
  sdk: /codex[-_]sdk/,
  settingsFiles: { user: /config\.toml/, project: /\.codex\W{1,5}config\.toml/ },
  sameContent: {
    "event_msg:user_message": [["response_item", "message", "user"]],
    "event_msg:agent_message": [
      ["response_item", "message", "assistant"],
      ["task_complete", "last_agent_message"],
    ],
    "event_msg:agent_reasoning": [["response_item", "reasoning"]],
    "event_msg:context_compacted": [["compacted"]],
  },
  symptoms: [
    {
      fact: /^auth\.json/,
      at: /^base_url$|\bbase_url(?= ?=)/,
      setIn: /^\[?model_providers\b/m,
      needs: [/auth\.json/, /OPENAI_API_KEY/, /model_providers/],
      unless: /requires_openai_auth\W+(\w+\()?true|env_key|bearer_token|http_headers/i,
    },
    { fact: /^notify\.messages/, at: /agent-turn-complete|last-assistant-message/, needs: [], unless: /thread[-_]id/ },
  ],
};
