id: ghost-text
about: A placeholder or a suggestion is no draft, and the same words typed are one, wherever the cursor is.
launch:
  - only: claude
    env: { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "true" }
    config: { settings: { promptSuggestionEnabled: null } }
model:
  - only: claude
    say: First ${marker}
  - only: claude
    say: Second ${marker}
steps:
  - checkpoint: { id: placeholder, running: false, draft: null }
  # Early releases pick another placeholder at random.
  - only: codex
    observe: { name: fixed-placeholder, shows: &placeholder Ask Codex to do anything }
  - only: codex
    paste: *placeholder
  - only: codex
    checkpoint: { id: typed, running: false, shows: *placeholder, draft: *placeholder }
  - only: codex
    keys: [Home]
  - only: codex
    checkpoint: { id: cursor-at-start, running: false, draft: *placeholder }

  # Claude Code asks the model for a suggestion from the second turn on.
  - only: claude
    send: One
  - only: claude
    expect: { notified: completed }
  - only: claude
    send: Two
  - only: claude
    checkpoint: { id: suggestion, running: false, shows: ["Second ${marker}", &ghost run the tests], draft: null }
  - only: claude
    paste: *ghost
  - only: claude
    checkpoint: { id: typed, running: false, shows: *ghost, draft: *ghost }
  - only: claude
    keys: [Home]
  - only: claude
    checkpoint: { id: cursor-at-start, running: false, draft: *ghost }
