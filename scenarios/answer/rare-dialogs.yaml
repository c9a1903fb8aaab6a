id: rare-dialogs
about: A workflow's approval, labels beside a preview, questions in plan mode and the confirmation of a model are read rightly.
only: claude
launch:
  - config: { settings: { enableWorkflows: true } }
model:
  - call:
      tool: Workflow
      input:
        script: |
          export const meta = { name: 'count', description: 'Count the seed packets', phases: [{ title: 'Count' }] }
          phase('Count')
          await agent('Count them')
  - only: with previews
    call:
      tool: AskUserQuestion
      input:
        questions:
          - question: Which timetable?
            header: Choice
            multiSelect: false
            options:
              - label: &words Reorganised intercontinental distribution timetable for winter
                description: New
                preview: Plan one
              - label: &path Keep src/depot/timetable_reconciliation_rules.py unchanged
                description: Old
                preview: Plan two
  - call: { tool: EnterPlanMode, input: {} }
  - ask: { question: "Which bed?", options: [North, South], also: [{ question: "Which row?", options: [East, West] }] }
  - say: Done ${marker}
steps:
  - send: Run a workflow
  - checkpoint:
      { id: workflow, surface: approval, shows: [dynamic workflow, 1. Yes], approval: { kind: other, selected: 0 } }
  - expect: { notified: approval, answerable: true }
  - gesture: next-option
  - checkpoint: { id: workflow-moved, surface: approval, shows: ❯ 2., approval: { selected: 1, sameAs: workflow } }
  - approve: deny
  - expect: { notified: interrupted }
  - wait: { running: false }

  - { only: with previews, submit: Show me both }
  - only: with previews
    checkpoint: { id: previews, surface: question, shows: Plan one, question: { options: [*words, *path] } }
  - { only: with previews, gesture: dismiss }
  - { only: with previews, wait: { running: false } }

  - send: Plan it, and ask me
  - checkpoint:
      { id: planning, surface: question, shows: 1. North, question: { text: "Which bed?", options: [North, South] } }
  - answer: { values: [South, West] }
  - expect: { receipt: confirmed }
  - checkpoint: { id: answered, running: false, shows: "Done ${marker}" }

  - submit: /model haiku
  - checkpoint: { id: switch-model, surface: menu, shows: ["Switch model?", go back] }
  - send: { text: This must not be typed, outcome: refused, reason: menu_open }
