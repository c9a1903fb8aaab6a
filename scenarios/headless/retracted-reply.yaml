id: retracted-reply
about: The model refuses midway, and another takes over. What the first had said is retracted, and is in no reading.
only: claude
terminal: false
launch:
  # Otherwise only the vendor's own categories of refusal change the model, and the same model is first asked again.
  - env: { ANTHROPIC_MODEL: fable, CLAUDE_CODE_REFUSAL_FALLBACK_CATCH_ALL: "1", CLAUDE_CODE_DISABLE_REFUSAL_RETRY: "1" }
model:
  - { say: First words, more: true }
  - { say: Refused words, end: refusal }
  - say: Done ${marker}
steps:
  - spawn: { id: lines, prompt: Begin }
  - wait: { exited: true }
  - expect: { agent: { type: child.line, has: record.retracted_message_uuids.0 }, check: retracts }
  - expect: { stream: [{ status: completed, finalText: "Done ${marker}" }] }
  - expect: { turns: [{ prompt: Begin, status: completed, says: ["Done ${marker}"] }] }
