id: send-narrow
about: At 70 and at 50 columns a Send binds its turn by its one acceptance, with no need of /status.
size: 70x29
model:
  - hold: first
  - say: Seventy ${marker}
  - hold: second
  - say: Fifty ${marker}
steps:
  - checkpoint: { id: ready-70, running: false, draft: null }
  - send: A request that is too long for one row of a narrow pane, so that the composer has to wrap it
  - checkpoint: { id: working-70, held: first, shows: has to wrap it, draft: null }
  - release: first
  - expect: { notified: completed, text: "Seventy ${marker}" }
  - checkpoint: { id: done-70, running: false, shows: "Seventy ${marker}", draft: null }
  - resize: 50x29
  - send: Read https://example.com/a/path/that/is/longer/than/the/pane/is/wide and report back
  - checkpoint: { id: working-50, held: second, shows: report back, draft: null }
  - release: second
  - expect: { notified: completed, text: "Fifty ${marker}" }
  - checkpoint: { id: done-50, running: false, shows: "Fifty ${marker}", draft: null }
