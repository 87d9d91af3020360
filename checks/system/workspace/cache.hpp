// What runs of a base commit leave for later reviews of the same repository.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checks/model/request.hpp"
#include "checks/system/disk/descriptor.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::checks {

/// A private folder that is removed with its owner. A sandbox may be given it as a writable mount.
/// While one exists, no cache entry that was used since its making is pruned.
class ScratchDir {
public:
    /// Throws std::system_error.
    explicit ScratchDir(const std::filesystem::path& cache_dir);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    disk::Descriptor in_use_;
    disk::OwnedFolder holder_;
    std::filesystem::path path_;
};

/// Entries appear whole or not at all, and never change. Safe across threads and processes.
/// `kind` groups entries ("mypy"); `key` is a digest of everything the entry depends on.
class Cache {
public:
    explicit Cache(const Host& host);
    /// The part that all repositories have in common, for what depends on none of them.
    [[nodiscard]] Cache shared() const;

    [[nodiscard]] std::optional<std::string> get(std::string_view kind, std::string_view key) const;
    void put(std::string_view kind, std::string_view key, std::string_view value) const;

    /// The entry's folder. If there is none yet, `fill` makes it in a scratch folder, once however many
    /// ask. A failure is not kept.
    [[nodiscard]] Result<std::filesystem::path> folder(
        std::string_view kind, std::string_view key,
        const std::function<Result<void>(const std::filesystem::path&)>& fill) const;
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view kind,
                                                            std::string_view key) const;
    /// Where the entry is, or will be.
    [[nodiscard]] std::filesystem::path place(std::string_view kind, std::string_view key) const {
        return repository_ / kind / key;
    }
    /// The keys of a kind's entries, the most recently used first.
    [[nodiscard]] std::vector<std::string> keys(std::string_view kind) const;
    /// The most recently made or used entry of a kind.
    [[nodiscard]] std::optional<std::filesystem::path> newest(std::string_view kind) const;

    [[nodiscard]] Result<ScratchDir> scratch() const;
    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

private:
    std::filesystem::path root_;
    std::filesystem::path repository_;
};

}  // namespace docent::checks
