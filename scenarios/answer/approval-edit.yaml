id: approval-edit
about: The Watch only notifies of an edit or a plan to approve. Approved once, it goes ahead; denied, it does not.
needs: [plan-approval]
launch:
  - { only: codex, args: [-s, read-only] }
  - only: claude
    config: { settings: { permissions: { defaultMode: plan } } }
model:
  - only: claude
    call: { tool: ExitPlanMode, input: { plan: Write no notes at all. } }
  - only: claude
    call: { tool: ExitPlanMode, input: { plan: Write two notes. } }
  - write: { file: approved.txt, content: "First note\n" }
  - say: Done ${marker}
  - write: { file: denied.txt, content: "Second note\n" }
steps:
  - { only: claude, send: Make a plan }
  - only: claude
    checkpoint: { id: plan, surface: approval, shows: 1. Yes, approval: { kind: plan, selected: 0 } }
  - { only: claude, expect: { notified: approval, answerable: true } }
  - { only: claude, approve: deny }
  - { only: claude, expect: { notified: interrupted } }
  - only: claude
    checkpoint: { id: still-planning, running: false, shows: plan mode on }

  - send: Write the first note
  - only: claude
    checkpoint: { id: second-plan, surface: approval, shows: 1. Yes, approval: { kind: plan } }
  - { only: claude, expect: { notified: approval, answerable: true } }
  - { only: claude, approve: once }
  # That the edit still asks shows that the plan's approval granted nothing lasting.
  - checkpoint:
      id: edit
      surface: approval
      shows: [First note, 1. Yes]
      approval: { kind: edit, selected: 0 }
  - expect: { notified: approval, answerable: true }
  - controller: reconcile
  - expect: { quiet: true }
  - expect: { file: approved.txt, exists: false }
  - approve: once
  - expect: { notified: completed, text: "Done ${marker}" }
  - expect: { file: approved.txt, content: "First note\n" }
  - checkpoint: { id: approved, running: false, shows: "Done ${marker}" }

  - send: Write the second note
  - checkpoint:
      id: second-edit
      surface: approval
      shows: [Second note, 1. Yes]
      approval: { kind: edit, differsFrom: edit }
  - expect: { notified: approval, answerable: true }
  - approve: deny
  - expect: { notified: interrupted }
  - checkpoint: { id: denied, running: false }
  - expect: { file: denied.txt, exists: false }
