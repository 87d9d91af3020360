# shellcheck shell=bash disable=SC2154
# `./dev demo [--stay]`. The story is in tests/e2e/demo.
[[ $# == 0 || $* == --stay ]] || fail "demo takes only --stay."
build demo
exec "$out/bin/demo" "$@"
