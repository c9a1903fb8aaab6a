id: approval-permissions
about: A request for more permissions is notified as an approval, and can be granted or denied through the app-server.
only: codex
launch:
  - config: { config: { features: { request_permissions_tool: true } } }
model:
  - call: { tool: request_permissions, input: { reason: Fetch the seeds, permissions: { network: { enabled: true } } } }
  - call:
      { tool: request_permissions, input: { reason: Store the seeds, permissions: { file_system: { write: [/srv] } } } }
  - say: Done ${marker}
steps:
  - send: Ask for permissions
  - checkpoint: { id: network, surface: approval, shows: [Fetch the seeds, 1. Yes], approval: { kind: other } }
  - expect: { notified: approval, answerable: true }
  - approve: { decision: once, via: app-server }
  - checkpoint: { id: files, surface: approval, shows: [Store the seeds, 1. Yes], approval: { differsFrom: network } }
  - expect: { result: '"enabled":true' }
  - expect: { notified: approval, answerable: true }
  - approve: { decision: deny, via: app-server }
  - expect: { notified: completed, text: "Done ${marker}" }
  - expect: { result: '{"network":null,"file_system":null}' }
