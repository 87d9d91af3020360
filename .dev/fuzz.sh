# shellcheck shell=bash disable=SC2154
# `./dev fuzz [SECONDS [NAME...]]`: runs the libFuzzer targets. Their corpora stay in build/fuzz/corpus.
# shellcheck disable=SC2034
flavour=fuzz
seconds=${1:-600}
shift || true
build fuzzers
cd "$out" || exit

fuzz_one() {
    local name=$1 seconds=$2 log=corpus/$1.log
    mkdir -p "corpus/$name"
    if ! "bin/${name}_fuzz" -max_total_time="$seconds" -timeout=25 \
        -artifact_prefix="corpus/$name-" "corpus/$name" "$3/seeds" >"$log" 2>&1; then
        tail -n 60 "$log"
        return 1
    fi
    echo "$name: $(tail -n 1 "$log")"
}
export -f fuzz_one

if (($# == 0)); then
    mapfile -t names < <(basename -a -s _fuzz.cpp "$root"/tests/fuzz/*_fuzz.cpp)
    set -- "${names[@]}"
fi
printf '%s\n' "$@" | xargs -P "$jobs" -I{} bash -c 'fuzz_one "$@"' _ {} "$seconds" "$root/tests/fuzz"
