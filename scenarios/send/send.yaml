id: send
about: One paste and one Enter give one native acceptance and one completion, and nothing is notified twice.
core: true
model:
  - hold: thinking
  - say: Done ${marker}
steps:
  - checkpoint: { id: ready, running: false, draft: null }
  - send: Reply with the marker
  - checkpoint: { id: working, held: thinking, shows: Reply with the marker, draft: null }
  - release: thinking
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}", draft: null }
  - controller: reconcile
  - controller: reconcile
  - controller: restart
  - expect: { quiet: true }
  - expect:
      turns:
        - { prompt: Reply with the marker, origin: human, status: completed, finalText: "Done ${marker}" }
