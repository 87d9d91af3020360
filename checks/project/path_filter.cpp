#include "checks/project/path_filter.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

namespace docent::checks {

std::string pattern_of(std::string_view glob) {
    glob = absl::StripSuffix(glob, "/");
    const char* start = glob.contains('/') ? "" : "(?:.*/)?";
    glob = absl::StripPrefix(absl::StripPrefix(glob, "./"), "/");
    const std::string body = absl::StrReplaceAll(
        RE2::QuoteMeta(glob),
        {{R"(\*\*\/)", "(?:.*/)?"}, {R"(\*\*)", ".*"}, {R"(\*)", "[^/]*"}, {R"(\?)", "[^/]"}});
    return start + body + "(?:/.*)?";
}

bool is_page(std::string_view path) {
    return path.ends_with(".rst") || path.ends_with(".md") || path.ends_with(".mdx") ||
           path.ends_with(".txt");
}

bool is_python(std::string_view path) {
    return path.ends_with(".py") || path.ends_with(".pyi");
}

PathFilter::PathFilter(std::vector<std::string> within, const std::vector<std::string>& exclude)
    : within_(std::move(within)) {
    for (const std::string& glob : exclude)
        exclude_.push_back(std::make_shared<RE2>(pattern_of(glob), RE2::Quiet));
}

bool PathFilter::admits(std::string_view path) const {
    const auto holds = [&](const std::string& top) {
        return top.empty() || path == top || path.starts_with(top + "/");
    };
    return (within_.empty() || std::ranges::any_of(within_, holds)) &&
           std::ranges::none_of(exclude_, [&](const auto& glob) { return RE2::FullMatch(path, *glob); });
}

}  // namespace docent::checks
