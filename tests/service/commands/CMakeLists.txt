docent_test(USES service_commands)
