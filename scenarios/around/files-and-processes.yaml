id: files-and-processes
about: Observes the files and database tables that a session leaves, and the processes between the agent and a command.
survey: true
terminal: false
steps:
  - only: claude
    action: { name: sweep, input: { of: files, options: [--allowedTools, Bash] } }
  - only: codex
    action:
      name: sweep
      input:
        of: files
        options: { sandbox: workspace-write }
        under: { conversation: under the app-server, oneTurn: under codex exec }
        masks: { '<n>/\d\d/\d\d': "<date>", 'skills/\.system/.*': skills/.system/… }
  - expect: { agent: { type: observation, has: value.1 }, check: swept }
notCovered:
  - what: What only a session in a terminal leaves, and helper processes that are not above the command.
