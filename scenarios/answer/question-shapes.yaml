id: question-shapes
about: Free text, multi-select, several questions and long labels are read and answered. Any other shape is notify-only.
needs: [blocking-question]
model:
  # A non-blocking answer can name several questions from 0.157.0.
  - only: &async codex >=0.154.0
    ask: { question: "Which day?", options: [Monday, Friday], also: [{ question: "What time?" }], blocking: false }
  - { only: *async, say: Asked }
  - { only: &envelope codex >=0.157.0, when: At noon, say: Heard both }
  - ask: { question: "Which colour?", options: [Red, Blue] }
  - ask:
      question: &long Which of these two routes shall we take, given that the first is slow and the second is not yet safe?
      options: &routes
        - Follow the river north past the old mill, cross at the second bridge and then climb to the ridge
        - &coast Take the coast road south as far as the lighthouse, then wait for the morning ferry to the island
      also: [{ question: "Which size?", options: [Small, Large] }]
  - only: claude
    ask: { question: "Which toppings?", options: [Olives, "Salt, coarse", Basil], multiSelect: true }
  # The dialog for previews has other keys. Releases with the new layout refuse the call.
  - only: claude
    call:
      tool: AskUserQuestion
      input:
        questions:
          - question: Which layout?
            header: Layout
            multiSelect: false
            options:
              - { label: Wide, description: One row, preview: "[a] [b]" }
              - { label: Tall, description: One column, preview: "[a]\n[b]" }
  - { only: &no-previews claude >=2.1.339, say: "Done ${marker}" }
  - only: codex
    ask: { question: "Which token?", options: [Stored, New], secret: true }
steps:
  - { only: *async, send: Ask me for a date }
  - only: *envelope
    expect: { notified: question, text: "Which day?\nWhat time?", answerable: true }
  - only: codex >=0.154.0 <0.157.0
    expect: { notified: question, answerable: false, reason: shape_not_answerable }
  - only: *async
    expect: { notified: completed, text: Asked }
  - only: *envelope
    answer: { values: [Friday, At noon] }
  - only: *envelope
    expect: { receipt: confirmed }
  - only: *envelope
    wait: { shows: Heard both }
  - only: *async
    wait: { running: false }

  - gesture: allow-questions
  - send: Ask me everything
  - checkpoint: { id: single, surface: question, shows: 1. Red, question: { options: [Red, Blue], multiSelect: false } }
  - expect: { notified: question, text: "Which colour?", answerable: true }
  - answer: { values: [[Red, Blue]], outcome: refused, reason: answer_does_not_fit }
  - answer: Teal, or 青緑
  - expect: { receipt: confirmed }
  - expect: { result: "Teal, or 青緑" }

  - checkpoint:
      id: several
      surface: question
      shows: 2. Take the coast road
      question: { text: *long, options: *routes, selected: 0 }
  - expect: { notified: question, answerable: true }
  - answer: { values: [*coast], outcome: refused, reason: answer_does_not_fit }
  - answer: { values: [*coast, Large] }
  - expect: { receipt: confirmed }
  - expect: { result: *coast }
  - expect: { result: Large }

  - only: claude
    checkpoint:
      id: multi-select
      surface: question
      shows: ["Which toppings?", Basil]
      question: { text: "Which toppings?", options: [Olives, "Salt, coarse", Basil], multiSelect: true }
  - only: claude
    expect: { notified: question, text: "Which toppings?", answerable: true }
  - only: claude
    answer: { values: [["Salt, coarse", Basil, Capers]] }
  - only: claude
    expect: { receipt: confirmed }
  - only: claude
    expect: { result: Capers }

  - only: claude <2.1.339
    checkpoint:
      id: previews
      surface: question
      shows: ["Which layout?", 1. Wide]
      question: { text: "Which layout?", options: [Wide, Tall], selected: 0 }
  - only: codex
    checkpoint:
      { id: secret, surface: question, shows: ["Which token?", 1. Stored], question: { text: "Which token?" } }
  - only: &unanswerable [codex, claude <2.1.339]
    expect: { notified: question, answerable: false, reason: shape_not_answerable }
  - only: *unanswerable
    answer: { values: [Anything], outcome: refused, reason: shape_not_answerable }
  - { only: *unanswerable, gesture: dismiss }
  - { only: *unanswerable, expect: { notified: interrupted } }
  - only: *no-previews
    expect: { notified: completed, text: "Done ${marker}" }
  - only: *no-previews
    observe: { name: previews-refusal, type: model.request, pick: fresh.0, match: "Error: [^.]*", as: last }
notCovered:
  - { only: codex, what: A multi-select question. Codex's tools have none. }
  - { only: claude, what: A secret question. Claude Code's tool has none. }
  - { only: *no-previews, what: A shape that is notify-only. The tool refuses options with previews. }
