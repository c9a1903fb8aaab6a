id: tall-pane
about: A pane of 1,000 rows, which tools use so that nothing scrolls away, is read like any other.
size: 120x1000
model:
  - hold: working
  - run: { command: touch approved.txt, approval: true }
  - say: Done ${marker}
steps:
  - checkpoint: { id: ready, running: false, draft: null }
  - send: Create a file
  - checkpoint: { id: working, held: working, draft: null }
  - release: working
  - checkpoint: { id: approval, surface: approval, shows: [touch approved.txt, 1. Yes], approval: { kind: command } }
  - expect: { notified: approval }
  - approve: once
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}", draft: null }
