id: status-overtaken
about: Assistant text follows the card of /status, so that frame binds nothing. A fresh probe then does.
only: codex
model:
  - hold: thinking
  - say: Done ${marker}
steps:
  - send: Take your time over this
  - wait: { held: thinking }
  - probe: { id: first, outcome: asked }
  - release: thinking
  - wait: { running: false }
  - only: &card codex <0.173.0
    checkpoint: { id: overtaken, running: false, shows: ["Done ${marker}", "${sessionId}"], status: [] }
  - only: *card
    probe: { id: first, outcome: stopped, reason: no_card, presses: [] }
  # Nothing can follow the modal that /status is from 0.173.0.
  - only: codex >=0.173.0
    probe: { id: first, presses: [Left, Escape] }
  - expect: { notified: completed, text: "Done ${marker}" }
  - probe: { id: fresh }
  - only: *card
    checkpoint: { id: fresh, running: false, draft: null, status: [version, sessionId] }
  - only: codex >=0.173.0
    checkpoint: { id: closed, running: false, draft: null, status: [] }
