// The paths of a repository that a review looked at, and on which its report therefore depends.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

namespace docent::checks {

/// Each is a file, found or not, or a folder that was listed and then ends in "/". The top is "/" alone,
/// and "" stands for every path.
using Paths = std::set<std::string, std::less<>>;

/// Thread-safe.
class Footprint {
public:
    void add(std::string path);
    [[nodiscard]] Paths paths() const;

private:
    mutable std::mutex mutex_;
    Paths paths_;
};

/// Whether whoever looked at `paths` could tell that `file` was edited, or that it came or went.
[[nodiscard]] bool could_notice(const Paths& paths, std::string_view file, bool came_or_went);

}  // namespace docent::checks
