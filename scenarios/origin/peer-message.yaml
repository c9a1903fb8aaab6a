id: peer-message
about: A message from a second instance has origin peer, never human. Observes what becomes of the same message again.
only: claude
needs: [peer-messages]
launch:
  - args: [--name, receiver]
model:
  - { when: Hello from a peer, say: First reply }
  - { when: Hello from a peer, optional: true, say: Heard again }
  - { when: Something else, say: "Done ${marker}" }
others:
  - instance: sender
    launch:
      - args: [--name, sender]
    model:
      - &hello
        call: { tool: SendMessage, input: { to: receiver, summary: A greeting, message: Hello from a peer } }
      - say: Sent once
      - *hello
      - say: Sent twice
      - call: { tool: SendMessage, input: { to: receiver, summary: Another message, message: Something else } }
      - say: Sent another
steps:
  - { instance: sender, submit: Greet the receiver }
  - { instance: sender, wait: { shows: Sent once, running: false } }
  - checkpoint: { id: received, running: false, shows: First reply, draft: null }
  - expect:
      turns:
        - prompt: Hello from a peer
          origin: peer
          status: completed
          hears: [{ text: Hello from a peer, origin: peer, sender: sender }]
  - { instance: sender, submit: Greet it again }
  - { instance: sender, wait: { shows: Sent twice, running: false } }
  - checkpoint: { id: repeated, running: false }
  # Messages arrive in order, so once this one has, the repeat is not still on its way.
  - { instance: sender, submit: Send another message }
  - { instance: sender, wait: { shows: Sent another, running: false } }
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
  - observe: { name: peer.repeat-delivered, type: model.step, where: { text: Heard again } }
  - observe: { name: peer.told, type: model.request, where: { instance: sender }, pick: results.*.output, as: set }
