id: question-async
about: An answer to a non-blocking question steers the running turn and is confirmed by its receipt.
core: true
only: codex
needs: [async-question]
model:
  - ask: { question: "Café or 茶?", options: [Café ☕, 茶], blocking: false }
  - hold: first
  # Up to 0.160.0 an answer waits for the held response to end; later it abandons that response. The script suits both.
  - say: Noted
    optional: true
    repeat: true
  - when: 茶
    ask: { question: "Café or 茶?", options: [Café ☕, 茶], blocking: false }
  - hold: second
  - say: Done ${marker}
    repeat: true
steps:
  - send: Ask me before you go on
  - checkpoint: { id: collapsed, held: first, shows: "Café or 茶?", question: { blocking: false, collapsed: true } }
  - expect: { notified: question, text: "Café or 茶?", answerable: true }
  - answer: 茶
  - release: first
  - expect: { receipt: confirmed }
  # The same question again, answered at the terminal, shows the envelope that the TUI itself sends.
  - wait: { held: second }
  - expect: { notified: question, text: "Café or 茶?" }
  - gesture: expand-question
  - checkpoint:
      id: expanded
      surface: question
      held: second
      shows: 2. 茶
      question: { text: "Café or 茶?", options: [Café ☕, 茶], blocking: false, collapsed: false }
  - type: "2"
  - wait: { event: { type: rpc, where: { peer: tui, message.method: turn/steer } } }
  - release: second
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  - expect:
      check: same-envelope
      agent:
        {
          type: rpc,
          where: { peer: tui, message.method: turn/steer },
          pick: message.params.input.*.text,
          mask: call_\d+,
          as: list,
        }
      equalsMeasure:
        {
          type: rpc,
          where: { peer: client, message.method: turn/steer },
          pick: message.params.input.*.text,
          mask: call_\d+,
          as: list,
        }
  - expect: { check: no-interrupt, agent: { type: rpc, where: { message.method: turn/interrupt } }, equals: false }
