docent_library(USES checks_change)
