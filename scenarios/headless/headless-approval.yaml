id: headless-approval
about: A command runs only once a client has allowed it. Denied, or with no client to ask, it does not run and the turn still completes.
terminal: false
launch:
  # In auto mode it diffs the git repository around a command. While another run's Codex has a `.git` in /tmp, the
  # workspace seems to be in one, and the tool's result gains a field.
  - { only: claude, env: { CLAUDE_CODE_BASH_EDIT_DIFF: "0" } }
model:
  - { prompt: Ask and be allowed, run: { command: echo once >> allowed.txt, approval: true } }
  - { prompt: Ask and be allowed, say: "Allowed ${marker}" }
  - { prompt: Ask and be denied, run: { command: touch denied.txt, approval: true } }
  - { prompt: Ask and be denied, say: "Denied ${marker}" }
  - { prompt: Ask nobody, run: { command: touch unasked.txt, approval: true } }
  - { prompt: Ask nobody, say: "Refused ${marker}" }
  - { prompt: Name no mode, run: { command: touch unnamed.txt } }
  - { prompt: Name no mode, say: "Done ${marker}" }
steps:
  - spawn: { id: client, session: true }
  - client: { send: Ask and be allowed }
  - wait: { asked: true }
  - expect: { file: allowed.txt, exists: false }
  - client: { approve: once }
  - wait: { turnsEnded: 1 }
  - expect: { file: allowed.txt, content: "once\n" }
  - client: { send: Ask and be denied }
  - client: { approve: deny }
  - wait: { turnsEnded: 2 }
  - signal: EOF
  - wait: &exit { exited: true }
  - expect: { file: denied.txt, exists: false }
  - expect:
      stream:
        - { status: completed, finalText: "Allowed ${marker}" }
        - { status: completed, finalText: "Denied ${marker}" }

  - only: claude
    spawn: { id: no-client, prompt: Ask nobody, args: [--permission-mode, default] }
  - only: codex
    spawn: { id: no-client, prompt: Ask nobody, args: [--sandbox, read-only] }
  - wait: *exit
  - expect: { file: unasked.txt, exists: false }
  - expect: { stream: [{ status: completed, finalText: "Refused ${marker}" }] }
  - observe: { name: refusal.exit-code, type: child.exit, pick: code, as: last }
  - only: claude
    observe:
      {
        name: refusal.reported,
        type: child.line,
        where: { child: no-client },
        pick: record.permission_denials.*.tool_name,
        as: list,
      }
  - only: codex
    observe:
      {
        name: refusal.reported,
        type: child.line,
        where: { child: no-client, record.type: item.completed },
        pick: record.item.status,
        as: list,
      }

  - spawn: { id: no-mode, prompt: Name no mode }
  - wait: *exit
  - expect: { stream: [{ status: completed, finalText: "Done ${marker}" }] }
  - only: claude
    observe:
      {
        name: default.permission-mode,
        type: child.line,
        where: { child: no-mode },
        pick: record.permissionMode,
        as: last,
      }
  - only: codex
    observe:
      {
        name: default.sandbox,
        type: transcript,
        where: { record.type: turn_context },
        pick: record.payload.sandbox_policy.type,
        as: last,
      }
  - shell: ls
  - observe: { name: default.writes-unasked, type: action, contains: unnamed.txt }
observations:
  refusal.exit-code:
    topic: headless
    says: With no client to ask, a command that needs approval is refused, and the run exits with {value}.
  refusal.reported:
    topic: headless
    says: When no client can approve a command, the output has an item with the status {value}.
    when:
      '["Bash"]': When no client can approve a command, the result's `permission_denials` names its tool, `Bash`.
      "[]": When no client can approve a command, the output does not show its refusal.
  default.permission-mode:
    topic: headless
    says: With no permission mode and no model given, a headless run is in the mode {value}.
  default.sandbox:
    topic: headless
    says: In a trusted folder with no sandbox given, a headless run has the sandbox {value}.
  default.writes-unasked:
    topic: headless
    when:
      "true": In a trusted folder with no permissions given, a headless run's command can write a file unasked.
      "false": With no permissions given, a headless run's command cannot write a file unasked.
