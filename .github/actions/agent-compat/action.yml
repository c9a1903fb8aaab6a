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
  artifact:
    description: The artifact's name. Give each use of this action in one workflow its own.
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
        directory=$(mktemp -d "$RUNNER_TEMP/agent-compat.XXXXXX")
        echo "directory=$directory" >> "$GITHUB_OUTPUT"
        echo "suffix=${directory##*.}" >> "$GITHUB_OUTPUT"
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
    - name: Run agent-compat
      shell: bash
      env:
        INPUTS: ${{ toJSON(inputs) }}
        OUT: ${{ steps.build.outputs.directory }}
      run: node "$GITHUB_ACTION_PATH/../../../dist/harness/dev/github/main.js" action "$OUT"
    - name: Keep the reports and recordings
      if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact || format('agent-compat-{0}-{1}', github.job, steps.build.outputs.suffix) }}
        path: ${{ steps.build.outputs.directory }}
        if-no-files-found: ignore
        overwrite: true
