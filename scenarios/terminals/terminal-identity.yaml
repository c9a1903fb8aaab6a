id: terminal-identity
about: Output and a resize keep the pane's identity. A replaced pane or server does not, and gets no input.
model:
  - say: First reply
  - say: Done ${marker}
steps:
  - send: Make some output
  - expect: { notified: completed, text: First reply }
  - resize: 100x32
  - checkpoint: { id: resized, running: false, shows: First reply }
  - send: Reply with the marker
  - expect: { notified: completed, text: "Done ${marker}" }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  # The recorder logs an identity whenever any part of it changes.
  - expect: { check: identity-kept, agent: { type: process, where: { role: agent }, as: count }, equals: 1 }

  - respawn: { in: new-pane, argv: [sh, -c, echo Another pane; exec cat] }
  - wait: { shows: Another pane }
  - expect: { check: pane-replaced, agent: &panes { type: process, pick: pane, as: distinct }, equals: 2 }
  - send: { text: Meant for the first pane, outcome: refused, reason: process_replaced }

  # A new server numbers its panes from the start, so this one has the first one's number.
  - controller: attach
  - respawn: { in: new-server, argv: [sh, -c, echo Another server; exec cat] }
  - wait: { shows: Another server }
  - expect: { check: server-replaced, agent: *panes, equals: 3 }
  - send: { text: Meant for the second pane, outcome: refused, reason: process_replaced }
