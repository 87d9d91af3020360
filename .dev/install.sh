# shellcheck shell=bash disable=SC2154
# `./dev install PREFIX`. Leaves PREFIX/bin/docent, its tools and libraries in PREFIX/lib/docent/tools,
# and the files of deploy/ in PREFIX/share/docent.

# The "running" part of environment.yml, with each package pinned to the build that docent was linked with.
running_environment() {
    sed '/^ *# building/,$d' "$root/environment.yml" | python -I -c '
import json, pathlib, re, sys
builds = {}
for record in pathlib.Path(sys.prefix, "conda-meta").glob("*.json"):
    package = json.loads(record.read_text())
    builds[package["name"]] = "{name}={version}={build}".format(**package)
head, packages = sys.stdin.read().split("\ndependencies:")
print(head + "\ndependencies:")
for name in [*re.findall(r"(?m)^ +- ([\w.-]+)", packages), "libstdcxx"]:
    print("  -", builds[name])'
}

install_tools() {
    local folder=$prefix/lib/docent/tools wanted=$out/running.yml
    running_environment >"$wanted"
    cmp --silent "$wanted" "$folder/.docent-stamp" && return
    create_environment "$folder" "$wanted"
    cp "$wanted" "$folder/.docent-stamp"
}

# The copy forgets the checkout's libraries, and replaces the old program only once it is known to run.
install_program() {
    local draft=$prefix/bin/.docent.new
    install -m 755 "$out/docent" "$draft"
    cat >"$out/set_rpath.cmake" <<'CMAKE'
file(RPATH_SET FILE "${program}" NEW_RPATH "$ORIGIN/../lib/docent/tools/lib")
CMAKE
    cmake -Dprogram="$draft" -P "$out/set_rpath.cmake"
    env -i "$draft" --version >/dev/null
    mv -f "$draft" "$prefix/bin/docent"
}

(($# == 1)) && [[ $1 && $1 != -* ]] || fail "usage: ./dev install PREFIX, such as ./dev install ~/.local"
prefix=$(realpath -m "$1")
# The service's user, and the one that sandboxes run as, must be able to read all of it.
umask 022
for folder in "$prefix"/{bin,lib/docent,share/docent}; do
    mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]] ||
        fail "cannot write to $folder. Choose another prefix, or create it for this user first."
done

build docent
install_tools
keep_pyright "$prefix/lib/docent/tools"
install_program
cp -R "$root/deploy" "$root/LICENSE" "$prefix/share/docent/"
echo "Installed $prefix/bin/docent"
