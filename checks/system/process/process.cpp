#include "checks/system/process/process.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks/system/disk/files.hpp"
#include "checks/system/process/child.hpp"

namespace docent::checks::process {

namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// How soon the end of a child is noticed if one of its own children keeps its output open.
constexpr milliseconds kEndCheckInterval{100};
constexpr std::size_t kComplaintBytes = 2000;

/// Gathers a child's output until it ends, or must be ended.
class Watch {
public:
    Watch(const Command& command, const Pipe& out, const Pipe& err, const disk::Descriptor& wake)
        : command_(command),
          polled_{{{out.reader.get(), POLLIN, 0}, {err.reader.get(), POLLIN, 0}, {wake.get(), POLLIN, 0}}} {}

    Outcome until_end(Child& child, const std::stop_token& stop) {
        const auto deadline = Clock::now() + command_.timeout;
        while (!stop.stop_requested() && outcome_.end == Outcome::End::Exited) {
            const bool ended = child.has_ended();
            const auto left = std::chrono::ceil<milliseconds>(deadline - Clock::now());
            if (left <= milliseconds(0) && !ended) outcome_.end = Outcome::End::TimedOut;
            if (ended) child.finish();
            if (!read_some(ended ? milliseconds(0) : std::min(left, patience())) && ended) break;
        }
        record(child.finish());
        return std::move(outcome_);
    }

private:
    /// A child that has closed its output is usually a moment from its end.
    milliseconds patience() {
        if (polled_[0].fd >= 0 || polled_[1].fd >= 0) return kEndCheckInterval;
        return std::min(milliseconds(++waits_after_output_ / 2), kEndCheckInterval);
    }

    bool read_some(milliseconds wait) {
        const int ready = ::poll(polled_.data(), polled_.size(), std::max(0, static_cast<int>(wait.count())));
        if (ready <= 0) return ready < 0 && errno == EINTR;
        const std::string_view out = read_from(polled_[0]);
        if (!command_.on_output) {
            keep(outcome_.out, out);
        } else if (!out.empty()) {
            command_.on_output(out);
        }
        keep(outcome_.err, read_from(polled_[1]));
        return true;
    }

    std::string_view read_from(pollfd& stream) {
        if (stream.revents == 0) return {};
        const ssize_t count = TEMP_FAILURE_RETRY(::read(stream.fd, buffer_.data(), buffer_.size()));
        if (count > 0) return {buffer_.data(), static_cast<std::size_t>(count)};
        stream.fd = -1;
        return {};
    }

    void keep(std::string& kept, std::string_view piece) {
        const std::uint64_t room = command_.output_bytes - outcome_.out.size() - outcome_.err.size();
        kept.append(piece.substr(0, room));
        if (piece.size() > room) outcome_.end = Outcome::End::TooMuchOutput;
    }

    void record(int status) {
        if (outcome_.end != Outcome::End::Exited) return;
        if (WIFSIGNALED(status)) {
            outcome_.end = Outcome::End::Signalled;
            outcome_.signal = WTERMSIG(status);
        } else {
            outcome_.exit_code = WEXITSTATUS(status);
        }
    }

    const Command& command_;
    std::array<pollfd, 3> polled_;
    std::array<char, 1 << 16> buffer_;
    int waits_after_output_ = 0;
    Outcome outcome_;
};

}  // namespace

std::string Outcome::complaint() const {
    if (end == End::TimedOut) return "timed out";
    if (end == End::TooMuchOutput) return "too much output";
    const std::string_view text = absl::StripAsciiWhitespace(err);
    if (!text.empty()) return std::string(text.substr(text.size() - std::min(text.size(), kComplaintBytes)));
    return end == End::Signalled ? fmt::format("signal {}", signal)
                                 : fmt::format("exit status {}", exit_code);
}

Result<Outcome> run(const Command& command, const std::stop_token& stop) {
    return disk::guarded([&]() -> Result<Outcome> {
        const disk::Descriptor wake(::eventfd(0, EFD_CLOEXEC), "eventfd");
        const std::stop_callback on_stop(stop, [&] { ::eventfd_write(wake.get(), 1); });
        Pipe out;
        Pipe err;
        Child child(command, std::move(out.writer), std::move(err.writer));
        Outcome outcome = Watch(command, out, err, wake).until_end(child, stop);
        if (stop.stop_requested()) return fail(Failure::Kind::Cancelled, "system.cancelled");
        return outcome;
    });
}

disk::Descriptor sealed_file(std::string_view bytes) {
    disk::Descriptor file(::memfd_create("docent", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create");
    file.write(bytes);
    if (::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
        disk::throw_errno("seal");
    }
    ::lseek(file.get(), 0, SEEK_SET);
    return file;
}

Environment inherited(const std::vector<std::string>& names) {
    Environment environment;
    for (const std::string& name : names) {
        if (const char* value = std::getenv(name.c_str())) environment[name] = value;
    }
    return environment;
}

Environment inherited_without_settings() {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        std::pair<std::string, std::string> variable = absl::StrSplit(*entry, absl::MaxSplits('=', 1));
        if (!variable.first.starts_with("DOCENT_")) environment.insert(std::move(variable));
    }
    return environment;
}

}  // namespace docent::checks::process
