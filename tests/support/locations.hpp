// Where tests find the checkout, the built program and its tools.
#pragma once

#include <filesystem>

namespace docent::testing {

[[nodiscard]] std::filesystem::path source_dir();
[[nodiscard]] std::filesystem::path binary_dir();
[[nodiscard]] std::filesystem::path docent_binary();
/// The environment that holds python, git and the other tools, under bin/.
[[nodiscard]] std::filesystem::path tools_dir();

}  // namespace docent::testing
