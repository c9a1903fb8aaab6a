# The logic is in harness/dev/github/, and docs/ci.md is the manual.
name: agent-compat
description: Tests, scans or scores your tool on releases of Codex CLI and Claude Code, with no login and no tokens.

inputs:
  codex:
    description: Releases of Codex, such as `latest` or `0.159.0..latest`.
    default: ""
  claude:
    description: Releases of Claude Code, such as `stable` or `2.1.300..latest`.
    default: ""
  test:
    description: Your test command. Bash runs it once for each release, with that release on its PATH.
    default: ""
  model-script:
    description: With `test`, the file that says what the model replies.
    default: ""
  setup:
    description: With `test`, a shell command to run before each agent starts.
    default: ""
  junit:
    description: With `test`, the JUnit XML file that your command writes. Each test then gets its own row.
    default: ""
  timeout:
    description: With `test`, how many seconds one run may take. The default is 600.
    default: ""
  up:
    description: With `test`, start the agent in a terminal first, for a tool that attaches to one.
    default: "false"
  every:
    description: With `test`, run each release, and not only those that bisection needs.
    default: "false"
  newest:
    description: With `test`, how many of the newest releases are always run.
    default: "5"
  shard:
    description: With `test`, this job's part of the range, such as `2/4`. A later job must `merge`.
    default: ""
  merge:
    description: Join the results of the shards in this run, and report on the whole.
    default: "false"
  issue:
    description: With `test` or `merge`, keep one issue open while the newest release fails. The job needs permission to write issues.
    default: "false"
  token:
    description: The token that `issue` uses.
    default: ${{ github.token }}
  scan:
    description: Your source's files or folders, one a line. They are scanned against the bundled releases and those named.
    default: ""
  adapter:
    description: Your adapter's command. It is scored on the releases named or, with none, on the bundled ones.
    default: ""
  baseline:
    description: With `adapter`, a file of the misses that you accept.
    default: ""
  scenario:
    description: What is recorded for `scan` and `adapter`. Scenario ids, globs, files, `core` or `survey`, comma-separated.
    default: survey
  terminal:
    description: "`tmux`, `pty` or `herdr`. By default tmux, or the built-in pty on a runner of your own that lacks it."
    default: ""
  working-directory:
    description: Your tool's folder. The other inputs' paths start there.
    default: .
  artifact:
    description: The artifact's name. If a workflow has two sets of shards, give each set and its merge a name of their own.
    default: ""

outputs:
  directory:
    description: The folder that holds the reports and recordings.
    value: ${{ steps.build.outputs.directory }}

runs:
  using: composite
  steps:
    - id: build
      name: Build agent-compat
      shell: bash
      run: |
        echo "directory=$(mktemp -d "$RUNNER_TEMP/agent-compat.XXXXXX")" >> "$GITHUB_OUTPUT"
        cd "$GITHUB_ACTION_PATH/../../.."
        npx --yes pnpm@10 install --frozen-lockfile --prod=false
    # The next two change the machine, so a self-hosted runner is left alone.
    # Ubuntu 24.04 denies user namespaces, and then Codex cannot run a command.
    - name: Allow user namespaces
      if: runner.os == 'Linux' && runner.environment == 'github-hosted' && (inputs.codex != '' || inputs.claude != '')
      shell: bash
      run: |
        unshare --map-root-user true || sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 ||
          echo "::warning::User namespaces are denied, so Codex cannot run commands. See docs/isolation.md in agent-compat."
    - name: Install tmux
      if: runner.os != 'Windows' && runner.environment == 'github-hosted' && (inputs.codex != '' || inputs.claude != '')
      shell: bash
      run: |
        command -v tmux && exit
        if [ "$RUNNER_OS" = macOS ]; then brew install tmux; else sudo -n apt-get update -qq && sudo -n apt-get install -y -qq tmux; fi ||
          echo "::warning::tmux could not be installed."
    - name: Download the shards
      if: inputs.merge == 'true'
      uses: actions/download-artifact@v8
      with:
        pattern: ${{ inputs.artifact || 'agent-compat' }}-shard-*
        path: ${{ steps.build.outputs.directory }}-shards
    - id: run
      name: Run agent-compat
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        AGENT_COMPAT_INPUTS: ${{ toJSON(inputs) }}
        AGENT_COMPAT_OUT: ${{ steps.build.outputs.directory }}
      run: node "$GITHUB_ACTION_PATH/../../../dist/harness/dev/github/main.js" action "$AGENT_COMPAT_OUT"
    - name: Keep the reports and recordings
      if: ${{ !cancelled() && steps.run.outputs.artifact != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.run.outputs.artifact }}
        path: ${{ steps.build.outputs.directory }}
        if-no-files-found: ignore
        overwrite: true
