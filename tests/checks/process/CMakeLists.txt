docent_test(USES checks_process util)
