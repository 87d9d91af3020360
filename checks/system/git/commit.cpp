#include "checks/system/git/commit.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "checks/system/disk/files.hpp"
#include "checks/system/git/command.hpp"

namespace docent::checks::git {

Result<LocalCommit> commit_files(const std::filesystem::path& mirror, const std::string& parent,
                                 const std::vector<NewContent>& files, const std::stop_token& stop) {
    return disk::guarded([&]() -> Result<LocalCommit> {
        const disk::OwnedFolder folder(
            disk::make_unique_folder(std::filesystem::temp_directory_path() / "docent-commit-"));
        const auto git = [&](const std::vector<std::string>& arguments, std::string input = {}) {
            process::Command command = git_command(mirror, arguments);
            command.input = std::move(input);
            command.environment["GIT_DIR"] = std::filesystem::absolute(mirror);
            command.environment["GIT_INDEX_FILE"] = folder.path() / "index";
            configure(command, "user.name", "docent");
            configure(command, "user.email", "docent@localhost");
            return output_of(command, stop);
        };
        const auto trimmed = [](const std::string& id) {
            return std::string(absl::StripAsciiWhitespace(id));
        };

        std::string entries;
        for (const auto& [path, bytes, executable] : files) {
            const auto blob = git({"hash-object", "-w", "--no-filters", "--stdin"}, bytes).transform(trimmed);
            if (!blob) return std::unexpected(blob.error());
            entries += fmt::format("{} {}\t{}{}", executable ? "100755" : "100644", *blob, path, '\0');
        }
        const auto tree =
            git({"read-tree", parent})
                .and_then([&](const auto&) { return git({"update-index", "-z", "--index-info"}, entries); })
                .and_then([&](const auto&) { return git({"write-tree"}).transform(trimmed); });
        if (!tree) return std::unexpected(tree.error());
        const auto id = git({"commit-tree", "-p", parent, "-m", "Trial", *tree}).transform(trimmed);
        if (!id) return std::unexpected(id.error());
        return git({"diff-tree", "--patch", "--text", parent, *id}).transform([&](std::string patch) {
            return LocalCommit{.id = *id, .tree = *tree, .patch = std::move(patch)};
        });
    });
}

}  // namespace docent::checks::git
