docent_library(USES tests_e2e_support tests_service_dashboard_sample EXCLUDE main.cpp)
docent_test(USES ${library})
add_dependencies(${test} docent)

add_executable(demo EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(demo PRIVATE ${library})
set_target_properties(demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(demo docent)
