id: question-async-idle
about: A non-blocking question outlives its turn, and its answer starts exactly one turn.
only: codex
needs: [async-question]
model:
  # The TUI can answer from 0.154.0.
  - only: &widget codex >=0.154.0
    ask: { question: "Ship it when?", blocking: false }
  - { only: *widget, hold: thinking }
  - { only: *widget, say: First turn over }
  - { only: *widget, when: Tomorrow, say: Queued answer heard }
  - ask: { question: "Which colour?", options: [Red, Blue], blocking: false }
  - say: Asked ${marker}
  - { when: Blue, say: "Done ${marker}" }
steps:
  - { only: *widget, submit: Ask me about shipping }
  - only: *widget
    wait: { held: thinking, shows: to answer }
  - { only: *widget, gesture: expand-question }
  - only: *widget
    checkpoint:
      id: free-text
      surface: question
      held: thinking
      shows: main prompt
      question: { text: "Ship it when?", options: [], blocking: false }
  - { only: *widget, paste: Tomorrow }
  - { only: *widget, gesture: queue }
  - only: *widget
    checkpoint: { id: queued, held: thinking, hides: main prompt, question: null }
  - { only: *widget, release: thinking }
  - only: *widget
    wait: { running: false, shows: Queued answer heard }
  - only: *widget
    observe:
      name: queued-answer-sent-by
      type: rpc
      where: { peer: tui, direction: to-server }
      contains: Tomorrow
      pick: message.method
      as: list
  - send: Ask me for a colour
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - expect: { notified: completed, text: "Asked ${marker}" }
  - checkpoint: { id: idle, running: false, shows: "Asked ${marker}" }
  - observe: { name: listed-after-its-turn, shows: to answer }
  - answer: Blue
  - expect: { receipt: confirmed }
  - answer: { values: [Red], outcome: refused, reason: already_submitted }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  - expect:
      check: one-turn-started
      agent: { type: rpc, where: { peer: tui, message.method: turn/started }, since: idle, as: count }
      equals: 1
  - expect:
      check: one-request
      agent: { type: model.request, where: { purpose: turn }, since: idle, as: count }
      equals: 1
notCovered:
  - only: codex <0.154.0
    what: An answer queued for the next turn. The TUI has no way to answer the question.
