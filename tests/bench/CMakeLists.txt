docent_library(EXCLUDE main.cpp
  USES checks_engine checks_system_process tests_e2e_runners tests_e2e_support tests_support_git webhooks)

add_executable(bench EXCLUDE_FROM_ALL main.cpp)
docent_use_precompiled(bench)
target_link_libraries(bench PRIVATE ${library})
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(bench docent)
