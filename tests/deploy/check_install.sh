#!/usr/bin/env bash
# Installs docent, and has the installed program review a change. `./dev test` leaves this out.
#   clone, archive   build the last commit from that source, and delete the checkout with its toolchain
#   tarball, conda   take what `./dev package` left in build/package
#
# Usage: tests/deploy/check_install.sh [clone] [archive] [tarball] [conda]
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "check_install: $*" >&2
    exit 1
}

# install_docent WAY FOLDER: leaves FOLDER/docent/bin/docent.
install_docent() {
    local checkout=$2/checkout packages=$root/build/package
    case $1 in
        clone) git clone --quiet "file://$root" "$checkout" ;;
        archive) mkdir "$checkout" && git -C "$root" archive HEAD | tar -x -C "$checkout" ;;
        tarball) tar -xzf "$packages/docent-linux-x86_64.tar.gz" -C "$2" && return ;;
        conda)
            tar -xzf "$packages/docent-conda-channel.tar.gz" -C "$2"
            "$(command -v micromamba || echo "$root/.toolchain/bin/micromamba")" create --quiet --yes \
                --prefix "$2/docent" --override-channels -c "$2/docent-channel" -c conda-forge docent
            return
            ;;
        *) fail "'$1' is none of clone, archive, tarball and conda" ;;
    esac
    (cd / && "$checkout/dev" install "$2/docent")
    rm -rf "$checkout"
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
    local prefix=$scratch/$1/docent report status=0
    mkdir "$scratch/$1"
    install_docent "$1" "$scratch/$1"
    if ldd "$prefix/bin/docent" | grep -F -e "$root" -e "not found"; then fail "$1: a library is not its own"; fi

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
