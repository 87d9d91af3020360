#include "checks/system/disk/descriptor.hpp"

#include <chrono>
#include <string>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace docent::checks::disk {

namespace fs = std::filesystem;

namespace {

Descriptor open_for_locking(const fs::path& path) {
    const int flags = O_RDONLY | O_CLOEXEC | (fs::is_directory(path) ? 0 : O_CREAT);
    return {::open(path.c_str(), flags, 0600), path.native()};
}

int operation(Lock kind) {
    return kind == Lock::Shared ? LOCK_SH : LOCK_EX;
}

}  // namespace

Descriptor::Descriptor(int number, std::string_view what) : number_(number) {
    if (number < 0) throw_errno(what);
}

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

void Descriptor::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
        if (written < 0) throw_errno("write");
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void throw_errno(std::string_view what) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), std::string(what));
}

Descriptor lock(const fs::path& path, Lock kind) {
    Descriptor file = open_for_locking(path);
    if (TEMP_FAILURE_RETRY(::flock(file.get(), operation(kind))) != 0) throw_errno(path.native());
    return file;
}

std::optional<Descriptor> try_lock(const fs::path& path, Lock kind) {
    Descriptor file = open_for_locking(path);
    if (::flock(file.get(), operation(kind) | LOCK_NB) == 0) return file;
    if (errno != EWOULDBLOCK) throw_errno(path.native());
    return std::nullopt;
}

std::optional<Descriptor> lock_unless_stopped(const fs::path& path, Lock kind, const std::stop_token& stop) {
    // Nothing but a signal interrupts flock, so this asks again and again.
    while (!stop.stop_requested()) {
        if (auto held = try_lock(path, kind)) return held;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return std::nullopt;
}

}  // namespace docent::checks::disk
