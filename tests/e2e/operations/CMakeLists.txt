docent_test(USES checks_system_disk checks_system_process storage tests_e2e_support webhooks)
add_dependencies(${test} docent)
