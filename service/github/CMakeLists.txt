docent_library(USES checks_system_process webhooks OpenSSL::Crypto)
target_link_libraries(${library} PRIVATE httplib::httplib)
