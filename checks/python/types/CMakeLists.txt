docent_library(USES checks_rules)
