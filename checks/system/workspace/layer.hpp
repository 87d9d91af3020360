// Writes the folders that a snapshot is made of. All here throws std::system_error.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "checks/system/git/repository.hpp"
#include "checks/system/workspace/cache.hpp"
#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks {

struct Snapshot::State {
    Cache cache;
    std::string salt;  ///< Of the mtimes.
    std::string id;
    std::vector<std::filesystem::path> layers;  ///< The lowest first.
    std::vector<std::shared_ptr<const ScratchDir>> owned;

    /// Puts a new, empty layer on top.
    const std::filesystem::path& add_scratch_layer();
};

class LayerWriter {
public:
    /// A file's mtime is a hash of its bytes and `salt`. The salt is secret, so that nobody can craft an
    /// edit that has the size and mtime of the file it replaces.
    LayerWriter(std::filesystem::path folder, std::string salt)
        : folder_(std::move(folder)), salt_(std::move(salt)) {}

    void add(const git::Entry& entry, std::string_view bytes);
    /// Adds these from the repository, and returns those whose blobs it lacks.
    [[nodiscard]] Result<std::vector<git::Entry>> add_from(const git::Repository& repository,
                                                           std::vector<git::Entry> entries);
    /// Makes the links, and hides the `removed` files of the layers below, with each folder that this
    /// leaves empty.
    void finish(const std::set<std::string>& removed, const std::vector<std::filesystem::path>& below);

private:
    std::filesystem::path folder_;
    std::string salt_;
    /// Links are made last, so that nothing is ever written through one.
    std::map<std::filesystem::path, std::string> links_;
    std::uint64_t written_bytes_ = 0;
};

}  // namespace docent::checks
