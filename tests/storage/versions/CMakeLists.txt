docent_test(USES checks_model storage)
