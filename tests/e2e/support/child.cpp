#include "tests/e2e/support/child.hpp"

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

int checked(int result, const char* call) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), call);
    return result;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn(std::vector<std::string> argv, Variables variables, const std::filesystem::path& log) {
    variables.try_emplace("PATH", (tools_dir() / "bin").string() + ":/usr/bin:/bin");
    for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
        if (const char* value = std::getenv(name)) variables.try_emplace(name, value);
    }
    std::vector<std::string> assignments;
    for (const auto& [name, value] : variables) assignments.push_back(name + "=" + value);
    const auto arguments = pointers_to(argv);
    const auto environment = pointers_to(assignments);

    const int output = checked(open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), "open");
    const pid_t pid = checked(fork(), "fork");
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // Ctrl-C is for the test or the demo, which then ends its servers in order.
        setpgid(0, 0);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execve(arguments[0], arguments.data(), environment.data());
        _exit(127);
    }
    close(output);
    return pid;
}

}  // namespace

void wait_until(std::string_view what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    for (std::chrono::milliseconds pause{2}; !condition(); pause = std::min(pause * 2, decltype(pause)(50))) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(fmt::format("waited {} s for {}", kPatience.count(), what));
        }
        std::this_thread::sleep_for(pause);
    }
}

Child::Child(const std::vector<std::string>& argv, Variables variables, const std::filesystem::path& log)
    : pid_(spawn(argv, std::move(variables), log)) {}

Child::~Child() {
    if (!running()) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void Child::signal(int number) {
    if (running()) kill(pid_, number);
}

bool Child::running() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Child::wait() {
    wait_until("a process to end", [this] { return !running(); });
    return *status_;
}

// A socket that is bound but does not listen lets a server with SO_REUSEADDR bind beside it.
ReservedPort::ReservedPort() : socket_(checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
    const int on = 1;
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "setsockopt");
    checked(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    number_ = ntohs(address.sin_port);
}

ReservedPort::~ReservedPort() {
    close(socket_);
}

}  // namespace docent::testing
