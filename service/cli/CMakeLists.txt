docent_library(EXCLUDE main.cpp USES CLI11::CLI11 service_messages)
# A release names the repository that published it in the workflows that `docent init` writes.
set(repository OWNER/docent)
if(DEFINED ENV{GITHUB_REPOSITORY})
  set(repository $ENV{GITHUB_REPOSITORY})
endif()
target_compile_definitions(${library} INTERFACE DOCENT_VERSION="${PROJECT_VERSION}" DOCENT_REPOSITORY="${repository}")

add_executable(docent main.cpp)
docent_use_precompiled(docent)
target_link_libraries(docent PRIVATE
  service_cli service_cli_action service_cli_admin service_cli_env service_cli_parse service_cli_review service_cli_serve)
set_target_properties(docent PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
