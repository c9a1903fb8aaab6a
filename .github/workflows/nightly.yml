# Records each new release, and proposes the recordings in a pull request. The logic is in harness/dev/github/.
name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: read
    outputs:
      jobs: ${{ steps.plan.outputs.jobs }}
      # The branch of the pull request that is still open. With none it is empty, and the default branch is checked out.
      branch: ${{ steps.plan.outputs.branch }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/setup
      - id: plan
        name: List the releases that the corpus lacks
        env:
          GH_TOKEN: ${{ github.token }}
        run: node dist/harness/dev/github/main.js nightly-plan

  record:
    needs: plan
    # The plan fails if the registry does not answer for one agent. The other agent is recorded all the same.
    if: ${{ !cancelled() && startsWith(needs.plan.outputs.jobs, '[{') }}
    strategy:
      fail-fast: false
      matrix:
        job: ${{ fromJSON(needs.plan.outputs.jobs) }}
    name: ${{ matrix.job.agent }} ${{ matrix.job.version }} on ${{ matrix.job.platform }}
    runs-on: ${{ matrix.job.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.plan.outputs.branch }}
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Record the survey
        env:
          JOB: ${{ toJSON(matrix.job) }}
        run: node dist/harness/dev/github/main.js nightly-record "$RUNNER_TEMP/shards"
      # The release that fails a check is the one most worth keeping.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.job.platform }}-${{ matrix.job.agent }}-${{ matrix.job.version }}
          path: ${{ runner.temp }}/shards
          overwrite: true

  propose:
    needs: [plan, record]
    # It runs with nothing recorded too, since a vendor may have deprecated a release.
    if: ${{ !cancelled() && needs.plan.outputs.jobs != '' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.plan.outputs.branch }}
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
          merge-multiple: true
      # Needs the repository setting "Allow GitHub Actions to create and approve pull requests".
      - name: Merge the recordings, write the pages and propose them
        env:
          GH_TOKEN: ${{ github.token }}
        run: node dist/harness/dev/github/main.js nightly-propose "$RUNNER_TEMP/shards"
