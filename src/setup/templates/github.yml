# Feedback on every push. Whoever can push here can also edit this file, so its score is not a mark.
name: judge

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: judge-${{ github.ref }}
  cancel-in-progress: true

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        id: built
        with:
          path: ~/.cache/judge-store
          key: judge-ubuntu-24.04-${{ hashFiles('.github/judge/settings.sh') }}
      - name: Get judge and the suite
        run: |
          bash .github/judge/judge.sh install
          bash .github/judge/judge.sh suite
          bash .github/judge/judge.sh frameworks
        env:
          JUDGE_GIT_TOKEN: ${{ secrets.JUDGE_GIT_TOKEN }}
      # Saved before grading, because a job that fails saves nothing at its end.
      - uses: actions/cache/save@v5
        if: steps.built.outputs.cache-hit != 'true'
        with:
          path: ~/.cache/judge-store
          key: ${{ steps.built.outputs.cache-primary-key }}
      - name: Grade
        run: bash .github/judge/judge.sh run . --format github
