id: tools-by-model
about: Observes which tools the agent has with a small, older model. They differ from those of the default model.
only: claude
terminal: false
model:
  - say: Done ${marker}
steps:
  - spawn: { prompt: Say that you are done, args: [--model, claude-haiku-4-5] }
  - wait: { exited: true }
  - expect: { stream: [{ status: completed, finalText: "Done ${marker}" }] }
