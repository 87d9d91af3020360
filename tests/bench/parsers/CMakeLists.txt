# A program of its own. Beside the tests' libraries, the linker would give the parsers their unoptimised
# copies of the templates that both use.
add_executable(time_parser EXCLUDE_FROM_ALL main.cpp)
target_compile_options(time_parser PRIVATE ${flags_${DOCENT_FLAVOUR}})
target_link_libraries(time_parser PRIVATE service_cli_parse service_review webhooks)
set_target_properties(time_parser PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
