#!/usr/bin/env bash
# Gradescope runs this for each submission. Only staff see what it prints.
set -euo pipefail

autograder=${AUTOGRADER_ROOT:-/autograder}
results=$autograder/results/results.json
export JUDGE_STORE=$autograder/store JUDGE_CACHE_DIR=$autograder/cache PATH=$PATH:$HOME/.cargo/bin

cd "$autograder"
rm -f "$results"
status=0
bash source/judge.sh run submission -o "gradescope=$results" || status=$?

if [ "$status" = 2 ] && [ ! -f "$results" ]; then
    # No report was printed, and the error is redacted, so the student may read it.
    echo '{"output": "Not graded. The reason is in the output.", "tests": [], "stdout_visibility": "visible"}' >"$results"
elif [ ! -f "$results" ]; then
    echo '{"output": "Not graded, because the judge failed. Please tell the course staff.", "tests": []}' >"$results"
fi
[ "$status" -le 1 ] || exit "$status"
