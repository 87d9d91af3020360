docent_test(USES checks_system_process util)
