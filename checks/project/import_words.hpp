// What files import, by the words of their import statements.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace docent::checks {

/// The word by which import statements name this file.
[[nodiscard]] std::string import_word(const std::filesystem::path& path);

/// Reading the text takes a hundredth of the time of parsing it, and errs only towards more words.
[[nodiscard]] std::set<std::string> imported_words(const std::filesystem::path& path, std::string_view text);

}  // namespace docent::checks
