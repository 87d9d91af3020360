#include "checks/system/process/child.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace docent::checks::process {

namespace {

/// The same on every architecture, and newer than the headers that docent is built with.
constexpr long kCloseRange = 436;

/// What a child sends back in place of starting. `step` is a literal, so it is valid in both processes.
struct StartError {
    const char* step;
    int error;
};

/// Everything the child needs, made before the fork, after which nothing may be allocated.
class Launch {
public:
    Launch(const Command& command, std::vector<int> descriptors)
        : command_(command), descriptors_(std::move(descriptors)) {
        for (const auto& [name, value] : command.environment) assignments_.push_back(name + "=" + value);
        argv_ = pointers_to(command.argv);
        environment_ = pointers_to(assignments_);
    }

    [[noreturn]] void become_program(int report) {
        const int first_free = static_cast<int>(descriptors_.size());
        report = ::fcntl(report, F_DUPFD_CLOEXEC, first_free);
        const char* step = set_up(report);
        if (step == nullptr) ::execve(argv_.front(), argv_.data(), environment_.data());
        const StartError error{.step = step, .error = errno};
        std::ignore = ::write(report, &error, sizeof error);
        ::_exit(127);
    }

private:
    static std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
        std::vector<char*> pointers;
        pointers.reserve(strings.size() + 1);
        for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
        pointers.push_back(nullptr);
        return pointers;
    }

    const char* set_up(int report) {
        reset_signals();
        // Linux may share the processor out by session, and a new one would undo the niceness of a check.
        if ((leave_terminal() ? ::setpgid(0, 0) : ::setsid()) < 0) return "process group";
        if (!command_.directory.empty() && ::chdir(command_.directory.c_str()) != 0) return "chdir";
        if (const char* step = command_.prepare ? command_.prepare() : nullptr) return step;
        // This comes after `prepare`, because a change of user clears it.
        if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent_) return "prctl";
        return place_descriptors(report) ? nullptr : "dup";
    }

    /// Whether this process is now known to have no controlling terminal.
    static bool leave_terminal() {
        const int terminal = ::open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        return terminal < 0 ? errno == ENXIO : ::ioctl(terminal, TIOCNOTTY) == 0;
    }

    static void reset_signals() {
        for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
        sigset_t none;
        sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
    }

    bool place_descriptors(int report) {
        // Each is first moved out of the way, since it may sit where another belongs.
        const int count = static_cast<int>(descriptors_.size());
        for (int& number : descriptors_) number = ::fcntl(number, F_DUPFD, count);
        for (int place = 0; place < count; ++place) {
            if (::dup2(descriptors_[static_cast<std::size_t>(place)], place) < 0) return false;
        }
        close_between(count, report - 1);
        close_between(report + 1, open_max_);
        return true;
    }

    static void close_between(int first, int last) {
        if (first > last || ::syscall(kCloseRange, first, last, 0) == 0) return;
        for (int number = first; number < last; ++number) ::close(number);
        ::close(last);
    }

    const Command& command_;
    std::vector<int> descriptors_;
    std::vector<std::string> assignments_;
    std::vector<char*> argv_;
    std::vector<char*> environment_;
    pid_t parent_ = ::getpid();
    int open_max_ = static_cast<int>(::sysconf(_SC_OPEN_MAX));
};

}  // namespace

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) disk::throw_errno("pipe");
    reader = {ends[0], "pipe"};
    writer = {ends[1], "pipe"};
}

Child::Child(const Command& command, disk::Descriptor out, disk::Descriptor err) {
    const disk::Descriptor input = sealed_file(command.input);
    std::vector<int> descriptors{input.get(), out.get(), err.get()};
    descriptors.insert(descriptors.end(), command.descriptors.begin(), command.descriptors.end());
    Launch launch(command, std::move(descriptors));
    Pipe report;

    pid_ = ::fork();
    if (pid_ < 0) disk::throw_errno("fork");
    if (pid_ == 0) launch.become_program(report.writer.get());

    report.writer = {};
    StartError error{};
    if (TEMP_FAILURE_RETRY(::read(report.reader.get(), &error, sizeof error)) == sizeof error) {
        finish();
        throw std::system_error(error.error, std::generic_category(),
                                error.step ? error.step : command.argv.front());
    }
}

Child::~Child() {
    finish();
}

bool Child::has_ended() const {
    siginfo_t info{};
    return ::waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

int Child::finish() {
    if (pid_ > 0) {
        // Until the child is reaped, nobody else can be given its id.
        ::kill(-pid_, SIGKILL);
        TEMP_FAILURE_RETRY(::waitpid(pid_, &status_, 0));
        pid_ = 0;
    }
    return status_;
}

}  // namespace docent::checks::process
