docent_test(USES checks_disk checks_process storage tests_e2e_support webhooks)
add_dependencies(${test} docent)
