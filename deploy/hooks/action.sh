#!/usr/bin/env bash
# The first step of action.yml, which sets INPUT_*, ACTION_REPOSITORY and DOCENT_*.
set -euo pipefail
# shellcheck source=deploy/hooks/locate.sh
source "$(dirname "$0")/locate.sh"

case $GITHUB_EVENT_NAME in
    pull_request) ;;
    pull_request_target) fail "will not run a pull request's code with the secrets of pull_request_target. Use pull_request." ;;
    *) echo "::notice title=docent::A $GITHUB_EVENT_NAME event has no pull request to review." && exit ;;
esac
for switch in "$INPUT_FAIL_UNCHECKED" "$INPUT_SUGGESTIONS"; do
    [[ $switch == true || $switch == false ]] || fail "fail-unchecked and suggestions take true or false."
done
[[ $INPUT_REPORT =~ ^[A-Za-z0-9._-]*$ ]] || fail "report takes a name of letters, digits, dots and dashes, such as gpu."

docent=$(find_docent "https://github.com/$ACTION_REPOSITORY" "$RUNNER_TOOL_CACHE/docent")

# Ubuntu 24.04 denies bubblewrap its user namespace. A machine that outlives the job is left to its owner.
restriction=kernel.apparmor_restrict_unprivileged_userns
if [[ ${RUNNER_ENVIRONMENT:-} == github-hosted && $(sysctl --values "$restriction" 2>/dev/null) == 1 ]]; then
    sudo sysctl --quiet --write "$restriction=0"
fi

options=(--python "${INPUT_PYTHON:-$(project_python)}")
report=$RUNNER_TEMP/docent-report.json
if [[ $INPUT_REPORT ]]; then
    rm -f "$report"
    options+=(--report "$report")
elif [[ $INPUT_SUGGESTIONS == true ]]; then
    options+=(--suggest)
fi
[[ -z $INPUT_SARIF ]] || options+=(--sarif "$INPUT_SARIF")
status=0
"$docent" action "${options[@]}" || status=$?

case $status in
    0) result=passed ;;
    3) result=not-checked ;;
    *) result=failed ;;
esac
echo "result=$result" >>"$GITHUB_OUTPUT"
# The verdict is the App's, which may know that a finding was dismissed.
if [[ $INPUT_REPORT && -s $report ]]; then
    echo "report=$report" >>"$GITHUB_OUTPUT"
    exit
fi
[[ $result == not-checked && $INPUT_FAIL_UNCHECKED == false ]] || exit "$status"
