# shellcheck shell=bash disable=SC2154
# `./dev package`. Leaves a release's files in build/package, all made from what `./dev install` leaves.

configure
work=$out/packaging
packages=$root/build/package
staged=$work/docent

make_archive() {
    tar --create --gzip --file "$packages/docent-linux-x86_64.tar.gz" --directory "$work" \
        --owner=0 --group=0 --numeric-owner --sort=name --mode=go-w,a+rX \
        --exclude='docent/lib/docent/*/include' --exclude='docent/lib/docent/*/man' --exclude='*.a' \
        --exclude='docent/lib/docent/*/share/doc' --exclude='docent/lib/docent/*/share/locale' docent
}

# conda resolves the dependencies of a package only if it comes from a channel, so one is published too.
make_conda_package() {
    keep_environment "$work/tools" "$root/deploy/conda/tools.yml"
    rm -rf "$work/channel"
    sed -n 's/^ *- \(.*\)=\(.*\)=\(.*\)/    - \1 ==\2 \3/p' "$out/running.yml" |
        cat "$root/deploy/conda/recipe.yaml" - >"$work/recipe.yaml"
    DOCENT_STAGED=$staged DOCENT_VERSION=$("$staged/bin/docent" --version | cut -d' ' -f2) PATH=$work/tools/bin:$PATH \
        rattler-build build --quiet --recipe "$work/recipe.yaml" --output-dir "$work/channel" --test skip \
        --no-include-recipe >&2
    cp "$work"/channel/linux-64/docent-*.conda "$packages/"
    (cd "$work" && tar --create --gzip --file "$packages/docent-conda-channel.tar.gz" --transform 's/^channel/docent-channel/' \
        channel/linux-64/docent-*.conda channel/{linux-64,noarch}/repodata.json)
}

(($# == 0)) || fail "usage: ./dev package"
"$root/dev" install "$staged" >&2
rm -rf "$packages"
mkdir -p "$packages"
make_archive
make_conda_package
(cd "$packages" && sha256sum docent-* >SHA256SUMS && du --human-readable -- *)
