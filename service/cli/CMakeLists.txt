docent_library(EXCLUDE main.cpp USES CLI11::CLI11)

add_executable(docent main.cpp)
docent_use_precompiled(docent)
target_link_libraries(docent PRIVATE
  service_cli service_cli_admin service_cli_env service_cli_parse service_cli_review service_cli_serve)
target_compile_definitions(docent PRIVATE DOCENT_VERSION="${PROJECT_VERSION}")
set_target_properties(docent PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
