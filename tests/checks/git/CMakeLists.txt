docent_test(USES checks_git tests_support_git)
