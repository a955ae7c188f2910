#!/usr/bin/env bash
# Gets judge and the suite that settings.sh names, and grades with them.
#   judge.sh toolchains         install the compilers that are missing or too old, on Debian or Ubuntu
#   judge.sh install            get judge; a build is kept in $JUDGE_STORE/builds
#   judge.sh suite              get the suite
#   judge.sh frameworks         install what the suite's unit tests need, on Debian or Ubuntu
#   judge.sh check              fail unless the sandbox, the languages and the suite work here
#   judge.sh run|grade ARGS...  that command of judge, on the suite
#   judge.sh COMMAND ARGS...    any other command of judge
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
store=${JUDGE_STORE:-$HOME/.cache/judge-store}
suite=${RUNNER_TEMP:-$store}/judge-suite
judge_url='' judge_revision='' suite_url='' suite_revision='' problem='' flags=() languages=()
# shellcheck source=/dev/null
source "$here/settings.sh"

if [ -n "$judge_url" ]; then
    root=$store/builds/$(printf '%s' "$judge_url@$judge_revision" | sha256sum | cut -c 1-16)
else
    root=$store/binary
fi
if [ -n "$suite_url" ]; then
    problem=$suite/$problem
elif [[ $problem != /* ]]; then
    problem=$here/$problem
fi

export GIT_TERMINAL_PROMPT=0
# The token is offered to the service's own host, and to no other.
server=${GITHUB_SERVER_URL:-${CI_SERVER_URL:-}}
if [ -n "${JUDGE_GIT_TOKEN:-}" ] && [ -n "$server" ]; then
    # shellcheck disable=SC2016
    export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="credential.$server.helper" \
        GIT_CONFIG_VALUE_0='!f() { echo username=x-access-token; echo "password=$JUDGE_GIT_TOKEN"; }; f'
fi

fail() {
    echo "error: $1" >&2
    exit 3
}

# check_out URL REVISION FOLDER [pinned]
check_out() {
    local commit
    git clone --quiet --no-checkout -- "$1" "$3" || fail "cannot clone $1; check the URL, and that this job may read it"
    if commit=$(git -C "$3" rev-parse --quiet --verify "refs/remotes/origin/$2^{commit}"); then
        [ "${4:-}" != pinned ] || fail "$2 is a branch of $1, and a branch moves; name a commit or a tag"
    else
        commit=$(git -C "$3" rev-parse --quiet --verify "$2^{commit}") || fail "$1 has no revision $2"
    fi
    git -C "$3" checkout --quiet --detach "$commit"
}

install_judge() {
    if [ -z "$judge_url" ]; then
        # A copy, because an archive may have dropped the file's mode. Replacing it would outdate every saved result.
        install --compare -D -m 755 "$here/judge" "$root/bin/judge"
    elif [ ! -x "$root/bin/judge" ]; then
        command -v cargo >/dev/null || fail "building judge needs cargo; install Rust, or use judge init --judge-binary"
        sources=$(mktemp -d)
        trap 'rm -rf "$sources"' EXIT
        check_out "$judge_url" "$judge_revision" "$sources" pinned
        # From inside the clone, so that cargo reads no settings in the student's repository.
        (cd "$sources" && cargo install --quiet --locked --path . --root "$root") || fail "cannot build judge"
    fi
}

get_suite() {
    if [ -n "$suite_url" ]; then
        rm -rf "$suite"
        check_out "$suite_url" "$suite_revision" "$suite"
    fi
    [ -e "$problem" ] || fail "the suite has no $problem; correct the problem in settings.sh"
}

check() {
    local index sandbox=auto
    for index in "${!flags[@]}"; do
        case ${flags[index]} in
        --sandbox=*) sandbox=${flags[index]#*=} ;;
        --sandbox) sandbox=${flags[index + 1]} ;;
        esac
    done
    "$root/bin/judge" doctor -p "$problem" --sandbox "$sandbox" "${languages[@]/#/--lang=}" ||
        fail "what FAILED above would keep students from being graded. If this kernel has no Landlock, you can put
--sandbox=auto in the flags of settings.sh, but a submission could then read the answers or write its own score."
}

[[ $store = /* ]] || fail "JUDGE_STORE must be an absolute path"
case ${1:-} in
toolchains | frameworks) exec bash "$here/tools.sh" "$1" "$problem" ;;
check) check ;;
install) install_judge ;;
suite) get_suite ;;
run | grade) exec "$root/bin/judge" "$@" -p "$problem" "${flags[@]}" ;;
*) exec "$root/bin/judge" "$@" ;;
esac
