#include "checks/system/workspace/layer.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <sys/stat.h>

#include "checks/model/digest.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/sandbox/layers.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

/// A small pack can unfold into a tree of any size.
constexpr std::uint64_t kMaxLayerBytes = 8ULL << 30;
constexpr std::size_t kMaxLayerFiles = 500'000;

/// Whole seconds, which is all that mypy and bytecode compare, between 1987 and 2021.
void set_mtime(const fs::path& file, const std::string& hash) {
    const auto seconds = static_cast<time_t>((1U << 29) + (std::stoul(hash.substr(0, 8), nullptr, 16) >> 2));
    const std::array<timespec, 2> times{{{.tv_sec = seconds}, {.tv_sec = seconds}}};
    if (::utimensat(AT_FDCWD, file.c_str(), times.data(), 0) != 0) disk::throw_errno(file.native());
}

/// Tells which paths of the layers below have nothing left once some files are removed.
class Remains {
public:
    Remains(const std::set<std::string>& removed, const std::vector<fs::path>& below)
        : removed_(removed), below_(below) {}

    bool nothing_in(const fs::path& path) {
        if (removed_.contains(path)) return true;
        if (const auto known = known_.find(path); known != known_.end()) return known->second;
        const std::vector<std::string> names = sandbox::list_layers(below_, path);
        const bool nothing = !names.empty() && std::ranges::all_of(names, [&](const auto& name) {
            return nothing_in(path / name);
        });
        return known_[path] = nothing;
    }

private:
    const std::set<std::string>& removed_;
    const std::vector<fs::path>& below_;
    std::map<fs::path, bool> known_;
};

}  // namespace

const fs::path& Snapshot::State::add_scratch_layer() {
    owned.push_back(std::make_shared<ScratchDir>(cache.root()));
    return layers.emplace_back(owned.back()->path());
}

void LayerWriter::add(const git::Entry& entry, std::string_view bytes) {
    const fs::path path = folder_ / entry.path;
    written_bytes_ += bytes.size();
    if (written_bytes_ > kMaxLayerBytes) throw std::system_error(EFBIG, std::generic_category(), "checkout");
    if (entry.kind == git::Entry::Kind::Link) {
        disk::make_folders(path.parent_path());
        links_[path] = bytes;
        return;
    }
    disk::write_file(path, bytes);
    if (entry.kind == git::Entry::Kind::Executable) ::chmod(path.c_str(), 0755);
    set_mtime(path, digest({salt_, bytes}));
}

Result<std::vector<git::Entry>> LayerWriter::add_from(const git::Repository& repository,
                                                      std::vector<git::Entry> entries) {
    std::erase_if(entries, [](const git::Entry& entry) { return entry.kind == git::Entry::Kind::Submodule; });
    if (entries.size() > kMaxLayerFiles) {
        return fail(Failure::Kind::User, "workspace.too-many-files",
                    {{"limit", std::to_string(kMaxLayerFiles)}});
    }
    const auto ids = entries | std::views::transform(&git::Entry::id) | std::ranges::to<std::vector>();
    const auto read = repository.read_blobs(ids, [&](std::size_t index, std::string_view bytes) {
        add(entries[index], bytes);
        entries[index].id.clear();
    });
    std::erase_if(entries, [](const git::Entry& entry) { return entry.id.empty(); });
    return read.transform([&] { return std::move(entries); });
}

void LayerWriter::finish(const std::set<std::string>& removed, const std::vector<fs::path>& below) {
    Remains remains(removed, below);
    for (const fs::path path : removed) {
        // An empty folder would be a namespace package, so the topmost that has nothing left is hidden.
        fs::path hidden;
        for (const fs::path& name : path) {
            hidden /= name;
            const fs::file_status ours = fs::symlink_status(folder_ / hidden);
            if (fs::is_directory(ours)) continue;
            if (fs::exists(ours) || links_.contains(folder_ / hidden)) break;
            if (!remains.nothing_in(hidden)) continue;
            sandbox::make_whiteout(folder_, hidden);
            break;
        }
    }
    for (const auto& [path, target] : links_) {
        std::error_code malformed;  // An empty target, or a name that the tree also gives to a folder.
        fs::create_symlink(target, path, malformed);
    }
}

}  // namespace docent::checks
