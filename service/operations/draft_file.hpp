// A file that only its owner can read, and that appears whole or not at all.
#pragma once

#include <filesystem>
#include <string_view>

#include "checks/system/disk/descriptor.hpp"

namespace docent::operations {

/// Starts empty beside its target, with mode 0600, and is removed unless published. Throws std::system_error.
class DraftFile {
public:
    explicit DraftFile(const std::filesystem::path& target);
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void write(std::string_view bytes) const { descriptor_.write(bytes); }
    /// Puts it durably in its target's place.
    void publish() const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
    checks::disk::Descriptor descriptor_;
};

}  // namespace docent::operations
