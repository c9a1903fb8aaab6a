id: copied-footer
about: A reply that is still streaming ends in a copy of the row that closes a turn. It is never read as idle.
only: codex with turn-end-mark
model:
  - stream: "It printed this row:\n\nWorked for 2s • 11:48\n"
  - hold: streaming
  - say: "\nDone ${marker}"
steps:
  - send: Quote the last row
  - checkpoint: { id: streaming, held: streaming, shows: Worked for 2s }
  - release: streaming
  - expect: { notified: completed }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
