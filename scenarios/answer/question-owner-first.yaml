id: question-owner-first
about: The person at the terminal answers first, so the controller's answer is refused and makes no input.
needs: [blocking-question]
model:
  - ask: { question: "Which colour?", options: [Red, Blue] }
  - hold: thinking
  - say: Done ${marker}
steps:
  - gesture: allow-questions
  - send: Ask me for a colour
  - checkpoint: { id: question, surface: question, shows: ["Which colour?", 1. Red] }
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - gesture: first-option
  - checkpoint: { id: answered, held: thinking, hides: 1. Red, question: null }
  - answer: { values: [Blue], outcome: refused, reason: already_resolved }
  - release: thinking
  - expect: { notified: completed, text: "Done ${marker}" }
  - answer: { values: [Blue], outcome: refused, reason: already_resolved }
  - expect: { result: Red }
  - expect: { result: Blue, times: 0 }
