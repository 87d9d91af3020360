docent_library(USES checks_model checks_project_environments checks_system_process service_config service_github service_messages
  OpenSSL::SSL ${HIREDIS})
target_compile_definitions(${library} PRIVATE DOCENT_VERSION="${PROJECT_VERSION}")
