# shellcheck shell=bash disable=SC2154
# `./dev lint [FILE...]`. With files, only clang-tidy runs, on those.
cd "$root" || exit

tidy() {
    xargs -P "$jobs" -n 1 clang-tidy --quiet -p "$out" --extra-arg=-fno-caret-diagnostics
}

if (($# > 0)); then
    # Only this flavour compiles each file on its own.
    # shellcheck disable=SC2034
    flavour=debug
    build precompiled precompiled_for_tests
    printf '%s\n' "$@" | tidy
    exit
fi

sources | xargs clang-format --dry-run --Werror
ruff check
ruff format --check
mypy --config-file .mypy.ini
shellcheck dev .dev/*.sh .ci/run tests/deploy/*.sh deploy/hooks/*.sh
actionlint .github/workflows/*.yml
zizmor --quiet --offline action.yml .github/workflows

# A library is read as one unit, as the release build has it, so its headers are parsed once.
# shellcheck disable=SC2034
flavour=release
build precompiled precompiled_for_tests
{
    grep -o '"file": "[^"]*' "$out/compile_commands.json" | cut -d '"' -f 4 |
        grep -v -e cmake_pch -e "^$out/generated/" -e "^$out/tests/" -e "^$root/tests/"
    sources | grep '^tests/.*\.cpp$'
} | tidy
