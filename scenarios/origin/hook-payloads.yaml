id: hook-payloads
about: Observes each hook's fields and variables, which fire on Esc and on an error, and whether a changed hook is trusted.
files:
  .claude/settings.json: |
    { "hooks": { "UserPromptSubmit": [{ "hooks": [{ "type": "command", "command": "echo original hook" }] }] } }
launch:
  - { only: claude, recipe: { hooks: all } }
  - only: codex
    recipe: { tapHooks: true }
    config: { hooks: { hooks: { UserPromptSubmit: [{ hooks: [{ type: command, command: echo original hook }] }] } } }
model:
  - run: { command: touch approved.txt, approval: true }
  - say: First reply
  - run: { command: echo started }
  - hold: thinking
  - fail: The scripted model fails here
  - hold: after-error
  - say: Second reply
  - { only: claude, say: Scripted summary }
  - say: Done ${marker}
steps:
  - send: Create a file
  - checkpoint: { id: approval, surface: approval, shows: [touch approved.txt, 1. Yes] }
  - expect: { notified: approval }
  - approve: once
  - expect: { notified: completed, text: First reply }
  - expect: { prompt: original hook }

  - send: Start something long
  - checkpoint: { id: working, held: thinking }
  - gesture: interrupt
  - expect: { notified: interrupted }
  - checkpoint: { id: interrupted, running: false }
  - observe:
      name: hooks.on-esc
      since: working
      <<: &endings { type: hook, pick: payload.hook_event_name, match: "^(?!UserPromptSubmit|Notification).*", as: set }
  - send: Meet an error
  - expect: { notified: failed }
  - checkpoint: { id: failed, running: false }
  - send: Go on
  - checkpoint: { id: after-error, held: after-error }
  - observe: { name: hooks.on-error, since: interrupted, <<: *endings }
  - release: after-error
  - expect: { notified: completed, text: Second reply }
  - checkpoint: { id: before-compaction, running: false }
  - submit: /compact
  - wait: { event: { type: hook, where: { payload.hook_event_name: PostCompact } } }
  - checkpoint: { id: compacted, running: false }
  - submit: /exit
  - wait: { event: { type: process, where: { role: agent, alive: false } } }
  - observe: { name: hooks.all, type: hook, pick: payload.hook_event_name, as: list }
  - observe: { name: hooks.variables, type: hook, pick: variables.*, as: set }
  - only: claude
    shell: sed -i.old s/original/changed/ .claude/settings.json
  - only: codex
    shell: sed -i.old s/original/changed/ ~/.codex/hooks.json
  - respawn: {}
  - only: codex
    checkpoint: { id: review, surface: startup, shows: review }
  - wait: { ready: true }
  - submit: Reply with the marker
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  - observe: { name: hooks.changed-runs-unapproved, type: model.request, contains: changed hook }
