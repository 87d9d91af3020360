// Runs a program that may be hostile: no network, no secrets, and a view of only what it is given.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::checks::sandbox {

struct Mount {
    std::filesystem::path source;
    std::filesystem::path target;
    /// Writable ones are for docent's own tools, and never shown to a project's code.
    bool writable = false;
    /// Folders laid over `source`, the lowest first. A whiteout (layers.hpp) hides what lies below it.
    std::vector<std::filesystem::path> layers;
    /// Mounts nothing: `target` is a symbolic link to `source`, which is a path inside the sandbox.
    bool link = false;
};

struct Limits {
    std::chrono::milliseconds time = std::chrono::minutes(1);
    std::uint64_t memory_bytes = 4ULL << 30;   ///< In all with a cgroup, else for each process.
    int processes = 256;                       ///< At one time, threads included.
    std::uint64_t disk_bytes = 256ULL << 20;   ///< For /tmp, for /dev/shm, and for any one file.
    std::uint64_t output_bytes = 64ULL << 20;  ///< Of both streams together.
};

/// Besides its mounts, a job sees the system's libraries and an empty, writable /tmp that is its HOME.
struct Job {
    std::vector<std::string> argv;
    std::vector<Mount> mounts;
    std::map<std::string, std::string> environment;
    std::filesystem::path directory = "/tmp";
    std::string input;
    Limits limits;
    /// Nodes that it may use, with /sys to read. Jobs that have the same first one take turns, across all of
    /// the machine, and the wait does not count against their time.
    std::vector<std::filesystem::path> devices;
};

struct Outcome {
    enum class End { Exited, Signalled, TimedOut, OutOfMemory, TooMuchOutput };
    End end = End::Exited;
    int exit_code = 0;
    int signal = 0;
    std::string out;  ///< What it wrote before it ended, however that was. Untrusted.
    std::string err;

    [[nodiscard]] bool succeeded() const { return end == End::Exited && exit_code == 0; }
};

/// Fails only where the job could not start or was cancelled: never for what the job did. Thread-safe.
[[nodiscard]] Result<Outcome> run(const Job& job, const std::stop_token& stop = {});

}  // namespace docent::checks::sandbox
