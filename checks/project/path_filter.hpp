// Which paths of a repository a request is about.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace docent::checks {

[[nodiscard]] bool is_python(std::string_view path);
/// Documentation, by its ending.
[[nodiscard]] bool is_page(std::string_view path);

/// The regular expression for a glob, read as PathFilter reads it.
[[nodiscard]] std::string pattern_of(std::string_view glob);

class PathFilter {
public:
    /// `within` names files or folders; none means all. An `exclude` glob also covers all below what it
    /// matches, and one with no slash matches at any depth.
    PathFilter(std::vector<std::string> within, const std::vector<std::string>& exclude);

    [[nodiscard]] bool admits(std::string_view path) const;

private:
    std::vector<std::string> within_;
    std::vector<std::shared_ptr<const re2::RE2>> exclude_;
};

}  // namespace docent::checks
