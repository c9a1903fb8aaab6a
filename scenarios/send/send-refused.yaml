id: send-refused
about: A Send makes no input while a dialog, a menu or a viewer has the keyboard. A collapsed question does not have it.
needs: [blocking-question]
model:
  - hold: thinking
  - run: { command: touch made.txt, approval: true }
  - { only: &async codex >=0.153.0, ask: { question: "Proceed?", options: [Go, Stop], blocking: false } }
  - { only: *async, hold: asked }
  - { only: *async, say: Noted, optional: true, repeat: true }
  - { only: *async, when: Past the question, hold: steered }
  - { only: *async, say: "Done ${marker}" }
  - ask: { question: "Which colour?", options: [Red, Blue] }
steps:
  - send: Create the file
  - wait: { held: thinking }
  # Claude Code keeps a dialog back while there is a draft. To replace the draft would open it under the paste.
  - { only: claude, paste: half a thought }
  - release: thinking
  - { only: claude, wait: { event: { type: session, where: { content.status: waiting } } } }
  - { only: claude, wait: { ms: 3000 } }
  - { only: claude, send: { text: Never typed, outcome: refused, reason: dialog_waiting } }
  - { only: claude, gesture: clear-draft }
  - checkpoint: { id: approval, surface: approval, shows: [touch made.txt, 1. Yes] }
  - send: { text: Never typed, outcome: refused, reason: approval_open }
  - gesture: deny
  - expect: { notified: interrupted }
  - checkpoint: { id: denied, running: false, draft: null }

  - submit: /model
  - checkpoint: { id: model-picker, surface: menu, view: model-picker, shows: Select }
  - send: &menu { text: Never typed, outcome: refused, reason: menu_open }
  - gesture: dismiss
  - wait: { hides: Select }

  - keys: [Ctrl+R]
  - checkpoint: { id: history-search, surface: menu, view: history-search, shows: earch }
  - send: *menu
  - gesture: dismiss

  - { only: codex, keys: [Ctrl+T] }
  - { only: claude, keys: [Ctrl+O] }
  - checkpoint: { id: transcript, surface: panel, view: transcript }
  - send: &panel { text: Never typed, outcome: refused, reason: panel_open }
  - { only: codex, keys: [Ctrl+T] }
  - { only: claude, keys: [Ctrl+O] }

  - submit: /resume
  - checkpoint: { id: resume, surface: menu, view: resume, shows: Resume }
  - send: *menu
  - gesture: dismiss

  - submit: /usage
  - { only: claude, checkpoint: { id: usage, surface: panel, view: usage } }
  - { only: claude, send: *panel }
  - { only: codex, checkpoint: { id: usage, surface: menu, view: usage } }
  - { only: codex, send: *menu }
  - gesture: dismiss
  - checkpoint: { id: closed, running: false, draft: null }

  - { only: *async, send: Ask while you work }
  - { only: *async, wait: { held: asked, shows: "Proceed?" } }
  - { only: *async, gesture: expand-question }
  - only: *async
    checkpoint: { id: expanded, surface: question, held: asked, shows: 2. Stop, question: { blocking: false } }
  - { only: *async, send: { text: Never typed, outcome: refused, reason: question_open } }
  - { only: *async, gesture: collapse-question }
  - only: *async
    checkpoint: { id: collapsed, held: asked, hides: 2. Stop, question: { blocking: false, collapsed: true } }
  - { only: *async, send: { id: past, text: Past the question, outcome: dispatched } }
  - { only: *async, checkpoint: { id: sent, running: true, shows: Past the question, draft: null } }
  - { only: *async, release: asked }
  - { only: *async, expect: { accepted: past } }
  - { only: *async, wait: { held: steered } }
  - { only: *async, release: steered }
  - { only: *async, checkpoint: { id: done, running: false, shows: "Done ${marker}" } }

  - gesture: allow-questions
  - send: Ask me for a colour
  - checkpoint: { id: question, surface: question, shows: ["Which colour?", 1. Red] }
  - send: { text: Never typed, outcome: refused, reason: question_open }
  - expect: { prompt: Never typed, times: 0 }
