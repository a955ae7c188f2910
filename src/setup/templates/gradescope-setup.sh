#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -euo pipefail

autograder=${AUTOGRADER_ROOT:-/autograder}
export JUDGE_STORE=$autograder/store JUDGE_CACHE_DIR=$autograder/cache PATH=$PATH:$HOME/.cargo/bin

bash "$autograder/source/judge.sh" toolchains
if [ ! -f "$autograder/source/judge" ] && ! command -v cargo >/dev/null; then
    # Ubuntu's own Rust is too old to build judge.
    curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
fi
bash "$autograder/source/judge.sh" install
bash "$autograder/source/judge.sh" suite
bash "$autograder/source/judge.sh" frameworks
# A fault then fails the build, where staff see it, and not each student's run.
bash "$autograder/source/judge.sh" check
