# shellcheck shell=bash
# Finds docent and the project's Python, for the Action and the pre-commit hooks.

source_top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

fail() {
    echo "docent: $*" >&2
    exit 2
}

# find_docent REPOSITORY_URL CACHE_FOLDER: prints the one on PATH, else the release that this source belongs to.
find_docent() {
    command -v docent && return
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "runs on Linux x86-64 only: see docs/installing.md for other systems."
    local version archive=docent-linux-x86_64.tar.gz
    version=$(sed -n 's/^project(docent VERSION \([0-9.]*\).*/\1/p' "$source_top/CMakeLists.txt")
    local place=$2/$version releases=${DOCENT_RELEASES:-${1%.git}/releases/download}/v$version
    [[ -x $place/bin/docent ]] || (
        mkdir -p "$2" && draft=$(mktemp -d "$2/draft-XXXXXX") && cd "$draft" || fail "cannot write to $2."
        trap 'rm -rf "$draft"' EXIT
        curl --fail --silent --show-error --location --retry 3 --remote-name-all "$releases/$archive" "$releases/SHA256SUMS" ||
            fail "cannot download version $version. Put docent on PATH, or name a released tag."
        sha256sum --check --quiet --ignore-missing SHA256SUMS >&2 || fail "the download is damaged. Try again."
        # Sandboxes may run as another user. Another job may have been quicker.
        (umask 022 && tar -xzf "$archive") && { mv -T docent "$place" || [[ -x $place/bin/docent ]]; }
    ) || exit 2
    echo "$place/bin/docent"
}

# Prints the active environment's, else that of ./.venv, else the one from actions/setup-python, else "auto".
project_python() {
    local prefix
    for prefix in "${VIRTUAL_ENV:-}" "${CONDA_PREFIX:-}" "$PWD/.venv" "${pythonLocation:-}"; do
        [[ $prefix && -x $prefix/bin/python ]] && echo "$prefix/bin/python" && return
    done
    echo auto
}
