id: model-requests
about: Observes what a gateway receives - paths, headers, betas, the body's shape, the tools, and the credential.
survey: shape
terminal: false
variants: [{ name: shape }, { name: credentials }]
steps:
  - only: claude variant shape
    action:
      name: sweep
      input:
        of: requests
        otherModel: claude-haiku-4-5
        first: [--append-system-prompt, First instructions]
        resumed: [--append-system-prompt, Second instructions, --effort, low]
        changed: { --append-system-prompt: Second instructions, --effort: '"effort":"low"' }
  - only: codex variant shape
    action:
      name: sweep
      input:
        of: requests
        # A name that no catalogue has, as a gateway's own models are.
        otherModel: gateway-model
        first: { developerInstructions: First instructions, baseInstructions: First base }
        resumed:
          developerInstructions: Second instructions
          baseInstructions: Second base
          config: { model_reasoning_effort: high }
        changed:
          developerInstructions: Second instructions
          baseInstructions: Second base
          model_reasoning_effort: '"effort":"high"'

  - only: claude variant credentials
    action:
      name: sweep
      input:
        of: credentials
        ways:
          ANTHROPIC_AUTH_TOKEN: { env: { ANTHROPIC_AUTH_TOKEN: made-up-token } }
          ANTHROPIC_API_KEY: { env: { ANTHROPIC_AUTH_TOKEN: null, ANTHROPIC_API_KEY: made-up-key } }
          CLAUDE_CODE_OAUTH_TOKEN: { env: { ANTHROPIC_AUTH_TOKEN: null, CLAUDE_CODE_OAUTH_TOKEN: made-up-oauth } }
          apiKeyHelper:
            env: { ANTHROPIC_AUTH_TOKEN: null }
            config: { settings: { apiKeyHelper: echo made-up-helper } }
          .credentials.json:
            env: { ANTHROPIC_AUTH_TOKEN: null }
            files: &login
              home/.claude/.credentials.json:
                claudeAiOauth:
                  {
                    accessToken: made-up-login,
                    expiresAt: 4102444800000,
                    scopes: ["user:inference"],
                    subscriptionType: max,
                  }
          ANTHROPIC_AUTH_TOKEN, ANTHROPIC_API_KEY and .credentials.json together:
            env: { ANTHROPIC_AUTH_TOKEN: made-up-token, ANTHROPIC_API_KEY: made-up-key }
            files: *login
  - only: codex variant credentials
    action:
      name: sweep
      input:
        of: credentials
        ways:
          env_key:
            env: { GATEWAY: made-up-variable }
            config: { config: { model_providers: { scripted: { env_key: GATEWAY } } } }
          experimental_bearer_token:
            config: { config: { model_providers: { scripted: { experimental_bearer_token: made-up-token } } } }
          http_headers and env_http_headers:
            env: { GATEWAY: made-up-variable }
            config:
              config:
                model_providers:
                  { scripted: { http_headers: { x-fixed: made-up-header }, env_http_headers: { x-gateway: GATEWAY } } }
          auth.command:
            config: { config: { model_providers: { scripted: { auth: { command: echo, args: [made-up-helper] } } } } }
          auth.json:
            files: &stored { home/.codex/auth.json: { OPENAI_API_KEY: made-up-stored } }
          auth.json with requires_openai_auth:
            files: *stored
            config: &required { config: { model_providers: { scripted: { requires_openai_auth: true } } } }
          OPENAI_API_KEY: { env: { OPENAI_API_KEY: made-up-variable } }
          OPENAI_API_KEY with requires_openai_auth: { env: { OPENAI_API_KEY: made-up-variable }, config: *required }
          CODEX_API_KEY: { env: { CODEX_API_KEY: made-up-variable } }
          CODEX_API_KEY and auth.json, with requires_openai_auth:
            { env: { CODEX_API_KEY: made-up-variable }, files: *stored, config: *required }
  - expect: { agent: { type: observation, has: value.0 }, check: swept }
notCovered:
  - what: Requests to the vendor's own hosts, to a cloud provider's API, or over a WebSocket.
