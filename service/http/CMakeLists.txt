docent_library(USES storage webhooks)
target_link_libraries(${library} PRIVATE httplib::httplib)
