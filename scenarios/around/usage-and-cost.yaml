id: usage-and-cost
about: Observes whether each token and cost field counts a request, a turn or the session, and what a signal leaves.
survey: counts
terminal: false
# Claude Code's exit races with its last write, so one release gives either result for a signal.
variants: [{ name: counts }, { name: signals, only: codex }]
steps:
  - only: claude variant counts
    action:
      name: sweep
      input:
        of: usage
        # Otherwise newer releases run every subagent in the background.
        setup: { env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" } }
        subagent:
          - call:
              { tool: Agent, input: { description: Audit, prompt: Audit the billing, subagent_type: general-purpose } }
  - only: codex variant counts
    action:
      name: sweep
      input:
        of: usage
        oneTurnDiffers: true
        subagent:
          - call:
              {
                namespace: collaboration,
                tool: spawn_agent,
                input: { task_name: audit, message: Audit the billing, fork_turns: none },
              }
          - call: { namespace: collaboration, tool: wait_agent, input: { timeout_ms: 600000 } }
  - only: codex variant signals
    action: { name: sweep, input: { of: signals, args: [--sandbox, workspace-write] } }
  - expect: { agent: { type: observation, has: value.0 }, check: swept }
