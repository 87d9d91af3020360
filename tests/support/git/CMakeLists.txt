docent_library(USES checks_git tests_support)
