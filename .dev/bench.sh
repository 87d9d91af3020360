# shellcheck shell=bash disable=SC2154
# `./dev bench [ROW...]`: installs the baselines under build/bench, then measures.
build bench
baselines=$out/bench
mkdir -p "$baselines/probot"
keep_environment "$baselines/python" "$root/tests/bench/environment.yml"
keep_environment "$baselines/large" "$root/tests/bench/large.yml"
cp "$root"/tests/bench/probot/* "$baselines/probot"
npm install --prefix "$baselines/probot" --loglevel=error --no-package-lock --ignore-scripts --no-audit --no-fund >&2
"$out/bin/bench" "$@"
