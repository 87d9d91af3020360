// A real Valkey and real runners on loopback.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/config/server.hpp"
#include "tests/e2e/support/child.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

inline constexpr const char* kQueuePassword = "password/of the@test-queue";

/// It asks for a password, and saves nothing.
class ValkeyServer {
public:
    enum class Tls { No, Yes };
    explicit ValkeyServer(Tls tls = Tls::No);

    void start();
    void kill();

    [[nodiscard]] std::string url() const;
    [[nodiscard]] config::QueueAddress address() const;

private:
    Tls tls_;
    TempDir folder_;
    ReservedPort port_;
    std::optional<Child> process_;
};

/// `docent runner` with a folder of its own, and no setting of the server's but `settings`.
class RunnerProcess {
public:
    explicit RunnerProcess(Variables settings);

    /// Returns once it is on the queue.
    void start();
    int stop(int signal);
    /// Of every start so far.
    [[nodiscard]] std::string log() const { return read_file(folder_ / "log"); }
    [[nodiscard]] int times_logged(std::string_view text) const;
    [[nodiscard]] std::filesystem::path data_dir() const { return folder_ / "data"; }

private:
    TempDir folder_;
    Variables settings_;
    std::optional<Child> process_;
};

}  // namespace docent::testing
