docent_test(USES service_campaign_handlers service_cli_parse tests_support_storage ${RAPIDCHECK})
# rapidcheck's headers use std::aligned_storage.
set_source_files_properties(properties_test.cpp PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
