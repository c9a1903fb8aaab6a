id: interrupt-early
about: Esc before any output writes nothing and puts the prompt back in the composer. The next prompt ends the Watch.
only: claude
model:
  - hold: thinking
  - say: Done ${marker}
steps:
  - send: This one is taken back
  - checkpoint: { id: working, held: thinking, draft: null }
  - gesture: interrupt
  - checkpoint: { id: taken-back, running: false, shows: This one is taken back, draft: This one is taken back }
  # No record says that the turn is over, and an idle screen is no evidence.
  - controller: reconcile
  - controller: reconcile
  - expect: { quiet: true }
  - expect:
      check: nothing-written
      agent: { type: transcript, since: working, pick: record.type, match: "^(?:user|assistant|system)$", as: set }
      equals: []
  - send: Now reply with the marker
  - expect: { notified: interrupted, watch: m1 }
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}", draft: null }
  - expect:
      check: prompt-withdrawn
      agent: { type: model.request, since: taken-back, where: { purpose: turn }, contains: This one is taken back }
      equals: false
  - expect:
      turns:
        - { prompt: This one is taken back, status: interrupted, says: [] }
        - { prompt: Now reply with the marker, status: completed, finalText: "Done ${marker}" }
