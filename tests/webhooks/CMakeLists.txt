docent_test(USES webhooks)
add_dependencies(${test} octokit)
