docent_library(USES checks_system_disk checks_model)
# Only this file holds the environment's path, so that ccache can share every other between clones.
set_source_files_properties(tools.cpp PROPERTIES COMPILE_DEFINITIONS "DOCENT_TOOLS_DIR=\"${DOCENT_TOOLS_DIR}\"")
# An installed program finds its libraries where it finds its tools.
target_link_options(${library} INTERFACE "LINKER:-rpath,$ORIGIN/../lib/docent/tools/lib")
