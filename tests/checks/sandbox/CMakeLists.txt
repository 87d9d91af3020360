docent_test(USES checks_sandbox)
