id: launch-modes
about: What /status and a second client see of a shared server, an embedded one and the daemon that Codex manages.
only: codex
variants:
  - name: shared
  - name: embedded
  # Nothing listens at the start. A release that has no daemon then embeds its server.
  - name: managed
launch:
  - only: variant embedded
    args: [-c, model_reasoning_effort="low"]
    recipe: { server: embedded }
  - only: variant managed
    recipe: { server: managed }
model:
  - say: Done ${marker}
steps:
  - send: Reply with the marker
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}", draft: null }
  - submit: /status
  - wait: { shows: Token usage }
  - observe: { name: status-names-server, shows: "Server:" }
  - observe: { name: status-names-remote, shows: "Remote:" }
  - observe: { name: status-says-background, shows: Local background server }
  - gesture: show-session-id
  - only: codex <0.173.0
    checkpoint: { id: status, running: false, shows: "${sessionId}", status: [version, sessionId] }
  - only: codex >=0.173.0
    checkpoint: { id: status, surface: panel, view: status, shows: "${sessionId}", status: [version, sessionId] }
  - observe: { name: backend-is-a-process, type: process, where: { role: backend } }
  - observe:
      name: second-client-reads-turn
      type: rpc
      where: { peer: client, direction: from-server }
      contains: Done ${marker}
