id: hook-effects
about: Observes which hooks fire and how often, what their matchers match, what each return does, and the input of `notify` and the status line.
survey: [headless, terminal]
variants:
  - { name: headless, terminal: false }
  - { name: returns, terminal: false }
  - { name: terminal, look: default }
launch:
  - only: claude variant terminal
    # The title would reach the status line in some runs and not in others.
    env: { CLAUDE_CODE_DISABLE_TERMINAL_TITLE: "1" }
    config:
      settings:
        statusLine:
          { type: command, command: 'read -r input; printf "%s\n" "$input" >> "${workspace}/input.log"; echo logged' }
  - only: codex variant terminal
    recipe: { tapHooks: true }
    config: { config: { notify: [sh, -c, 'printf "%s\n" "$0" >> "${workspace}/input.log"'] } }
model:
  - { only: &terminal variant terminal, say: First reply }
  - { only: *terminal, say: Second reply }
steps:
  - only: claude variant headless
    action:
      name: sweep
      input:
        of: hook-firing
        setup: { env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" } }
        options: [--allowedTools, "Bash(touch allowed.txt)", Write]
        matchers:
          &matchers [
            Bash,
            bash,
            Ba,
            "^Bash$",
            "Bash|Write",
            "Bash,Write",
            shell,
            exec_command,
            Write,
            Edit,
            apply_patch,
            Task,
            Agent,
            spawn_agent,
            "*",
            ".*",
          ]
        occasions:
          <<: &occasions
            a shell command: [{ run: { command: touch allowed.txt } }]
            a command that needs approval: [{ run: { command: touch approval.txt, approval: true } }]
            a failing command: [{ run: { command: ls missing } }]
            a new file: [{ write: { file: note.txt, content: Hello } }]
          a subagent:
            - call:
                {
                  tool: Agent,
                  input: { description: Audit, prompt: Audit the billing, subagent_type: general-purpose },
                }
  - only: codex variant headless
    action:
      name: sweep
      input:
        of: hook-firing
        options: &thread { sandbox: workspace-write, approvalPolicy: on-request }
        matchers: *matchers
        occasions:
          <<: *occasions
          a subagent:
            - call:
                {
                  namespace: collaboration,
                  tool: spawn_agent,
                  input: { task_name: audit, message: Audit the billing, fork_turns: none },
                }
            - call: { namespace: collaboration, tool: wait_agent, input: { timeout_ms: 600000 } }

  - only: claude variant returns
    action:
      name: sweep
      input:
        of: hook-returns
        options: [--tools, Bash, --allowedTools, "Bash(touch allowed.txt)"]
        returns: &returns
          plain text: { print: "${text}" }
          exit code 1: { print: "${text}", exit: 1 }
          exit code 2: { print: "${text}", exit: 2 }
          additionalContext:
            { print: { hookSpecificOutput: { hookEventName: "${event}", additionalContext: "${text}" } } }
          "decision: block": { print: { decision: block, reason: "${text}" } }
          "continue: false": { print: { continue: false, stopReason: "${text}" } }
          "decision: approve": { on: approval, print: { decision: approve } }
          "permissionDecision: allow":
            { on: approval, print: { hookSpecificOutput: { hookEventName: "${event}", permissionDecision: allow } } }
          "permissionDecision: ask":
            { on: allowed, print: { hookSpecificOutput: { hookEventName: "${event}", permissionDecision: ask } } }
          "permissionDecision: deny":
            on: allowed
            print:
              {
                hookSpecificOutput:
                  { hookEventName: "${event}", permissionDecision: deny, permissionDecisionReason: "${text}" },
              }
          "behavior: allow":
            {
              on: approval,
              print: { hookSpecificOutput: { hookEventName: "${event}", decision: { behavior: allow } } },
            }
          "behavior: deny":
            on: approval
            print:
              { hookSpecificOutput: { hookEventName: "${event}", decision: { behavior: deny, message: "${text}" } } }
  - only: codex variant returns
    action: { name: sweep, input: { of: hook-returns, options: *thread, returns: *returns } }
  - only: [variant headless, variant returns]
    expect: { agent: { type: observation, has: value.0 }, check: swept }

  # Two turns, so that whatever the first sets off in the background has ended by the last step.
  - { only: *terminal, submit: Reply for the first time }
  - { only: *terminal, checkpoint: { id: first, running: false, shows: First reply } }
  - { only: *terminal, submit: Reply for the second time }
  - { only: *terminal, checkpoint: { id: second, running: false, shows: Second reply } }
  - only: codex variant terminal
    shell: until grep -qs "Second reply" input.log; do sleep 0.1; done; cat input.log
  - only: claude variant terminal
    shell: until grep -qs '"total_input_tokens":[1-9]' input.log; do sleep 0.1; done; cat input.log
  - only: *terminal
    observe:
      {
        name: terminal.prompt-hooks,
        <<: &count { type: hook, as: count },
        where: { payload.hook_event_name: UserPromptSubmit },
      }
  - { only: *terminal, observe: { name: terminal.stop-hooks, <<: *count, where: { payload.hook_event_name: Stop } } }
  - {
      only: *terminal,
      observe: { name: terminal.start-hooks, <<: *count, where: { payload.hook_event_name: SessionStart } },
    }
  - only: codex variant terminal
    observe: { name: notify.messages, type: action, pick: result.records.*.last-assistant-message, as: set }
  - {
      only: codex variant terminal,
      observe: { name: notify.types, type: action, pick: result.records.*.type, as: set },
    }
  - { only: codex variant terminal, observe: { name: notify.fields, type: action, pick: result.records.*, as: keys } }
  - {
      only: claude variant terminal,
      observe: { name: status-line.fields, type: action, pick: result.records.*, as: keys },
    }
  - {
      only: claude variant terminal,
      observe: { name: status-line.inner-fields, type: action, pick: result.records.*.*, as: keys },
    }
  - { only: *terminal, expect: { agent: { type: action, has: result.records.0 }, check: program-ran } }
notCovered:
  - what: What the returns do in a terminal, and on hooks that fire outside a turn with one command.
observations:
  terminal.prompt-hooks: { says: "In a terminal, two turns fire `UserPromptSubmit` {value} times." }
  terminal.stop-hooks: { says: "In a terminal, two turns fire `Stop` {value} times." }
  terminal.start-hooks: { says: "In a terminal, the count of `SessionStart` hooks for one session is {value}." }
  notify.messages:
    topic: hooks
    says: "In a session of two turns, `notify` is run with these as `last-assistant-message`: {value}."
  notify.types: { says: "`notify` is run for events of type {value}." }
  notify.fields: { topic: hooks, says: "`notify` is given {value}." }
  status-line.fields: { topic: hooks, says: "The `statusLine` command is given {value}." }
  status-line.inner-fields: { says: "The objects that the `statusLine` command is given hold {value}." }
