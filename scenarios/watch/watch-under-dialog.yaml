id: watch-under-dialog
about: A turn's first Watch arrives under a blocking dialog. It binds by the records alone, with no input.
needs: [blocking-question]
model:
  - run: { command: touch approved.txt, approval: true }
  - say: Created ${marker}
  - ask: { question: "Which colour?", options: [Red, Blue] }
  - say: Done ${marker}
steps:
  - submit: Create the file
  - checkpoint: { id: approval, surface: approval, shows: [touch approved.txt, 1. Yes] }
  - watch: under-approval
  - expect: { notified: approval, text: touch approved.txt, answerable: true }
  - controller: reconcile
  - expect: { quiet: true }
  - gesture: approve
  - expect: { notified: completed, text: "Created ${marker}" }
  - checkpoint: { id: approved, running: false, shows: "Created ${marker}" }
  - gesture: allow-questions
  - submit: Ask me for a colour
  - checkpoint: { id: question, surface: question, shows: ["Which colour?", 1. Red] }
  - watch: under-question
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - expect: { check: no-input, agent: { type: input, pick: by, as: set }, equals: [person] }
  - answer: Blue
  - expect: { receipt: confirmed }
  - expect: { notified: completed, text: "Done ${marker}" }
synthetic:
  - name: no-anchor
    about: With no record to read, each Watch is best effort. It still notifies of its dialog, and makes no input.
    faults:
      - edit: { type: command, where: { command.kind: attach } }
        set: { command.native: false }
    expect:
      - { check: watch.bound, notice: { kind: watch, mode: best-effort }, times: 2 }
      - check: watch.approval-once
        notice: { watch: under-approval, event: approval, mode: best-effort, answerable: false }
      - check: watch.question-once
        notice: { watch: under-question, event: question, mode: best-effort, answerable: false }
      - { check: watch.no-input, intent: {}, times: 0 }
