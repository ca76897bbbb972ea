# Copy this to .github/workflows/ in a repository of problems. List your packages below, and set
# the repository variable PAINTFUZZ_GIT to the git URL that paintfuzz is installed from.
name: Judge and stress the problems

on: [push, pull_request]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        package: [problems/first, problems/second]
    env:
      PACKAGE: ${{ matrix.package }}
      PAINTFUZZ_GIT: ${{ vars.PAINTFUZZ_GIT }}
    steps:
      - uses: actions/checkout@v6
      - name: Install paintfuzz, PyPy and pyctd
        run: |
          cargo install --locked --git "$PAINTFUZZ_GIT" paintfuzz
          sudo apt-get update && sudo apt-get install --yes pypy3
          pipx install checktestdata
      - name: Check each submission's verdict
        run: paintfuzz judge "$PACKAGE" --out "$RUNNER_TEMP/reports"
      - name: Look for missing tests
        run: paintfuzz stress "$PACKAGE" --time 2m --out "$RUNNER_TEMP/reports"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports-${{ strategy.job-index }}
          path: ${{ runner.temp }}/reports
