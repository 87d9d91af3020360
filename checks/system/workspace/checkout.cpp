#include "checks/system/workspace/checkout.hpp"

#include <random>

#include <fmt/format.h>

#include "checks/model/digest.hpp"
#include "checks/system/git/formats.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

// An entry of either kind holds `files`, and `absent`, which lists what they lack as `git ls-tree` would.
constexpr std::string_view kFullCheckouts = "checkout";
constexpr std::string_view kLayers = "checkout-layer";

/// Each new base gets a layer of all that differs from the full checkout, so past this a new one pays.
constexpr std::size_t kMaxLayerChanges = 1000;
/// Pull requests may go to several long-lived branches, each with a full checkout of its own.
constexpr std::size_t kCheckoutsTried = 3;

Result<std::string> salt_of(const Cache& cache) {
    const auto folder = cache.shared().folder("salt", "mtimes", [](const fs::path& made) -> Result<void> {
        std::random_device random;
        disk::write_file(made / "salt",
                         fmt::format("{:x}{:x}{:x}{:x}", random(), random(), random(), random()));
        return {};
    });
    return folder.transform([](const fs::path& made) { return disk::read_file(made / "salt").value_or(""); });
}

/// Writes `edit` into a layer that will lie over `below`, and returns what the repository lacks of it.
Result<std::vector<git::Entry>> write_layer(const git::Repository& repository, const TreeEdit& edit,
                                            const fs::path& folder, const Snapshot::State& below) {
    LayerWriter writer(folder, below.salt);
    for (const auto& [entry, bytes] : edit.given) writer.add(entry, bytes);
    auto absent = writer.add_from(repository, edit.stored);
    if (!absent) return absent;
    std::set<std::string> removed = edit.removed;
    for (const git::Entry& entry : *absent) removed.insert(entry.path);
    writer.finish(below.layers.empty() ? std::set<std::string>{} : removed, below.layers);
    return absent;
}

Result<void> write_entry(const git::Repository& repository, const TreeEdit& edit, const fs::path& entry,
                         const Snapshot::State& below) {
    disk::make_folders(entry / "files");
    return write_layer(repository, edit, entry / "files", below).transform([&](const auto& absent) {
        disk::write_file(entry / "absent", git::format_tree(absent));
    });
}

void note_absent(TreeVersion& version, const TreeEdit& edit, const std::vector<git::Entry>& absent) {
    if (!version.absent.empty()) {
        std::set<std::string> replaced = edit.removed;
        for (const git::Entry& entry : edit.stored) replaced.insert(entry.path);
        for (const auto& [entry, bytes] : edit.given) replaced.insert(entry.path);
        std::erase_if(version.absent, [&](const git::Entry& entry) { return replaced.contains(entry.path); });
    }
    version.absent.insert(version.absent.end(), absent.begin(), absent.end());
}

TreeVersion with_entry(TreeVersion version, const fs::path& entry, const TreeEdit& edit = {}) {
    version.state.layers.push_back(entry / "files");
    note_absent(version, edit, git::parse_tree(disk::read_file(entry / "absent").value_or("")));
    return version;
}

Result<TreeVersion> from_cache(const git::Repository& repository, const TreeVersion& empty,
                               const std::string& tree) {
    const Cache& cache = empty.state.cache;
    if (const auto exact = cache.find(kFullCheckouts, tree)) return with_entry(empty, *exact);

    for (const std::string& near : cache.keys(kFullCheckouts) | std::views::take(kCheckoutsTried)) {
        // The repository may no longer hold that tree.
        const auto differences = repository.compare(near, tree, git::Renames::Ignore);
        if (!differences || differences->size() > kMaxLayerChanges) continue;
        const auto full = cache.find(kFullCheckouts, near);
        if (!full) continue;
        const TreeVersion below = with_entry(empty, *full);
        const TreeEdit edit = TreeEdit::from(*differences);
        const auto fill = [&](const fs::path& entry) {
            return write_entry(repository, edit, entry, below.state);
        };
        return cache.folder(kLayers, digest({near, tree}), fill).transform([&](const fs::path& entry) {
            return with_entry(below, entry, edit);
        });
    }

    const auto fill = [&](const fs::path& entry) {
        return repository.entries(tree).and_then([&](std::vector<git::Entry> all) {
            return write_entry(repository, {.stored = std::move(all)}, entry, empty.state);
        });
    };
    return cache.folder(kFullCheckouts, tree, fill).transform([&](const fs::path& entry) {
        return with_entry(empty, entry);
    });
}

}  // namespace

TreeEdit TreeEdit::from(const std::vector<git::Difference>& differences) {
    TreeEdit edit;
    for (const auto& [before, after] : differences) {
        // A submodule is nothing on the disk.
        if (before && before->kind != git::Entry::Kind::Submodule) edit.removed.insert(before->path);
        if (after) edit.stored.push_back(*after);
    }
    return edit;
}

Result<TreeVersion> check_out(const git::Repository& repository, const Cache& cache,
                              const std::string& tree) {
    // It comes first, to keep all that follows from being pruned.
    const auto in_use = std::make_shared<ScratchDir>(cache.root());
    return salt_of(cache)
        .and_then([&](const std::string& salt) {
            return from_cache(repository, {.state = {.cache = cache, .salt = salt, .owned = {in_use}}}, tree);
        })
        .and_then([&](const TreeVersion& version) {
            // A partial clone may since have got what it lacked.
            return edited(repository, version, {.stored = version.absent}, tree);
        });
}

Result<TreeVersion> edited(const git::Repository& repository, TreeVersion version, const TreeEdit& edit,
                           std::string id) {
    if (!edit.empty()) {
        const Snapshot::State below = version.state;
        const auto absent = write_layer(repository, edit, version.state.add_scratch_layer(), below);
        if (!absent) return std::unexpected(absent.error());
        note_absent(version, edit, *absent);
    }
    version.state.id =
        version.absent.empty() ? std::move(id) : digest({id, git::format_tree(version.absent)});
    return version;
}

}  // namespace docent::checks
