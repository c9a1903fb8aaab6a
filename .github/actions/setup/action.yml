name: Set up the checkout
description: Installs Node, pnpm, tmux and the dependencies, and allows the user namespaces that a run and Codex need.
runs:
  using: composite
  steps:
    - uses: pnpm/action-setup@v5
      with:
        version: 10
    - uses: actions/setup-node@v6
      with:
        node-version: 20
        cache: pnpm
    - if: runner.os == 'Linux'
      shell: bash
      # Ubuntu 24.04 denies user namespaces to ordinary programs. The runner is thrown away after the job.
      run: |
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        command -v tmux || { sudo apt-get update -qq && sudo apt-get install -y tmux; }
    - if: runner.os == 'macOS'
      shell: bash
      run: command -v tmux || brew install tmux
    - shell: bash
      run: pnpm install --frozen-lockfile
