name: Agent releases

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: agent-releases

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1/2, 2/2]
    steps:
      - uses: actions/checkout@v6
      # Set your tool up here, as your other workflows do.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install pytest
      - uses: OWNER/agent-compat/.github/actions/agent-compat@main
        with:
          codex: 0.159.0..latest
          test: pytest --junitxml=report.xml
          junit: report.xml
          model-script: model.yaml
          shard: ${{ matrix.shard }}

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      issues: write
    steps:
      - uses: OWNER/agent-compat/.github/actions/agent-compat@main
        with:
          merge: true
          issue: true
