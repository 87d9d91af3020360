#include "service/operations/draft_file.hpp"

#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <unistd.h>

namespace docent::operations {

namespace disk = checks::disk;

DraftFile::DraftFile(const std::filesystem::path& target) : target_(std::filesystem::absolute(target)) {
    std::string pattern = target_.string() + ".draft-XXXXXX";
    descriptor_ = disk::Descriptor(::mkostemp(pattern.data(), O_CLOEXEC), target_.string());
    path_ = pattern;
}

DraftFile::~DraftFile() {
    std::error_code already_gone;
    std::filesystem::remove(path_, already_gone);
}

void DraftFile::publish() const {
    if (::fsync(descriptor_.get()) != 0) disk::throw_errno(target_.string());
    std::filesystem::rename(path_, target_);
    const std::filesystem::path parent = target_.parent_path();
    const disk::Descriptor folder(::open(parent.c_str(), O_RDONLY | O_CLOEXEC), parent.string());
    if (::fsync(folder.get()) != 0) disk::throw_errno(parent.string());
}

}  // namespace docent::operations
