// A server that a test starts, and that cannot outlive it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace docent::testing {

using Variables = std::map<std::string, std::string>;

/// Far more than anything takes, so that only a hang reaches it.
inline constexpr std::chrono::seconds kPatience{300};

/// Polls. Throws, naming `what`, once kPatience has passed.
void wait_until(std::string_view what, const std::function<bool()>& condition);

class Child {
public:
    /// Its environment is `variables`, a PATH of the tools, and the sanitizers' options. Both of its output
    /// streams are added to `log`. It is killed when the thread that made it ends.
    Child(const std::vector<std::string>& argv, Variables variables, const std::filesystem::path& log);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    [[nodiscard]] pid_t pid() const { return pid_; }
    void signal(int number);
    [[nodiscard]] bool running();
    /// The exit code, or 128 plus the signal that ended it.
    int wait();

private:
    pid_t pid_;
    std::optional<int> status_;
};

/// A loopback port that no other program gets by chance, even while its server is down.
class ReservedPort {
public:
    ReservedPort();
    ~ReservedPort();
    ReservedPort(const ReservedPort&) = delete;
    ReservedPort& operator=(const ReservedPort&) = delete;

    [[nodiscard]] int number() const { return number_; }

private:
    int socket_;
    int number_ = 0;
};

}  // namespace docent::testing
