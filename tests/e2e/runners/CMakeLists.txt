docent_library(USES tests_e2e_support service_runners)
docent_test(USES ${library} tests_support_browser TIMEOUT 1200)
add_dependencies(${test} docent)
