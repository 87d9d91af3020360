docent_library(USES checks_model service_messages webhooks yaml-cpp::yaml-cpp)
