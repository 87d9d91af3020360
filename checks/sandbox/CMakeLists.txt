docent_library(USES checks_disk checks_model checks_process PkgConfig::seccomp)
