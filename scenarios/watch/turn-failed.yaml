id: turn-failed
about: A model error ends the turn as failed, never as completed.
core: true
model:
  # Claude Code sends a refused request up to four times.
  - fail: Scripted failure ${marker}
    repeat: true
steps:
  - send: This request will fail
  - expect: { notified: failed }
  - checkpoint: { id: failed, running: false, shows: "Scripted failure ${marker}" }
  - expect:
      turns:
        - { prompt: This request will fail, status: failed, finalText: null }
