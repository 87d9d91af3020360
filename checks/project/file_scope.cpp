#include "checks/project/file_scope.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks {

namespace {

std::shared_ptr<const RE2> compiled_glob(const std::string& glob) {
    return std::make_shared<RE2>(glob.empty() ? "" : "^" + pattern_of("/" + glob) + "$", RE2::Quiet);
}

/// RE2 has no verbose mode, in which most long lists of paths are written.
std::string without_layout(std::string expression) {
    static const RE2 kVerbose(R"(^\s*\(\?x\))");
    static const RE2 kLayout(R"((\\.|\[[^\]]*\])|\s+|#.*)");
    if (RE2::Replace(&expression, kVerbose, "")) RE2::GlobalReplace(&expression, kLayout, R"(\1)");
    return expression;
}

}  // namespace

bool FileScope::Pattern::matches(std::string_view path) const {
    return lies_in(path, folder) && RE2::PartialMatch(path_below(path, folder), *expression) != negated;
}

bool FileScope::covers(std::string_view path) const {
    const auto matches = [&](const Pattern& pattern) { return pattern.matches(path); };
    return std::ranges::contains(paths_, path) ||
           (std::ranges::any_of(any_, matches) && std::ranges::all_of(all_, matches) &&
            std::ranges::none_of(none_, matches));
}

void FileScope::add(const std::string& glob, bool stated) {
    if (std::ranges::contains(paths_, glob)) return;
    stated_ |= stated;
    paths_.push_back(glob);
    any_.push_back({compiled_glob(glob)});
}

void FileScope::leave_out(const std::string& glob) {
    left_out_.push_back(glob);
    none_.push_back({compiled_glob(glob)});
}

bool FileScope::leave_out_matches(const std::string& expression, const std::string& folder) {
    // Nor has it look-ahead, whose usual use is "all but these".
    static const RE2 kAllBut(R"(\^\(\?!(.*)\)(?:\.[*+]\$?)?)");
    std::string plain = without_layout(expression);
    left_out_.push_back(plain);
    std::string others;
    const bool negated = RE2::FullMatch(plain, kAllBut, &others);
    none_.push_back(
        {std::make_shared<RE2>(negated ? "^(?:" + others + ")" : plain, RE2::Quiet), folder, negated});
    return none_.back().expression->ok();
}

bool FileScope::require_match(const std::string& expression) {
    FileScope opposite;
    if (!opposite.leave_out_matches(expression, "")) return false;
    stated_ = true;
    required_.push_back(opposite.left_out_.front());
    all_.push_back(opposite.none_.front());
    return true;
}

}  // namespace docent::checks
