id: question-cold-attach
about: A client that connects after the question was asked finds it, and skips the one of an older, finished turn.
only: codex
needs: [async-question]
model:
  - ask: { question: "Which size?", options: [Small, Large], blocking: false }
  - say: First turn over
  - ask: { question: "Which colour?", options: [Red, Blue], blocking: false }
  - hold: thinking
  - { say: Still working, optional: true, repeat: true }
  - { when: Blue, say: "Done ${marker}" }
steps:
  - action: { name: disconnect }
  - submit: Ask me for a size
  - checkpoint: { id: older, running: false, shows: First turn over }
  - submit: Ask me for a colour
  - wait: { held: thinking, shows: "Which colour?" }
  - expect: { check: cold, agent: { type: rpc, where: { peer: client }, contains: Which }, equals: false }
  - action: { name: reconnect }
  - controller: attach
  - watch: late
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - answer: Blue
  - release: thinking
  - expect: { receipt: confirmed }
  - expect: { notified: completed, text: "Done ${marker}" }
