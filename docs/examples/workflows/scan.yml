name: Agent scan

on:
  pull_request:

permissions:
  contents: read

jobs:
  scan:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/agent-compat/.github/actions/agent-compat@main
        with:
          scan: src/
