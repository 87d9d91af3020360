docent_library(USES storage tests_support)
