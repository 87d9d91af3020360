docent_test(USES tests_e2e_support)
add_dependencies(${test} docent)
