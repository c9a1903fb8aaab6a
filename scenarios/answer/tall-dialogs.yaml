id: tall-dialogs
about: An approval or a question that is taller than the pane has lost its heading, and is still read for what it is.
only: claude
texts:
  rows: { repeat: "A row of the list\n", length: 900 }
  commands: { repeat: "echo a row of the list >> out.txt\n", length: 1360 }
  prose: { repeat: "Think about the weather and the price of seed. ", length: 1410 }
files:
  old.txt: "start\n"
model:
  - write:
      {
        file: &long the-list-of-all-the-seeds-that-we-sow-in-spring-and-in-autumn-and-in-the-winter.txt,
        content: "${rows}",
      }
  - call: { tool: Read, input: { file_path: "${workspace}/old.txt" } }
  - call: { tool: Edit, input: { file_path: "${workspace}/old.txt", old_string: start, new_string: "${rows}" } }
  - run: { command: "${commands}" }
  - ask:
      question: "${prose}Which bed?"
      options: [North, South]
      also: [{ question: "${prose}Which row?", options: [East, West] }]
  - say: Done ${marker}
steps:
  - send: Write, edit and run
  - checkpoint:
      {
        id: write,
        surface: approval,
        shows: [to create, 1. Yes],
        hides: Create file,
        approval: { kind: edit, file: *long },
      }
  - expect: { notified: approval, answerable: true }
  - approve: once
  - checkpoint:
      {
        id: edit,
        surface: approval,
        shows: [to old.txt, 1. Yes],
        hides: Edit file,
        approval: { kind: edit, file: old.txt },
      }
  - expect: { notified: approval, answerable: true }
  - approve: once
  - checkpoint:
      { id: command, surface: approval, shows: [to proceed, 1. Yes], hides: Bash command, approval: { kind: command } }
  - expect: { notified: approval, answerable: true }
  - approve: once
  - checkpoint: { id: question, surface: question, shows: 1. North, question: { options: [North, South] } }
  - gesture: first-option
  - checkpoint: { id: second-question, surface: question, shows: 1. East, question: { options: [East, West] } }
  - gesture: first-option
  - checkpoint: { id: review, surface: question, shows: Submit answers }
  - gesture: confirm
  - checkpoint: { id: done, running: false, shows: "Done ${marker}" }
