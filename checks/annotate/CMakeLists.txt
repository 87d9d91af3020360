docent_library(USES checks_engine)
