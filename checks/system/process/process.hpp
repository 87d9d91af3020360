// Runs a trusted program to its end. For anything a pull request can influence, see checks/system/sandbox.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::process {

using Environment = std::map<std::string, std::string>;

struct Command {
    std::vector<std::string> argv;    ///< The first is a path: PATH is not searched.
    Environment environment;          ///< All of it. Nothing is inherited.
    std::filesystem::path directory;  ///< Empty for docent's own.
    std::string input;
    std::chrono::milliseconds timeout = std::chrono::minutes(10);
    std::uint64_t output_bytes = 256ULL << 20;  ///< The most that is kept, of both streams together.
    /// If set, takes standard output piece by piece, and none is kept.
    std::function<void(std::string_view)> on_output;
    /// The child gets these as 3, 4 and so on, and no other beyond its standard three.
    std::vector<int> descriptors;
    /// Runs between fork and exec, so it may not allocate or lock. Returns null, or with errno set the
    /// name of the step that failed.
    std::function<const char*()> prepare;
};

struct Outcome {
    enum class End { Exited, Signalled, TimedOut, TooMuchOutput };
    End end = End::Exited;
    int exit_code = 0;
    int signal = 0;
    std::string out;
    std::string err;

    [[nodiscard]] bool succeeded() const { return end == End::Exited && exit_code == 0; }
    /// The end of what it wrote to standard error, or else how it ended.
    [[nodiscard]] std::string complaint() const;
};

/// The child gets a process group of its own, which is killed when this returns; the child is also killed
/// if docent dies. Fails only if it could not start or was cancelled. Thread-safe.
[[nodiscard]] Result<Outcome> run(const Command& command, const std::stop_token& stop = {});

/// A file in memory with these bytes, which nobody can change.
[[nodiscard]] disk::Descriptor sealed_file(std::string_view bytes);

/// Those of docent's own environment variables that are set.
[[nodiscard]] Environment inherited(const std::vector<std::string>& names);
/// docent's whole environment, but for its own settings, which hold secrets.
[[nodiscard]] Environment inherited_without_settings();

}  // namespace docent::checks::process
