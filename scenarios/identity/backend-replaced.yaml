id: backend-replaced
about: The backend restarts as another release while a question is open. Reading goes on, and the offer to answer lapses.
only: codex
needs: [blocking-question]
releases: [neighbour]
launch:
  # Without these, this front end turns down the next recorded backend.
  - only: codex 0.160.0
    config: { config: { features: { api_key_model_discovery: false, mcp_oauth_refresh_coordination: false } } }
model:
  - ask: { question: "Which colour?", options: [Red, Blue] }
  - say: Done ${marker}
steps:
  - gesture: allow-questions
  - send: Ask me for a colour
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - checkpoint: { id: question, surface: question, shows: ["Which colour?", 1. Red] }
  - action: { name: replace-backend, input: { version: neighbour } }
  # These front ends exit when they lose their backend.
  - only: &exits codex <0.153.0
    wait: { event: { type: process, where: { role: agent, alive: false } } }
  - only: *exits
    answer: { values: [Blue], outcome: refused, reason: process_exited }
  - only: *exits
    respawn: {}
  - only: &reconnects codex >=0.153.0
    answer: { values: [Blue], outcome: refused, reason: backend_changed }
  - only: codex >=0.153.0 <0.160.0
    wait: { shows: Reconnected }
  # The notice of reconnecting is gone in a moment on these, or on their neighbour's backend.
  - only: codex >=0.160.0
    wait: { shows: Conversation interrupted }
  - wait: { ready: true }
  - only: *exits
    controller: attach
  - checkpoint: { id: replaced, running: false, hides: 1. Red, draft: null, question: null }
  - send: Now reply with the marker
  - expect: { notified: completed, text: "Done ${marker}" }
  - expect: { result: Blue, times: 0 }
  - observe: { name: backends, type: process, where: { role: backend }, pick: version, as: set }
