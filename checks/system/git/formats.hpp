// Reads what git's plumbing prints.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/system/git/repository.hpp"

namespace docent::checks::git {

/// False for a path that git would refuse to check out, such as `../x` or `.git/config`. A tree can hold one.
[[nodiscard]] bool is_safe_path(std::string_view path);

/// `ls-tree -r -z`, without unsafe paths.
[[nodiscard]] std::vector<Entry> parse_tree(std::string_view listing);
[[nodiscard]] std::string format_tree(const std::vector<Entry>& entries);
/// `diff --raw -z`, with its paths as they are.
[[nodiscard]] std::vector<Difference> parse_raw_diff(std::string_view diff);

/// Splits the output of `cat-file --batch`, which arrives in pieces of any size.
class BlobStream {
public:
    explicit BlobStream(std::function<void(std::size_t, std::string_view)> take) : take_(std::move(take)) {}
    void feed(std::string_view piece);

private:
    std::string_view feed_header(std::string_view piece);
    std::string_view feed_body(std::string_view piece);

    std::function<void(std::size_t, std::string_view)> take_;
    std::size_t index_ = 0;
    std::string pending_;
    std::uint64_t body_left_ = 0;
    bool wanted_ = false;
};

}  // namespace docent::checks::git
