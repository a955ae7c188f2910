# Grades the class in parts, then merges them. The results show hidden cases and marks: keep this repository private.
name: judge the class

on: workflow_dispatch

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/judge-store
          key: judge-ubuntu-24.04-${{ hashFiles('.github/judge-class/settings.sh') }}
      - name: Get judge
        run: bash .github/judge-class/judge.sh install
        env:
          JUDGE_GIT_TOKEN: ${{ secrets.JUDGE_GIT_TOKEN }}

  grade:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        # Counted from 1, with no gaps.
        shard: [1]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/judge-store
          key: judge-ubuntu-24.04-${{ hashFiles('.github/judge-class/settings.sh') }}
      - name: Grade one part
        run: |
          bash .github/judge-class/judge.sh install
          bash .github/judge-class/judge.sh suite
          bash .github/judge-class/judge.sh frameworks
          # shellcheck source=/dev/null
          source .github/judge-class/settings.sh
          # What follows can quote a student, so the runner must obey none of it.
          token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
          bash .github/judge-class/judge.sh grade "${class:?}" --shard "$SHARD" --out "$RUNNER_TEMP/shard" 2>&1
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          JUDGE_GIT_TOKEN: ${{ secrets.JUDGE_GIT_TOKEN }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard
          # A hidden file marks the folder of graded work.
          include-hidden-files: true
          overwrite: true

  merge:
    needs: grade
    # One failed clone fails its part, and the other students' marks are still wanted.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/judge-store
          key: judge-ubuntu-24.04-${{ hashFiles('.github/judge-class/settings.sh') }}
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - name: Merge the parts
        run: |
          bash .github/judge-class/judge.sh install
          mapfile -t parts < <(find "$RUNNER_TEMP/shards" -maxdepth 2 -type f -name class.json)
          token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
          bash .github/judge-class/judge.sh report "${parts[@]}" --out "$RUNNER_TEMP/results" 2>&1
        env:
          JUDGE_GIT_TOKEN: ${{ secrets.JUDGE_GIT_TOKEN }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: results
          path: ${{ runner.temp }}/results
          overwrite: true
