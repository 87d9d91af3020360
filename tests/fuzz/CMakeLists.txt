# Every flavour can compile a target, so that clang-tidy reads it. Only `fuzz` links the engine in.
add_custom_target(fuzzers)

function(docent_fuzzer name)
  add_executable(${name}_fuzz EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
  docent_use_precompiled(${name}_fuzz)
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
  set_target_properties(${name}_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(DOCENT_FLAVOUR STREQUAL fuzz)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzz)
  endif()
endfunction()

docent_fuzzer(boards service_campaign_board service_campaign_reports)
docent_fuzzer(commands webhooks)
docent_fuzzer(config service_config service_messages)
docent_fuzzer(events webhooks)
docent_fuzzer(sign_ups service_campaign_notation)
docent_fuzzer(task_ids service_campaign_notation)

# These two take their parser's files alone, because its library would bring most of the program along.
docent_fuzzer(patch)
target_sources(patch_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/service/review/anchor.cpp)
docent_fuzzer(sandbox_output checks_python_syntax)
target_sources(sandbox_output_fuzz PRIVATE
  ${PROJECT_SOURCE_DIR}/checks/examples/block.cpp ${PROJECT_SOURCE_DIR}/checks/examples/reply.cpp)
