docent_test(USES service_cli_review tests_support_git)
add_dependencies(${test} docent)
