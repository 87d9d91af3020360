#include "checks/project/import_words.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::checks {

std::string import_word(const std::filesystem::path& path) {
    return path.stem() == "__init__" ? path.parent_path().filename() : path.stem();
}

std::set<std::string> imported_words(const std::filesystem::path& path, std::string_view text) {
    static const RE2 kImport(R"(\b(?:from\s+([\w.\x80-\xff]+)\s*)?\bimport\b *(\([^)]*\)|(?:.*\\\r?\n)*.*))",
                             RE2::Latin1);
    std::set<std::string> words;
    for (std::string from, names; RE2::FindAndConsume(&text, kImport, &from, &names);) {
        const std::set<std::string> found = absl::StrSplit(
            fmt::format("{} {}", from, names), absl::ByAnyChar(".,;()\\ \t\r\n"), absl::SkipEmpty());
        words.insert_range(found);
        if (from.empty() || from.find_first_not_of('.') != std::string::npos) continue;
        for (const auto& folder : path.parent_path()) words.insert(folder);
    }
    return words;
}

}  // namespace docent::checks
