id: launch-screens
about: Inline rendering is read rightly in each state. Observes which states keep moving, and which of a user's settings bring up a dialog at the start.
survey: [inline, motion]
look: default
variants:
  - name: inline
  - name: motion
  - { name: own-settings, only: claude }
files:
  start.sh: |
    cp first-state.json ~/.claude/.claude.json
    echo "$1" > ~/.claude/settings.json
    IS_SANDBOX=1 exec claude
launch:
  - { only: claude variant inline, config: { settings: { tui: default } } }
  - { only: codex variant inline, args: [--no-alt-screen] }
model:
  - { only: &tour [variant inline, variant motion], hold: working }
  - { only: *tour, run: { command: touch approved.txt, approval: true } }
  - { only: *tour, say: "One ${marker}" }
  - only: *tour
    ask:
      { question: "Which colour?", options: [Red, Blue], also: [{ question: "Which size?", options: [Small, Large] }] }
  - { only: *tour, say: "Two ${marker}" }
steps:
  - { only: *tour, checkpoint: { id: ready, running: false, draft: null } }
  - { only: *tour, submit: Create a file }
  - { only: *tour, checkpoint: { id: working, held: working, draft: null } }
  - { only: &motion variant motion, observe: { name: moves.working, moves: true } }
  - { only: *tour, release: working }
  - { only: *tour, checkpoint: { id: approval, surface: approval, shows: [touch approved.txt, 1. Yes] } }
  - { only: *motion, observe: { name: moves.approval, moves: true } }
  - { only: *tour, gesture: approve }
  - { only: *tour, checkpoint: { id: done, running: false, shows: "One ${marker}", draft: null } }
  - { only: *motion, observe: { name: moves.idle, moves: true } }
  - { only: *tour, gesture: allow-questions }
  - { only: *tour, submit: Ask me two things }
  - { only: *tour, checkpoint: { id: question, surface: question, shows: ["Which colour?", 1. Red] } }
  - { only: *motion, observe: { name: moves.question, moves: true } }
  - { only: *tour, gesture: first-option }
  - { only: *tour, checkpoint: { id: second-question, surface: question, shows: ["Which size?", 1. Small] } }
  - { only: *tour, gesture: first-option }
  - {
      only: &review [claude variant inline, claude variant motion],
      checkpoint: { id: review, surface: question, shows: Submit answers },
    }
  - { only: *review, gesture: confirm }
  - { only: *tour, checkpoint: { id: answered, running: false, shows: "Two ${marker}" } }
  - { only: variant inline, submit: /status }
  - { only: variant inline, gesture: show-session-id }
  - only: variant inline with status-card
    checkpoint: { id: status, running: false, shows: "${sessionId}", status: [version, sessionId] }
  - only: variant inline without status-card
    checkpoint: { id: status, surface: panel, view: status, shows: "${sessionId}", status: [version, sessionId] }

  # Each start has the state of the first, and no flags. Watching for motion lets a late dialog appear.
  - { only: &own variant own-settings, shell: cp ~/.claude/.claude.json first-state.json }
  - only: *own
    respawn: { in: new-pane, argv: [sh, start.sh, '{"permissions":{"defaultMode":"default"}}'] }
  - &drawn { only: *own, wait: { shows: ❯ } }
  - &rested { only: *own, observe: { name: moves.start, moves: true, stable: false } }
  - { only: *own, observe: { name: start.default-mode, rows: &dialog "^❯ .|[?]$" } }
  - only: *own
    respawn: { in: new-pane, argv: [sh, start.sh, '{"permissions":{"defaultMode":"acceptEdits"}}'] }
  - *drawn
  - *rested
  - { only: *own, observe: { name: start.accept-edits, rows: *dialog } }
  - only: *own
    respawn: { in: new-pane, argv: [sh, start.sh, '{"permissions":{"defaultMode":"bypassPermissions"}}'] }
  - *drawn
  - *rested
  - { only: *own, observe: { name: start.bypass, rows: *dialog } }
  - only: *own
    respawn: { in: new-pane, argv: [sh, start.sh, '{"model":"claude-sonnet-4-5","tui":"default"}'] }
  - *drawn
  - *rested
  - { only: *own, observe: { name: start.older-model, rows: *dialog } }
  - {
      only: *own,
      expect: { agent: { type: observation, where: { name: start.bypass }, has: value.0 }, check: sees-a-dialog },
    }
observations:
  start.default-mode:
    topic: traps
    says: "With `defaultMode: default` in the user's settings, the first start with the default model stops at a dialog: {value}."
    when:
      {
        "[]": "With `defaultMode: default` in the user's settings, the first start with the default model brings up no dialog.",
      }
  start.accept-edits:
    topic: traps
    says: "With `defaultMode: acceptEdits` in the user's settings, the first start with the default model stops at a dialog: {value}."
    when:
      {
        "[]": "With `defaultMode: acceptEdits` in the user's settings, the first start with the default model brings up no dialog.",
      }
  start.bypass:
    topic: traps
    says: "With `defaultMode: bypassPermissions` in the user's settings, the start stops at a dialog: {value}."
    when: { "[]": "With `defaultMode: bypassPermissions` in the user's settings, the start brings up no dialog." }
  start.older-model:
    topic: traps
    says: "With an older `model` and `tui: default` in the user's settings, the start stops at a dialog: {value}."
    when: { "[]": "With an older `model` and `tui: default` in the user's settings, the start brings up no dialog." }
  moves.working:
    topic: activity
    when:
      "true": While the model works, the screen keeps changing.
      "false": While the model works, the screen stays still.
  moves.approval:
    topic: activity
    when:
      "true": In the renderer that it starts in, while a command's approval is open, the screen keeps changing, so a wait for a still screen never ends.
      "false": In the renderer that it starts in, while a command's approval is open, the screen stays still.
  moves.question:
    topic: activity
    when:
      "true": While a question is open, the screen keeps changing, so a wait for a still screen never ends.
      "false": While a question is open, the screen stays still.
  moves.idle:
    topic: activity
    when:
      "true": After a turn, the screen keeps changing, so a wait for a still screen never ends.
      "false": After a turn, the screen stays still.
