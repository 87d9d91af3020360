docent_library(USES doctest::doctest EXCLUDE main.cpp)
# Only this file holds the checkout's path, so that ccache can share every other between clones.
set_source_files_properties(locations.cpp PROPERTIES COMPILE_DEFINITIONS
  "DOCENT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";DOCENT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\";DOCENT_TOOLS_DIR=\"${DOCENT_TOOLS_DIR}\"")

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
