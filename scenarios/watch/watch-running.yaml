id: watch-running
about: A second Watch joins mid-turn and binds the same turn, and each notifies once.
core: true
model:
  - hold: thinking
  - say: Done ${marker}
steps:
  - send: Take your time over this
  - checkpoint: { id: working, held: thinking }
  - watch: { id: late, turnOf: m1 }
  - controller: reconcile
  - expect: { quiet: true }
  - release: thinking
  - expect: { notified: completed, watch: m1, text: "Done ${marker}" }
  - expect: { notified: completed, watch: late, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
