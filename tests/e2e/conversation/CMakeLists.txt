docent_test(USES tests_e2e_support tests_support_git TIMEOUT 1200)
add_dependencies(${test} docent)
