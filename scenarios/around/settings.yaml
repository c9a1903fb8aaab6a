id: settings
about: Observes the keys and values of the settings, and whether each takes effect, warns or stops the start at each level.
survey: keys
terminal: false
variants:
  - name: keys
  - name: user
  - name: project
  - { name: local, only: claude }
  - name: flag
  - { name: variable, only: claude }
steps:
  - only: variant keys
    action: { name: sweep, input: { of: setting-keys } }

  - only: claude variant user
    action:
      name: sweep
      input: &claude
        of: settings
        level: user
        env:
          # The superuser may bypass permissions only with this.
          IS_SANDBOX: "1"
          CLAUDE_CODE_OTEL_SHUTDOWN_TIMEOUT_MS: "60000"
        probes:
          permissions.defaultMode: { in: init.permissionMode }
          effortLevel: { in: request.body.output_config.effort }
          model: { value: claude-haiku-4-5, in: request.body.model, alone: true }
          permissions.deny: { value: [NotebookEdit], in: init.tools, hides: NotebookEdit }
          permissions.additionalDirectories: { value: ["${root}/run"], in: request.body, shows: /run }
          outputStyle: { value: Explanatory, in: init.output_style }
          language: { value: Esperanto, in: request.body }
          autoMemoryEnabled: { value: false, in: init, hides: memory_paths }
          hooks:
            value: { UserPromptSubmit: [{ hooks: [{ type: command, command: ': > "${root}/hook-ran"' }] }] }
            in: hookRan
            shows: "true"
          apiKeyHelper: { value: echo made-up-helper, in: request.headers, shows: made-up-helper }
          env.ANTHROPIC_CUSTOM_HEADERS: { value: "x-gateway: 1", in: request.headers, shows: x-gateway }
          env.CLAUDE_CODE_MAX_OUTPUT_TOKENS: { value: "12345", in: request.body.max_tokens }
          env.DISABLE_PROMPT_CACHING: { value: "1", in: request.body.system, hides: cache_control }
          env.CLAUDE_CODE_EXTRA_BODY: { value: '{"gateway":1}', in: request.body.gateway, shows: "1" }
          env.CLAUDE_CODE_ENABLE_TELEMETRY:
            value: "1"
            with:
              env:
                {
                  OTEL_LOGS_EXPORTER: otlp,
                  OTEL_EXPORTER_OTLP_PROTOCOL: http/json,
                  OTEL_EXPORTER_OTLP_ENDPOINT: "${model}",
                }
            in: paths
            shows: /v1/logs
          env.ANTHROPIC_BASE_URL: { value: "${model}/gateway", in: request.path, shows: /gateway/ }
  - { only: claude variant project, action: { name: sweep, input: { <<: *claude, level: project } } }
  - { only: claude variant local, action: { name: sweep, input: { <<: *claude, level: local } } }
  - { only: claude variant flag, action: { name: sweep, input: { <<: *claude, level: flag } } }
  - { only: claude variant variable, action: { name: sweep, input: { <<: *claude, level: variable } } }

  # Every key that the release lists is tried with each value that it names. These are keys for which it names none.
  - only: codex variant user
    action:
      name: sweep
      input: &codex
        of: settings
        level: user
        samples:
          model: [gateway-model]
          model_reasoning_effort: [minimal, low, medium, high, xhigh]
          service_tier: [fast, flex]
          instructions: [Own instructions]
          developer_instructions: [Own instructions]
          profile: [own]
          model_providers.scripted.http_headers.x-gateway: ["1"]
          model_providers.scripted.wire_api: [responses, chat]
          sandbox_workspace_write.network_access: [true, false]
          sandbox_workspace_write.writable_roots: [[/var/empty]]
          default_permissions: [":read-only", ":workspace"]
          tools.web_search: [true, false]
  - { only: codex variant project, action: { name: sweep, input: { <<: *codex, level: project } } }
  - { only: codex variant flag, action: { name: sweep, input: { <<: *codex, level: flag } } }
  - expect: { agent: { type: observation, has: value.0 }, check: swept }
notCovered:
  - what: An administrator's managed settings, and effects that show only in a terminal.
  - only: claude
    what: The effect of keys that the scenario has no probe for. They are only listed.
  - only: codex
    what: Effects that show neither in a new thread's description nor in its first request, such as telemetry.
