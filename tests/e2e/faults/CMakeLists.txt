docent_library(USES tests_e2e_support)
docent_test(USES ${library} storage TIMEOUT 3600)
add_dependencies(${test} docent)
