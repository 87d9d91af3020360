#include "checks/system/workspace/working_tree.hpp"

#include "checks/model/digest.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/loose_files.hpp"

namespace docent::checks {

namespace fs = std::filesystem;
using Kind = git::Entry::Kind;

namespace {

struct File {
    git::Entry entry;
    std::string bytes;
};

std::optional<File> read_from_checkout(const fs::path& top, const std::string& path) {
    const fs::path place = top / path;
    std::error_code missing;
    const fs::file_status status = fs::symlink_status(place, missing);
    if (fs::is_symlink(status)) return File{{.path = path, .kind = Kind::Link}, fs::read_symlink(place)};
    if (!fs::is_regular_file(status) || fs::file_size(place) > git::kMaxFileBytes) return std::nullopt;
    auto bytes = disk::read_file(place);
    if (!bytes) disk::throw_errno(place.native());
    const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
    return File{{.path = path, .kind = executable ? Kind::Executable : Kind::File}, std::move(*bytes)};
}

/// A virtual environment that nobody told git to ignore is still not part of the change.
bool in_virtual_environment(const fs::path& top, const fs::path& path) {
    std::error_code missing;
    return path.has_parent_path() && fs::exists(top / *path.begin() / "pyvenv.cfg", missing);
}

/// Git lists a file twice if it left the index but not the disk.
std::map<std::string, git::Difference> by_path(const std::vector<git::Difference>& candidates) {
    std::map<std::string, git::Difference> merged;
    for (const auto& [before, after] : candidates) {
        git::Difference& one = merged[(before ? before : after)->path];
        if (before) one.before = before;
        if (after) one.after = after;
    }
    return merged;
}

Result<void> pair_renames(TreeDelta& delta, const Snapshot& base) {
    git::Contents deleted;
    git::Contents added;
    std::map<std::string, git::Entry> old_entries;
    for (const auto& [before, after] : delta.differences) {
        if (before && before->regular() && !after) {
            deleted[before->path] = base.read(before->path).value_or("");
            old_entries[before->path] = *before;
        }
        if (!before && after->regular()) added[after->path];
    }
    if (deleted.empty()) return {};
    for (const auto& [entry, bytes] : delta.edit.given) {
        if (added.contains(entry.path)) added[entry.path] = bytes;
    }
    return git::find_renames(deleted, added).transform([&](const auto& renames) {
        for (auto& [before, after] : delta.differences) {
            if (before || !renames.contains(after->path)) continue;
            before = old_entries.at(renames.at(after->path));
            deleted.erase(before->path);
        }
        std::erase_if(delta.differences, [&](const git::Difference& one) {
            return !one.after && one.before->regular() && !deleted.contains(one.before->path);
        });
    });
}

void take_in(TreeDelta& delta, git::Difference difference, std::optional<File> file) {
    auto& [before, after] = difference;
    if (file) {
        after = file->entry;
        delta.id = digest({delta.id, after->path, after->regular() ? "file" : "link", file->bytes});
        delta.edit.given.emplace_back(*after, std::move(file->bytes));
    } else if (after && !after->id.empty()) {
        // A sparse checkout has it in the index alone.
        delta.id = digest({delta.id, after->path, "blob", after->id});
        delta.edit.stored.push_back(*after);
    } else if (before) {
        after.reset();
        delta.id = digest({delta.id, before->path, "deleted"});
    } else {
        return;
    }
    if (before) delta.edit.removed.insert(before->path);
    delta.differences.push_back(std::move(difference));
}

}  // namespace

Result<TreeDelta> read_working_tree(const git::Repository& repository, const std::string& tree,
                                    const Snapshot& base) {
    const auto candidates = repository.compare_with_checkout(tree);
    if (!candidates) return std::unexpected(candidates.error());
    TreeDelta delta{.id = tree};
    for (auto& [path, difference] : by_path(*candidates)) {
        const auto& [before, after] = difference;
        if (!before && in_virtual_environment(repository.top(), path)) continue;
        auto file = after ? read_from_checkout(repository.top(), path) : std::nullopt;
        const bool comparable = file && file->entry.regular() && before && before->regular();
        if (comparable && base.read(path) == file->bytes) continue;
        take_in(delta, std::move(difference), std::move(file));
    }
    return pair_renames(delta, base).transform([&] { return std::move(delta); });
}

}  // namespace docent::checks
