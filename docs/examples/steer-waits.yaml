id: steer-waits
about: A message sent during a response waits for that response to end.
only: codex
model:
  - hold: first
  - { say: Noted, optional: true, repeat: true }
  - { when: Join this turn, say: "Done ${marker}" }
steps:
  - send: Start the work
  - wait: { held: first }
  - send: { text: Join this turn, outcome: dispatched }
  # That nothing happens cannot be waited for. A release that drops the response does so at once.
  - shell: sleep 2
  - release: first
  - wait: { shows: "Done ${marker}", running: false }
  - expect: { check: response-kept, agent: { type: model.end, where: { outcome: abandoned } }, equals: false }
