id: question-late-receipt
about: Only the receipt confirms an answer, however late in its 15 s it comes. The answer is never sent again.
only: codex
needs: [async-question]
model:
  - ask: { question: "How shall we travel?", blocking: false }
  - hold: thinking
  - { say: Still working, optional: true, repeat: true }
  - { when: By night train, say: "Done ${marker}" }
steps:
  - send: Ask me how to travel
  - wait: { held: thinking }
  - expect: { notified: question, text: "How shall we travel?", answerable: true }
  - answer: By night train
  - release: thinking
  - expect: { receipt: confirmed }
  - expect: { notified: completed, text: "Done ${marker}" }
synthetic:
  - name: late
    about: The receipt comes after 7.4 s, and the turn's end with it.
    faults:
      - delay: &receipt { type: rpc, where: { peer: client, direction: from-server }, contains: By night train }
        byMs: 7400
      - { delay: { type: rpc, where: { peer: client, message.method: turn/completed, synthetic: null } }, byMs: 7400 }
    expect: &confirmed
      - &once { check: answer.one-submission, intent: { kind: answer } }
      - { check: answer.confirmed, notice: { kind: answer, state: confirmed }, after: *receipt }
      - { check: answer.not-given-up, notice: { kind: answer, state: unconfirmed }, times: 0 }
  - name: rpc-error
    about: The request is answered with an error, and its receipt comes all the same.
    faults:
      - edit: { type: rpc, where: { peer: client }, has: message.result.turnId }
        set: { message.result: null, message.error: { code: -32603, message: Internal error } }
      - { delay: *receipt, byMs: 3000 }
    expect: *confirmed
  - name: early-completion
    about: The turn completes, and the receipt comes after that.
    faults:
      - { delay: *receipt, until: { type: rpc, where: { peer: client, message.method: turn/completed } }, byMs: 2000 }
    expect: *confirmed
  - name: never
    about: The request succeeds and no receipt comes.
    faults: [{ drop: *receipt }]
    thenMs: 15001
    expect: &unconfirmed
      - *once
      - { check: answer.not-confirmed, notice: { kind: answer, state: confirmed }, times: 0 }
      - { check: answer.unconfirmed, notice: { kind: answer, state: unconfirmed, reason: no_receipt } }
  - name: too-late
    about: The receipt comes after 16 s.
    faults: [{ delay: *receipt, byMs: 16000 }]
    expect: *unconfirmed
  - name: other-content
    about: The receipt has our client id and another answer.
    faults: [{ edit: *receipt, replace: { By night train: By ferry } }]
    thenMs: 15001
    expect: *unconfirmed
