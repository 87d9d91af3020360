# shellcheck shell=bash disable=SC2154
# `./dev compare REV [OPTION...]`: reviews real commits with REV's build and with this one, and prints what differs.
(($# > 0)) || fail "compare needs a revision of docent, or a docent executable."
work=$root/build/compare
before=$(realpath -m "$1")
if [[ ! -f $before ]]; then
    revision=$(git -C "$root" rev-parse --quiet --verify "$1^{commit}") || fail "there is no revision $1."
    mkdir -p "$work/$revision"
    git -C "$root" archive "$revision" | tar -x -C "$work/$revision"
    ln -sfn "$tools" "$work/$revision/.toolchain"
    DOCENT_FLAVOUR=release "$work/$revision/dev" build
    before=$work/$revision/build/docent
fi
shift
build

# Progress depends on timing, so it is left out.
review_with() {
    "$@" --repo "$clone" --base "$commit^" --head "$commit" 2> >(grep ^docent: >&2) || echo "exit status $?"
}
total=0 different=0
while read -r -u 3 repository commit _; do
    [[ $repository == [!#]* ]] || continue
    clone=${DOCENT_CLONES:-$work}/${repository/\//+}
    [[ -d $clone ]] || git clone --quiet --no-checkout "https://github.com/$repository" "$clone"
    git -C "$clone" cat-file -e "$commit^" || fail "$clone lacks $commit: fetch it."
    total=$((total + 1))
    diff --unified=2 --label "$repository $commit, before" --label "$repository $commit, now" \
        <(review_with "$before" review "$@") <(review_with "$out/docent" review "$@") || different=$((different + 1))
done 3<"${DOCENT_COMMITS:-$root/tests/bench/commits.txt}"
echo "$different of $total reviews differ."
