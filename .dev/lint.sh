# shellcheck shell=bash disable=SC2154
# `./dev lint [FILE...]`. With files, only clang-tidy runs, on those.
cd "$root" || exit
if (($# == 0)); then
    sources | xargs clang-format --dry-run --Werror
    ruff check
    ruff format --check
    mypy --config-file .mypy.ini
    shellcheck dev .dev/*.sh .ci/run tests/deploy/*.sh deploy/hooks/*.sh
    actionlint .github/workflows/*.yml
    zizmor --quiet --offline action.yml .github/workflows
    mapfile -t files < <(sources | grep '\.cpp$')
else
    files=("$@")
fi

# The debug flavour's precompiled header is the quickest to make and to read.
# shellcheck disable=SC2034
flavour=debug
build precompiled
printf '%s\n' "${files[@]}" | xargs -P "$jobs" -n 1 clang-tidy --quiet -p "$out" --extra-arg=-fno-caret-diagnostics
