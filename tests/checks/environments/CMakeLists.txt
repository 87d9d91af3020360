docent_test(USES checks_environments)
