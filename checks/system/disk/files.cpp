#include "checks/system/disk/files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::disk {

namespace fs = std::filesystem;

std::optional<std::string> read_file(const fs::path& path) {
    const int number = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (number < 0) return std::nullopt;
    const Descriptor file(number, path.native());
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    while (const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), buffer.data(), buffer.size()))) {
        if (count < 0) return std::nullopt;
        bytes.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    make_folders(path.parent_path());
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644),
                          path.native());
    file.write(bytes);
    ::fchmod(file.get(), 0644);
}

void make_folders(const fs::path& path) {
    if (path.empty() || fs::is_directory(path)) return;
    make_folders(path.parent_path());
    if (fs::create_directory(path)) ::chmod(path.c_str(), 0755);
}

void make_private_folder(const fs::path& path) {
    fs::create_directories(path.parent_path());
    if (::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) throw_errno(path.native());
}

fs::path make_unique_folder(const fs::path& prefix) {
    std::string name = prefix.native() + "XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw_errno(prefix.parent_path().native());
    return name;
}

std::vector<fs::path> children(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) found.push_back(entry.path());
    std::ranges::sort(found, {}, &fs::path::native);
    return found;
}

std::uint64_t space_used(const fs::path& path) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) return 0;
    std::uint64_t bytes = static_cast<std::uint64_t>(status.st_blocks) * S_BLKSIZE;
    if (S_ISDIR(status.st_mode)) {
        for (const fs::path& child : children(path)) bytes += space_used(child);
    }
    return bytes;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool touch(const fs::path& path) {
    std::error_code missing;
    fs::last_write_time(path, fs::file_time_type::clock::now(), missing);
    return !missing;
}

OwnedFolder::~OwnedFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

std::unexpected<Failure> failure_from(const std::system_error& error) {
    static constexpr std::array kShortages{ENOSPC, EDQUOT, ENOMEM, EMFILE, ENFILE, EAGAIN};
    const bool shortage = std::ranges::contains(kShortages, error.code().value());
    return fail(shortage ? Failure::Kind::Passing : Failure::Kind::Ours, "system.failed",
                {{"detail", error.what()}});
}

}  // namespace docent::checks::disk
