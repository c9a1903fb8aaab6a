id: question-async
about: An answer to a non-blocking question steers the running turn and is confirmed by its receipt.
core: true
only: codex
needs: [async-question]
# The TUI can answer from 0.154.0. It goes first, since before 0.157.0 it keeps listing a question that a client answered.
model:
  - only: &widget codex >=0.154.0
    ask: &question { question: "Café or 茶?", options: [Café ☕, 茶], blocking: false }
  - { only: *widget, hold: first }
  # Before 0.162.0 an answer waits for the held response to end; later it abandons that response. The script suits both.
  - { only: *widget, say: Noted, optional: true, repeat: true }
  - { only: *widget, when: 茶, ask: *question }
  - { only: &plain codex <0.154.0, ask: *question }
  - hold: second
  - { say: Still working, optional: true, repeat: true }
  - { when: 茶, say: "Done ${marker}" }
steps:
  - send: Ask me before you go on
  - only: *widget
    checkpoint: { id: collapsed, held: first, shows: to answer, question: { blocking: false, collapsed: true } }
  - only: *widget
    expect: { notified: question, text: "Café or 茶?", answerable: true }
  - { only: *widget, gesture: expand-question }
  - only: *widget
    checkpoint:
      id: expanded
      surface: question
      held: first
      shows: 2. 茶
      question: { text: "Café or 茶?", options: [Café ☕, 茶], blocking: false, collapsed: false }
  - { only: *widget, type: "2" }
  - only: *widget
    wait: { event: { type: rpc, where: { peer: tui }, has: message.result.turnId } }
  - { only: *widget, release: first }
  - wait: { held: second }
  - only: *plain
    checkpoint: { id: plain-text, held: second, shows: "Café or 茶?", hides: to answer, question: null }
  - expect: { notified: question, text: "Café or 茶?", answerable: true }
  - answer: 茶
  - release: second
  - expect: { receipt: confirmed }
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  - observe: { name: still-listed-after-our-answer, shows: to answer }
  - only: *widget
    expect:
      check: same-envelope
      agent:
        type: rpc
        where: { peer: tui, message.method: turn/steer }
        pick: message.params.input.*.text
        mask: call_\d+
        as: list
      equalsMeasure:
        type: rpc
        where: { peer: client, message.method: turn/steer }
        pick: message.params.input.*.text
        mask: call_\d+
        as: list
  - expect: { check: no-interrupt, agent: { type: rpc, where: { message.method: turn/interrupt } }, equals: false }
notCovered:
  - only: *plain
    what: The comparison with the TUI's own answer. It shows the question as plain text, and has no way to answer it.
