#include "service/review/check_process.hpp"

#include <absl/strings/str_split.h>
#include <spdlog/spdlog.h>

#include "checks/model/serialise.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/workspace/cache.hpp"

namespace docent::review {
namespace {

/// Each sandbox has a much shorter limit. This one frees the worker if docent itself hangs.
constexpr std::chrono::hours kCheckTime{2};

/// This very program, even after an upgrade has replaced its file.
constexpr const char* kOwnProgram = "/proc/self/exe";

checks::Result<checks::process::Outcome> run_child(const checks::Request& request, const checks::Host& host,
                                                   const std::stop_token& stop, const Progress& progress) {
    // A child that is cancelled is killed, and so cannot remove its own temporary files.
    return checks::Cache(host).scratch().and_then([&](const checks::ScratchDir& temporary) {
        checks::process::Command command{.argv = {kOwnProgram, kCheckSubcommand},
                                         .environment = checks::process::inherited_without_settings(),
                                         .input = checks::serialise(request, host),
                                         .timeout = kCheckTime};
        command.environment["TMPDIR"] = temporary.path();
        std::string unread;
        command.on_output = [&](std::string_view piece) {
            unread += piece;
            for (std::size_t end = 0; piece.contains('\n') && (end = unread.find('\n')) != std::string::npos;
                 unread.erase(0, end + 1)) {
                const auto step = checks::read_message(std::string_view(unread).substr(0, end));
                if (step && progress) progress(*step);
            }
        };
        auto ran = checks::process::run(command, stop);
        if (ran) ran->out = std::move(unread);
        return ran;
    });
}

}  // namespace

checks::Result<checks::Report> check_in_child(const checks::Request& request, const checks::Host& host,
                                              const std::stop_token& stop, const Progress& progress) {
    auto ran = run_child(request, host, stop, progress);
    if (!ran) {
        // The machine may be out of processes, memory or disk for a moment.
        return std::unexpected(checks::Failure{checks::Failure::Kind::Passing, ran.error().message});
    }
    // What it wrote may name the server's folders, so it goes to the log and not to the pull request.
    for (const std::string_view line : absl::StrSplit(std::exchange(ran->err, ""), '\n', absl::SkipEmpty())) {
        spdlog::warn("{}", line);
    }
    if (!ran->succeeded()) {
        spdlog::error("the check's process died: {}", ran->complaint());
        return checks::fail(checks::Failure::Kind::Ours, "check.gave_up");
    }
    return checks::read_result(ran->out);
}

}  // namespace docent::review
