#!/usr/bin/env bash
# Reviews the branch as it would be after this commit. Arguments go to `docent review`, but for
# --fail-unchecked, which also stops the commit when something could not be checked.
set -euo pipefail
# shellcheck source=deploy/hooks/locate.sh
source "$(dirname "$0")/locate.sh"

# git's variables point at the repository that is being committed to.
origin=$(git config --file "$source_top/.git/config" remote.origin.url) || true
docent=$(find_docent "$origin" "${XDG_CACHE_HOME:-$HOME/.cache}/docent-releases")

options=()
unchecked=0
for argument in "$@"; do
    if [[ $argument == --fail-unchecked ]]; then unchecked=3; else options+=("$argument"); fi
done
[[ " $*" == *" --python"* ]] || options+=(--python "$(project_python)")

# What is staged, so that an untracked file stops no commit. A merge brings the other branch's commits.
parents=()
for revision in HEAD MERGE_HEAD; do
    if commit=$(git rev-parse --quiet --verify "$revision"); then parents+=(-p "$commit"); fi
done
staged=$(git -c user.name=docent -c user.email=docent@example.invalid commit-tree --no-gpg-sign -m Staged \
    "${parents[@]}" "$(git write-tree)")

status=0
"$docent" review --head "$staged" "${options[@]}" || status=$?
exit $((status == 3 ? unchecked : status))
