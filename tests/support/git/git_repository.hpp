// A real git repository that lasts as long as one test.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/temp_dir.hpp"

namespace docent::testing {

/// Bytes by path. A path with none is deleted.
using FileEdits = std::map<std::string, std::optional<std::string>>;

/// Runs git in `folder`, and returns its output without the last newline. Throws if it fails.
std::string run_git(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                    const std::string& input = {});

/// It starts on the branch `main`, with no commit.
class GitRepository {
public:
    GitRepository();

    [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }
    /// Changes the working tree alone.
    void write(const FileEdits& files) const;
    /// Writes these, commits the whole working tree, and returns the commit's id.
    std::string commit(const FileEdits& files = {}) const;
    std::string git(const std::vector<std::string>& arguments, const std::string& input = {}) const;

private:
    TempDir folder_;
};

}  // namespace docent::testing
