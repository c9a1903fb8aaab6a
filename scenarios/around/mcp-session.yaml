id: mcp-session
about: Observes what an MCP server receives, and what happens to a turn when it is slow, exits or changes its tools.
survey: true
terminal: false
steps:
  - only: claude
    action:
      name: sweep
      input:
        of: mcp
        options: [--allowedTools, mcp__local]
        setup:
          env: { MCP_TIMEOUT: "120000" }
          config: { mcp: { mcpServers: { local: { command: node, args: ["${root}/server.cjs"] } } } }
  - only: codex
    action:
      name: sweep
      input:
        of: mcp
        setup:
          config:
            config:
              mcp_servers:
                local: { command: node, args: ["${root}/server.cjs"], required: true, startup_timeout_sec: 120 }
  - expect: { agent: { type: observation, has: value.0 }, check: swept }
notCovered:
  - what: Servers over HTTP, and a server that is slow to start.
