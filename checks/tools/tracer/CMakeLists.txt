docent_library(USES checks_project)
