docent_library(USES checks_model checks_python_interpreter checks_system_workspace yaml-cpp::yaml-cpp)
