name: agent-compat
description: Records releases of Codex CLI and Claude Code against a scripted model, and scores your tool on them.

inputs:
  codex:
    description: Releases of Codex to record, such as `latest` or `0.159.0..0.160.0`.
    default: ""
  claude:
    description: Releases of Claude Code to record.
    default: ""
  scenario:
    description: Scenario ids, globs, files or `core`, comma-separated.
    default: core
  terminal:
    description: "`pty`, `tmux` or `herdr`. The last two must be installed first."
    default: pty
  adapter:
    description: Your adapter's command. It is scored on what was recorded or, with no release named, on the bundled corpus.
    default: ""
  baseline:
    description: A file of the misses that you accept.
    default: ""

outputs:
  directory:
    description: The folder that holds `fixtures/`, `report/` and `score/`.
    value: ${{ steps.build.outputs.directory }}

runs:
  using: composite
  steps:
    - id: build
      name: Build agent-compat
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        npx --yes pnpm@10 install --frozen-lockfile
        echo "cli=$PWD/dist/harness/cli/main.js" >> "$GITHUB_OUTPUT"
        echo "directory=$(mktemp -d "$RUNNER_TEMP/agent-compat.XXXXXX")" >> "$GITHUB_OUTPUT"
    - name: Record and score
      shell: bash
      env:
        CLI: ${{ steps.build.outputs.cli }}
        OUT: ${{ steps.build.outputs.directory }}
        CODEX: ${{ inputs.codex }}
        CLAUDE: ${{ inputs.claude }}
        SCENARIO: ${{ inputs.scenario }}
        TERMINAL: ${{ inputs.terminal }}
        ADAPTER: ${{ inputs.adapter }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        if [ -z "$CODEX$CLAUDE$ADAPTER" ]; then
          echo "::error::Give codex, claude or adapter."
          exit 2
        fi
        status=0
        corpus=""
        if [ -n "$CODEX$CLAUDE" ]; then
          corpus="$OUT/fixtures"
          node "$CLI" matrix ${CODEX:+--codex "$CODEX"} ${CLAUDE:+--claude "$CLAUDE"} --scenario "$SCENARIO" \
            --terminal "$TERMINAL" --corpus "$corpus" --out "$OUT/report" || status=$?
          [ ! -f "$OUT/report/matrix.md" ] || cat "$OUT/report/matrix.md" >> "$GITHUB_STEP_SUMMARY"
        fi
        if [ -n "$ADAPTER" ]; then
          node "$CLI" score --adapter "$ADAPTER" ${corpus:+--corpus "$corpus"} ${BASELINE:+--baseline "$BASELINE"} \
            --out "$OUT/score" || status=$?
          [ ! -d "$OUT/score" ] || cat "$OUT"/score/*.md >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
