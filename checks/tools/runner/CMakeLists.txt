docent_library(USES checks_model)
