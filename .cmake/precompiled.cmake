# The libraries that every target may use, with their headers compiled once.
set(precompiled_headers
  <algorithm> <array> <atomic> <chrono> <condition_variable> <deque> <expected> <filesystem> <fstream>
  <functional> <future> <map> <memory> <mutex> <optional> <ranges> <set> <span> <sstream> <stop_token>
  <string> <string_view> <thread> <unordered_map> <unordered_set> <utility> <variant> <vector>
  <absl/strings/ascii.h> <absl/strings/match.h> <absl/strings/numbers.h> <absl/strings/str_join.h>
  <absl/strings/str_replace.h> <absl/strings/str_split.h> <fmt/format.h> <fmt/ranges.h>
  <nlohmann/json.hpp> <re2/re2.h> <spdlog/spdlog.h>)
set(empty_source ${PROJECT_BINARY_DIR}/generated/empty.cpp)
file(CONFIGURE OUTPUT ${empty_source} CONTENT "")

# A precompiled header serves only sources with the flags of the folder that called this.
function(docent_precompile name)
  add_library(${name} STATIC ${empty_source})
  target_precompile_headers(${name} PRIVATE ${precompiled_headers})
  target_link_libraries(${name} PUBLIC absl::strings fmt::fmt nlohmann_json::nlohmann_json re2::re2 spdlog::spdlog)

  # It holds this checkout's path, so it is never cached. ccache hashes this sum in its place, which lets
  # clones share everything else.
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
  file(STRINGS ${PROJECT_SOURCE_DIR}/environment.yml versions
    REGEX "- (clangxx|libstdcxx|sysroot|libabseil|fmt|nlohmann_json|re2|spdlog)")
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum
    CONTENT "${versions} ${precompiled_headers}")
  set(precompiled ${name} PARENT_SCOPE)
endfunction()

function(docent_use_precompiled target)
  target_link_libraries(${target} PUBLIC ${precompiled})
  target_precompile_headers(${target} REUSE_FROM ${precompiled})
endfunction()
