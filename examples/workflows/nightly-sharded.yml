# The nightly job, with the compiling split over machines.
# Copy to .github/workflows/context.yml. In place of OWNER and COMMIT, name the devcontext that you use.
name: context

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  # Without a branch, "read" is enough.
  contents: write
  issues: read

concurrency: context

jobs:
  # One export, so that all shards see the same issues. A tracker in the tree does not need this job.
  export:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/devcontext/action/export@COMMIT

  batch:
    needs: export
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          # The history window, and one more.
          fetch-depth: 6001
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: issues
          path: ${{ runner.temp }}
      - uses: OWNER/devcontext@COMMIT
        with:
          issues: ${{ runner.temp }}/issues.json
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          branch: context

  # One artifact for all shards. The branch does not need this job.
  merge:
    needs: batch
    if: ${{ !cancelled() && needs.batch.result != 'skipped' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/upload-artifact/merge@v7
        with:
          name: context
          pattern: context-*-of-*
