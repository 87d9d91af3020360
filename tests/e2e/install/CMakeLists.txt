docent_test(USES checks_system_process storage tests_e2e_support tests_support_git tests_support_wheels TIMEOUT 1200)
add_dependencies(${test} docent)
