docent_library(USES tests_support service_github)
add_dependencies(${library} fake_github)
