#include "checks/system/git/loose_files.hpp"

#include "checks/system/disk/files.hpp"
#include "checks/system/git/command.hpp"
#include "checks/system/git/formats.hpp"

namespace docent::checks::git {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kOld = "old/";
constexpr std::string_view kNew = "new/";

Result<std::string> diff(const Contents& before, const Contents& after, std::vector<std::string> options) {
    return disk::guarded([&] {
        const disk::OwnedFolder folder(disk::make_unique_folder(fs::temp_directory_path() / "docent-diff-"));
        for (const auto& [path, bytes] : before) disk::write_file(folder.path() / kOld / path, bytes);
        for (const auto& [path, bytes] : after) disk::write_file(folder.path() / kNew / path, bytes);
        options.insert(options.begin(), {"diff", "--no-index", "--no-ext-diff", "--no-textconv"});
        options.insert(options.end(), {std::string(kOld), std::string(kNew)});
        process::Command command = git_command(folder.path(), options);
        command.environment["GIT_DIR"] = "/dev/null";  // Whatever repository lies above is not ours.
        return output_of(command, {}, 1);
    });
}

}  // namespace

Result<std::string> unified_diff(std::string_view before, std::string_view after) {
    return diff({{"file", std::string(before)}}, {{"file", std::string(after)}},
                {"--text", "--unified=0", "--ignore-cr-at-eol"});
}

Result<std::string> patch(const std::string& path, std::string_view before, std::string_view after) {
    return diff({{path, std::string(before)}}, {{path, std::string(after)}}, {"--text", "--no-prefix"});
}

Result<std::map<std::string, std::string>> find_renames(const Contents& deleted, const Contents& added) {
    if (deleted.empty() || added.empty()) return {};
    return diff(deleted, added, {"--raw", "-z", "-M"}).transform([](const std::string& raw) {
        std::map<std::string, std::string> renames;
        for (const auto& [before, after] : parse_raw_diff(raw)) {
            if (before && after) renames[after->path.substr(kNew.size())] = before->path.substr(kOld.size());
        }
        return renames;
    });
}

}  // namespace docent::checks::git
