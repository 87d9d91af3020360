// Reads a git repository without changing it, fetching anything, or running anything it configures.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/system/process/process.hpp"

namespace docent::checks::git {

/// GitHub accepts no larger file. One that is larger all the same is treated as absent.
inline constexpr std::uint64_t kMaxFileBytes = 100ULL << 20;

struct Entry {
    enum class Kind { File, Executable, Link, Submodule };
    std::string path;
    Kind kind = Kind::File;
    std::string id;  ///< Of the blob. Empty for a file that git has not stored.

    [[nodiscard]] bool regular() const { return kind == Kind::File || kind == Kind::Executable; }
};

/// An added file has no `before`, and a deleted one no `after`.
struct Difference {
    std::optional<Entry> before;
    std::optional<Entry> after;
};

enum class Renames { Ignore, Find };

class Repository {
public:
    /// `folder` is a bare repository, or any folder of a checkout. `stop` cancels all later calls too.
    [[nodiscard]] static Result<Repository> open(const std::filesystem::path& folder,
                                                 std::stop_token stop = {});

    /// The top of the checkout, or the bare repository.
    [[nodiscard]] const std::filesystem::path& top() const { return top_; }
    [[nodiscard]] bool bare() const { return bare_; }
    [[nodiscard]] std::string empty_tree() const;

    /// The commit that the first known one of these revisions names.
    [[nodiscard]] Result<std::optional<std::string>> find_commit(
        const std::vector<std::string>& revisions) const;
    /// The tip of the default branch; nothing before the first commit.
    [[nodiscard]] Result<std::optional<std::string>> default_branch() const;
    [[nodiscard]] Result<std::string> merge_base(const std::string& one, const std::string& other) const;
    [[nodiscard]] Result<std::string> tree_of(const std::string& commit) const;

    [[nodiscard]] Result<std::vector<Entry>> entries(const std::string& tree) const;
    [[nodiscard]] Result<std::vector<Difference>> compare(const std::string& before, const std::string& after,
                                                          Renames renames) const;
    /// What may differ between a tree and the checkout, with untracked files that are not ignored. It
    /// includes files that were only touched.
    [[nodiscard]] Result<std::vector<Difference>> compare_with_checkout(const std::string& tree) const;

    /// Passes each blob that is there to `take`, with its index in `names`. A name is an id or
    /// `REVISION:PATH`. A partial clone may lack some.
    [[nodiscard]] Result<void> read_blobs(
        const std::vector<std::string>& names,
        const std::function<void(std::size_t, std::string_view)>& take) const;

private:
    Repository() = default;
    [[nodiscard]] process::Command command(const std::vector<std::string>& arguments) const;
    [[nodiscard]] Result<std::string> output(const std::vector<std::string>& arguments,
                                             std::string input = {}) const;

    std::filesystem::path top_;
    bool bare_ = false;
    bool shallow_ = false;
    bool sha256_ = false;
    std::stop_token stop_;
};

}  // namespace docent::checks::git
