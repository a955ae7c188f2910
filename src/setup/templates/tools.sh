#!/usr/bin/env bash
# Installs, on Debian or Ubuntu, what grading needs and the machine lacks. judge.sh runs it.
#   tools.sh toolchains           the compilers that settings.sh lists
#   tools.sh frameworks PROBLEM   what the unit tests of that problem or assignment need
set -euo pipefail

SYSTEM=${SYSTEM_PREFIX:-/usr}
OLDEST_JDK=17
OLDEST_NODE=18
NODE_RELEASES=${NODE_MIRROR:-https://nodejs.org/dist}/latest-v22.x

toolchains=()
# shellcheck source=/dev/null
source "$(dirname "$0")/settings.sh"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    [ "$#" -gt 0 ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# The first number that a command prints, or 0 if there is no such command.
major_version() {
    "$@" 2>/dev/null | grep -oE '[0-9]+' | head -n 1 || echo 0
}

# The default JDK of Ubuntu 22.04 is 11, which has no records. The system has newer ones under their own names.
install_jdk() {
    local version
    as_root apt-get update -qq
    for version in 21 "$OLDEST_JDK" 25; do
        if apt-get install --simulate "openjdk-$version-jdk-headless" >/dev/null 2>&1; then
            install_packages "openjdk-$version-jdk-headless"
            return
        fi
    done
    echo "error: this system has no JDK $OLDEST_JDK or later; choose a newer image, or drop Java from settings.sh" >&2
    exit 3
}

# Ubuntu 22.04 has only Node.js 12, so this takes the build that its makers publish.
install_node() {
    local folder archive
    folder=$(mktemp -d)
    curl --fail --silent --show-error --location --output "$folder/sums" "$NODE_RELEASES/SHASUMS256.txt"
    archive=$(grep -oE "node-v[0-9.]+-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')\.tar\.gz" "$folder/sums")
    curl --fail --silent --show-error --location --output "$folder/$archive" "$NODE_RELEASES/$archive"
    (cd "$folder" && sha256sum --check --quiet --ignore-missing sums)
    as_root tar --extract --file "$folder/$archive" --directory "$SYSTEM/local" --strip-components 1 --no-same-owner
    rm -rf "$folder"
}

install_toolchains() {
    local entry missing=() wanted=" ${toolchains[*]%%:*} "
    for entry in "${toolchains[@]}"; do
        [[ $entry = javac:* ]] || command -v "${entry%%:*}" >/dev/null || missing+=("${entry#*:}")
    done
    [ "${#missing[@]}" = 0 ] || install_packages ca-certificates "${missing[@]}"
    [[ $wanted != *' javac '* ]] || [ "$(major_version javac -version)" -ge "$OLDEST_JDK" ] || install_jdk
    [[ $wanted != *' node '* ]] || [ "$(major_version node --version)" -ge "$OLDEST_NODE" ] || install_node
}

# Whether a problem below this folder has tests for this framework.
uses() {
    grep -rqsE --include='problem.y*ml' "(^|[{, ])$2 *:" "$1"
}

install_frameworks() {
    local folder=$1 missing=()
    # An assignment's problems are those of the nearest workspace.
    until [ -d "$1" ] || [ -d "$folder/problems" ] || [ "$folder" = / ]; do folder=$(dirname "$folder"); done
    [ "$folder" != / ] || return 0
    if uses "$folder" junit; then
        [ -e "$SYSTEM/share/java/junit-jupiter-api.jar" ] || missing+=(junit5)
        [ -e "$SYSTEM/share/java/junit4.jar" ] || missing+=(junit4)
        [ -e "$SYSTEM/share/java/assertj-core.jar" ] || missing+=(libassertj-core-java)
    fi
    if uses "$folder" gtest && [ ! -e "$SYSTEM/include/gtest" ]; then
        missing+=(libgtest-dev)
    fi
    if uses "$folder" pytest && ! python3 -I -c 'import pytest' 2>/dev/null; then
        # A service may put a Python of its own first on PATH, which sees none of the system's packages.
        case $(realpath "$(command -v python3)") in
        "$SYSTEM"/bin/*) missing+=(python3-pytest) ;;
        *) python3 -m pip install --quiet pytest ;;
        esac
    fi
    install_packages "${missing[@]}"
}

case $1 in
toolchains) install_toolchains ;;
frameworks) install_frameworks "$2" ;;
esac
