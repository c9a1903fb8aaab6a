id: watch-multi-message
about: Every message of a turn with tool calls belongs to that turn and none to the next. An early one does not end it.
model:
  - stream: Early ${marker}
  - run: { command: echo one }
  - stream: Halfway there
  - run: { command: echo two }
  - hold: thinking
  - say: That was the last step
  - say: Nothing more to add
steps:
  - send: Work in several steps
  - checkpoint: { id: working, held: thinking, shows: Halfway there }
  - controller: reconcile
  - expect: { quiet: true }
  - release: thinking
  - expect: { notified: completed, text: That was the last step }
  - checkpoint: { id: first-done, running: false, shows: That was the last step }
  - send: Is there anything else
  - expect: { notified: completed, text: Nothing more to add }
  - expect:
      turns:
        - prompt: Work in several steps
          status: completed
          says: ["Early ${marker}", Halfway there, That was the last step]
          hears: [{ text: Work in several steps }]
          finalText: That was the last step
        - { prompt: Is there anything else, status: completed, says: [Nothing more to add] }
