// File descriptors that close themselves, and the locks held through them.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>

namespace docent::checks::disk {

class Descriptor {
public:
    Descriptor() = default;
    /// Takes the result of a system call. If that failed, throws std::system_error naming `what`.
    Descriptor(int number, std::string_view what);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    /// Throws std::system_error unless all is written.
    void write(std::string_view bytes) const;

private:
    int number_ = -1;
};

/// Throws the std::system_error for errno.
[[noreturn]] void throw_errno(std::string_view what);

enum class Lock { Shared, Exclusive };

/// Locks a folder, or a file that is created if need be, against other threads and processes. The lock
/// ends with the descriptor, so none outlives a crash. All three throw if the path cannot be opened.
[[nodiscard]] Descriptor lock(const std::filesystem::path& path, Lock kind);
[[nodiscard]] std::optional<Descriptor> try_lock(const std::filesystem::path& path, Lock kind);
[[nodiscard]] std::optional<Descriptor> lock_unless_stopped(const std::filesystem::path& path, Lock kind,
                                                            const std::stop_token& stop);

}  // namespace docent::checks::disk
