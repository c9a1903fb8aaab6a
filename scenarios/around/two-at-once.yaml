id: two-at-once
about: Observes who may write when two processes have one session, and whose variables and folder a second pane's hook gets.
survey: session
variants:
  - { name: session, terminal: false }
  - { name: panes }
files:
  second/.keep: ""
launch:
  - { only: variant panes, env: { PANE: first } }
  - only: claude variant panes
    recipe: { hooks: none }
    config:
      settings: &hooks
        hooks:
          UserPromptSubmit:
            - hooks:
                - type: command
                  command: 'cat >/dev/null; echo "{\"pane\":\"$PANE\",\"folder\":\"${PWD##*/}\"}" >> "${workspace}/hook.log"'
  - only: codex variant panes
    config: { hooks: *hooks }
model:
  - { only: variant panes, say: "Done ${marker}" }
steps:
  - { only: variant session, action: { name: sweep, input: { of: sharing } } }
  - { only: variant session, expect: { agent: { type: observation, has: value.0 }, check: swept } }

  # The first pane's backend, where the agent has one, is still running when the second pane starts.
  - only: claude variant panes
    respawn:
      in: new-pane
      argv:
        [sh, -c, "cd second && PANE=second exec claude --permission-mode default --settings ../../claude/settings.json"]
  - only: codex variant panes
    shell: printf '[projects."%s/second"]\ntrust_level = "trusted"\n' "$PWD" >> ~/.codex/config.toml
  - only: codex variant panes
    respawn: { in: new-pane, argv: [sh, -c, "cd second && PANE=second exec codex"] }
  - { only: &panes variant panes, wait: { ready: true, shows: second } }
  - { only: *panes, submit: Reply with the marker }
  - { only: *panes, wait: { shows: "Done ${marker}" } }
  - { only: *panes, shell: cat hook.log }
  - { only: *panes, observe: { name: second-pane.variables, type: action, pick: result.records.*.pane, as: last } }
  - { only: *panes, observe: { name: second-pane.folder, type: action, pick: result.records.*.folder, as: last } }
  - { only: *panes, expect: { agent: { type: action, has: result.records.0 }, check: hook-ran } }
notCovered:
  - only: codex variant panes
    what: A backend that the first pane started by itself. Here the recorder starts it, with that pane's variables.
observations:
  second-pane.variables:
    topic: hooks
    when:
      second: With two panes in one home, a hook gets the variables of its own pane.
      first: Where two panes share one app-server, a hook of the second gets the variables that the server was started with.
  second-pane.folder:
    says: A hook of a second pane, which was started in the folder `second`, runs in {value}.
