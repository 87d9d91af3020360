// Reads, writes and measures whole files and folders. What can fail throws std::system_error, which
// `guarded` turns into a Failure at a library's edge.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::checks::disk {

/// Nothing if the file cannot be read.
[[nodiscard]] std::optional<std::string> read_file(const std::filesystem::path& path);
/// Creates the file's folders too. These two ignore the umask, since a sandbox may read as another user:
/// what keeps files private is a private folder above them.
void write_file(const std::filesystem::path& path, std::string_view bytes);
void make_folders(const std::filesystem::path& path);
void make_private_folder(const std::filesystem::path& path);
/// A new private folder, named `prefix` and some random letters.
[[nodiscard]] std::filesystem::path make_unique_folder(const std::filesystem::path& prefix);

/// What a folder holds, sorted. Nothing if it is missing.
[[nodiscard]] std::vector<std::filesystem::path> children(const std::filesystem::path& folder);
/// The disk space that a file or folder takes. Follows no link.
[[nodiscard]] std::uint64_t space_used(const std::filesystem::path& path);
/// Whether `path` is `folder` or lies below it, by their names alone.
[[nodiscard]] bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Marks a file or folder as just used. False if it is missing.
bool touch(const std::filesystem::path& path);

/// Removes a folder and all in it when it goes out of scope.
class OwnedFolder {
public:
    explicit OwnedFolder(std::filesystem::path path) : path_(std::move(path)) {}
    OwnedFolder(OwnedFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    OwnedFolder& operator=(OwnedFolder&&) = delete;
    ~OwnedFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void keep() { path_.clear(); }

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::unexpected<Failure> failure_from(const std::system_error& error);

/// Calls `work`, which returns a Result and may throw std::system_error.
template <typename Work>
[[nodiscard]] auto guarded(const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::system_error& error) {
        return failure_from(error);
    }
}

}  // namespace docent::checks::disk
