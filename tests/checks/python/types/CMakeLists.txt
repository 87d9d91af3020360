docent_test(USES checks_python_types)
