// What runs of a base commit leave for later reviews of the same repository.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "checks/model/request.hpp"

namespace docent::checks {

/// A private folder that is removed with its owner. A sandbox may be given it as a writable mount.
class ScratchDir {
public:
    explicit ScratchDir(std::filesystem::path path) : path_(std::move(path)) {}
    ScratchDir(ScratchDir&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    ScratchDir& operator=(ScratchDir&&) = delete;
    ~ScratchDir();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Entries appear whole or not at all, and never change. Safe across threads and processes.
/// `kind` groups entries ("mypy"); `key` is a digest of everything the entry depends on.
class Cache {
public:
    explicit Cache(const Request& request);

    [[nodiscard]] std::optional<std::string> get(std::string_view kind, std::string_view key) const;
    void put(std::string_view kind, std::string_view key, std::string_view value) const;

    /// The entry's folder. If there is none yet, `fill` makes it in a scratch folder, once however many
    /// ask. A failure is not kept.
    [[nodiscard]] Result<std::filesystem::path> folder(
        std::string_view kind, std::string_view key,
        const std::function<Result<void>(const std::filesystem::path&)>& fill) const;

    [[nodiscard]] Result<ScratchDir> scratch() const;

private:
    std::filesystem::path root_;
    std::filesystem::path repository_;
};

}  // namespace docent::checks
