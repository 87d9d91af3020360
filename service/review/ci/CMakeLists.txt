docent_library(USES checks_engine service_messages service_worker)
target_link_libraries(${library} PRIVATE PkgConfig::zip)
