# Fails a pull request that makes a benchmark over 5% slower, and writes the comparison on the job's
# summary page. Save it as .github/workflows/speed.yml, set the repository's variable GRIDLAB_URL to
# where you clone gridlab from, and change PROGRAM and MAKE.
name: speed

on: pull_request

permissions:
  contents: read

jobs:
  benchmarks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      PROGRAM: sorting
      MAKE: c++ -O2 sorting.cpp -o sorting -lbenchmark
    steps:
      # The checkout is the pull request merged into its base, so its first parent is that base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - name: Build gridlab
        env:
          GRIDLAB_URL: ${{ vars.GRIDLAB_URL }}
        run: |
          git clone --depth 1 "$GRIDLAB_URL" "$RUNNER_TEMP/gridlab"
          "$RUNNER_TEMP/gridlab/lab" --version
          echo "$RUNNER_TEMP/gridlab/build/bin" >> "$GITHUB_PATH"

      # Naming the shell turns on pipefail, so that tee does not hide the exit status.
      - name: Race the pull request against its base
        shell: bash
        run: |
          gridlab diff "$PROGRAM" --gbench --make "$MAKE" --against HEAD^1 \
            --fail-if-slower 5 --format markdown | tee --append "$GITHUB_STEP_SUMMARY"
