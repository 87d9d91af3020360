docent_library(USES webhooks OpenSSL::Crypto)
target_link_libraries(${library} PRIVATE httplib::httplib)
