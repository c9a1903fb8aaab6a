id: startup-dialogs
about: Onboarding, folder trust, key confirmation and model migration are read as start-up, never as ready.
ready: false
variants:
  - name: first-start
  # No scripted model can sign in, so this run ends at that dialog.
  - { name: sign-in, only: codex }
# Newer Codex releases ask for trust only in a repository.
setup: mkdir -p .git/objects .git/refs && echo 'ref:refs/heads/main' > .git/HEAD
launch:
  - only: claude
    env: { ANTHROPIC_API_KEY: scripted-key }
    config: { state: { hasCompletedOnboarding: null, projects: null } }
  # Each of these models has a successor in the release's own catalogue.
  - only: codex <0.157.0 variant first-start
    config: { config: { projects: null, model: gpt-5.4 } }
  - only: codex >=0.157.0 variant first-start
    config: { config: { projects: null, model: gpt-5.5 } }
  - only: variant sign-in
    config: { config: { model_provider: null } }
steps:
  - only: variant sign-in
    checkpoint: { id: sign-in, surface: startup, view: login, shows: Sign in with ChatGPT }
  - only: claude
    checkpoint: { id: theme, surface: startup, view: onboarding, shows: Dark mode }
  - only: &codex codex variant first-start
    checkpoint: { id: trust, surface: startup, view: trust, shows: [rust th, continue] }
  - controller: attach
  - send: { text: This must not be typed, outcome: refused, reason: startup_open }

  - only: claude
    gesture: confirm
  - only: claude
    checkpoint: { id: key, surface: startup, view: api-key, shows: use this API key }
  - only: claude
    gesture: confirm
  - only: claude
    checkpoint: { id: notes, surface: startup, view: onboarding, shows: Press Enter to continue }
  - only: claude
    gesture: confirm
  - only: claude
    checkpoint: { id: trust, surface: startup, view: trust, shows: I trust this folder }
  # "No, exit" comes first in these releases.
  - only: claude >=2.1.251
    gesture: next-option

  - only: *codex
    gesture: confirm
  - only: *codex
    checkpoint: { id: migration, surface: startup, view: model-migration, shows: Try new model }
  - only: *codex
    gesture: next-option
  - only: variant first-start
    gesture: confirm
  - only: variant first-start
    wait: { ready: true }
  - only: variant first-start
    checkpoint: { id: ready, running: false, draft: null }
