#!/usr/bin/env bash
# Installs the last commit from a clone and from a source archive, deletes each checkout with its toolchain,
# and has the installed program review a change. Each makes a release build, so `./dev test` leaves this out.
#
# Usage: tests/deploy/check_install.sh [clone] [archive]
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "check_install: $*" >&2
    exit 1
}

# get_source clone|archive FOLDER
get_source() {
    case $1 in
        clone) git clone --quiet "file://$root" "$2" ;;
        archive) mkdir "$2" && git -C "$root" archive HEAD | tar -x -C "$2" ;;
        *) fail "'$1' is neither clone nor archive" ;;
    esac
}

# A project whose uncommitted change has a wrong example and a type error.
make_project() {
    git init --quiet --initial-branch=main "$1"
    git -C "$1" -c user.name=Test -c user.email=test@example.invalid commit --quiet --allow-empty -m Start
    cat >"$1/sums.py" <<'PYTHON'
LIMIT: int = "none"


def double(number: int) -> int:
    """
    >>> double(2)
    5
    """
    return 2 * number
PYTHON
}

check() {
    local checkout=$scratch/$1/checkout prefix=$scratch/$1/prefix report status=0
    mkdir "$scratch/$1"
    get_source "$1" "$checkout"
    (cd / && "$checkout/dev" install "$prefix")
    if ldd "$prefix/bin/docent" | grep -F "$checkout"; then fail "$1: a library comes from the checkout"; fi
    rm -rf "$checkout"

    report=$(env -i HOME="$scratch/$1" "$prefix/bin/docent" review --repo "$scratch/project" --format json) ||
        status=$?
    ((status == 1)) || fail "$1: the review exited with $status: $report"
    for rule in wrong-output type-error; do
        [[ $report == *"\"$rule\""* ]] || fail "$1: the review lacks $rule: $report"
    done
    echo "check_install: $1 passed"
}

make_project "$scratch/project"
(($# > 0)) || set -- clone archive
for way in "$@"; do check "$way"; done
