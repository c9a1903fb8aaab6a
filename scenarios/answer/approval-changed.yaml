id: approval-changed
about: Output outside an approval dialog leaves its fingerprint alone. Another command changes it, and gets no keys.
texts:
  output: { repeat: "Earlier output scrolls by. ", length: 2400 }
model:
  - stream: "Top of the output. ${output}\n"
  - run: { command: touch first.txt, approval: true }
  - hold: thinking
  - stream: "Other output this time.\n"
  - run: { command: touch first.txt, approval: true }
  - run: { command: touch second.txt, approval: true }
steps:
  - send: Create the files
  - checkpoint:
      id: first
      surface: approval
      shows: [touch first.txt, 1. Yes]
      hides: Top of the output
      approval: { command: touch first.txt }
  - expect: { notified: approval, text: touch first.txt, answerable: true }
  # A taller pane moves the dialog, and scrolls more output into view while it is open.
  - resize: 91x63
  - checkpoint: { id: scrolled, surface: approval, shows: [Top of the output, 1. Yes], approval: { sameAs: first } }
  - expect: { quiet: true }
  - approve: once
  - checkpoint: { id: between, held: thinking, hides: 1. Yes }
  - expect: { file: first.txt }
  - release: thinking
  - checkpoint: { id: again, surface: approval, shows: [Other output, 1. Yes], approval: { sameAs: first } }
  - expect: { notified: approval, text: touch first.txt }
  - gesture: approve
  - checkpoint:
      id: changed
      surface: approval
      shows: [touch second.txt, 1. Yes]
      approval: { command: touch second.txt, differsFrom: first }
  - expect: { notified: approval, text: touch second.txt }
  - approve: { decision: once, to: m1/approval/2, outcome: refused, reason: dialog_changed }
  - expect: { file: second.txt, exists: false }
  - approve: deny
  - expect: { notified: interrupted }
  - expect: { file: second.txt, exists: false }
