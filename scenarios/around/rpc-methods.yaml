id: rpc-methods
about: Observes which app-server methods and flags a default thread accepts, before and after a turn.
survey: true
only: codex
terminal: false
steps:
  - action: { name: sweep, input: { of: methods } }
  - expect:
      check: accepts-a-turn
      agent:
        {
          type: observation,
          where: { value.*: { what: method, name: turn/start, under: after a turn, result: accepted } },
        }
notCovered:
  - what: Methods that take no thread, and optional parameters other than the flags of those that open or read a thread.
