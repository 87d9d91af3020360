# Compiler flags of each build flavour. `./dev build FLAVOUR` picks one.
set(DOCENT_FLAVOUR release CACHE STRING "release, debug, asan, tsan or fuzz")

set(flags_release -O2 -fstack-protector-strong -D_FORTIFY_SOURCE=2)
set(flags_debug -O0)
set(flags_asan -O0 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
set(flags_tsan -O0 -gline-tables-only -fsanitize=thread)
set(flags_fuzz -O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
if(NOT DEFINED flags_${DOCENT_FLAVOUR})
  message(FATAL_ERROR "Unknown flavour '${DOCENT_FLAVOUR}': use release, debug, asan, tsan or fuzz.")
endif()

add_compile_options(${flags_${DOCENT_FLAVOUR}} -pthread -D_GLIBCXX_ASSERTIONS -Wall -Wextra -Werror
  -Wno-missing-field-initializers -Wno-missing-designated-field-initializers -Wno-c2y-extensions
  "SHELL:-Xclang -fno-pch-timestamp")
add_link_options(${flags_${DOCENT_FLAVOUR}} -pthread -Wl,-z,relro,-z,now -Wl,--as-needed)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

# A folder compiled as one unit instantiates each template once. `debug` is for quick edits and clang-tidy.
if(NOT DOCENT_FLAVOUR STREQUAL debug)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
endif()
