docent_library(USES checks_model checks_source)
