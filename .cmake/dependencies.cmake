# Third-party libraries, all from the environment that ./dev creates.
find_package(PkgConfig REQUIRED)
foreach(package absl CLI11 doctest fmt httplib nlohmann_json OpenSSL re2 spdlog SQLiteCpp utf8proc yaml-cpp)
  find_package(${package} REQUIRED)
endforeach()
# SQLiteCpp links this name, which newer CMakes warn about.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
pkg_check_modules(cmark_gfm REQUIRED IMPORTED_TARGET GLOBAL libcmark-gfm)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
find_library(RAPIDCHECK rapidcheck REQUIRED)
target_link_libraries(httplib::httplib INTERFACE anl)

# Libraries that every target may use. Their headers are compiled once.
set(precompiled
  <algorithm> <array> <atomic> <chrono> <condition_variable> <deque> <expected> <filesystem> <fstream>
  <functional> <future> <map> <memory> <mutex> <optional> <ranges> <set> <span> <sstream> <stop_token>
  <string> <string_view> <thread> <unordered_map> <unordered_set> <utility> <variant> <vector>
  <absl/strings/ascii.h> <absl/strings/match.h> <absl/strings/numbers.h> <absl/strings/str_join.h>
  <absl/strings/str_replace.h> <absl/strings/str_split.h> <fmt/format.h> <fmt/ranges.h>
  <nlohmann/json.hpp> <re2/re2.h> <spdlog/spdlog.h>)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/precompiled.cpp CONTENT "")
add_library(precompiled STATIC ${PROJECT_BINARY_DIR}/generated/precompiled.cpp)
target_precompile_headers(precompiled PRIVATE ${precompiled})
target_link_libraries(precompiled PUBLIC
  absl::strings fmt::fmt nlohmann_json::nlohmann_json re2::re2 spdlog::spdlog)

# The compiled header holds this checkout's path, so it is never cached. ccache hashes this sum in its
# place, which lets clones share everything else.
set_target_properties(precompiled PROPERTIES CXX_COMPILER_LAUNCHER "")
file(SHA256 ${PROJECT_SOURCE_DIR}/environment.yml environment_sum)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CMakeFiles/precompiled.dir/cmake_pch.hxx.pch.sum
  CONTENT "${environment_sum} ${precompiled}")
