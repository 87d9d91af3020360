add_library(tests_checks_rules_cases STATIC case_file.cpp)
docent_use_precompiled(tests_checks_rules_cases)
docent_test(USES tests_checks_harness tests_checks_rules_cases ARGS --test-suite-exclude=?*)

# The cases of one rule are a suite, and ctest runs the suites side by side.
file(GLOB files CONFIGURE_DEPENDS cases/*.cases)
foreach(file IN LISTS files)
  cmake_path(GET file STEM rule)
  add_test(NAME ${test}/${rule} COMMAND ${test} --test-suite=${rule})
  set_tests_properties(${test}/${rule} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
