#include "checks/project/environments/installer.hpp"

#include <absl/strings/str_replace.h>
#include <re2/re2.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "checks/model/package_source.hpp"
#include "checks/system/process/tools.hpp"

namespace docent::checks::environments {

std::string today() {
    const auto day = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    return std::to_string(day.time_since_epoch().count());
}

Result<process::Outcome> Workshop::run(std::string_view tool, Texts arguments, process::Environment variables,
                                       std::optional<std::chrono::seconds> effort) const {
    variables.merge(
        process::inherited({"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy",
                            "all_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"}));
    variables.insert({{"HOME", scratch}, {"TMPDIR", scratch}, {"PATH", "/usr/bin:/bin"}, {"NO_COLOR", "1"}});
    arguments.insert(arguments.begin(), process::tool(tool));
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    process::Command command{.argv = std::move(arguments),
                             .environment = std::move(variables),
                             .directory = scratch,
                             .timeout = std::max(left, std::chrono::milliseconds(1))};
    command.prepare = [effort]() -> const char* {
        ::umask(022);  // A sandbox may read the result as another user.
        if (!effort) return nullptr;
        const auto seconds = static_cast<rlim_t>(effort->count());
        const rlimit limit{seconds, seconds};
        return ::setrlimit(RLIMIT_CPU, &limit) == 0 ? nullptr : "setrlimit";
    };
    auto ran = process::run(command, stop);
    if (ran && ran->end == process::Outcome::End::TimedOut) return fail(Failure::Kind::Ours, "env.too-slow");
    return ran;
}

std::unexpected<Failure> Workshop::failure(std::string said) const {
    static const RE2 kAddress(R"(\b(?:https?|file)://[^\s)\]`]+)");
    RE2::GlobalReplace(&said, kAddress, "…");
    absl::StrReplaceAll({{cache.root().native(), "…"}}, &said);
    if (package_source_of(packages) == PackageSource::Wheels) absl::StrReplaceAll({{packages, "…"}}, &said);
    return std::unexpected(
        Failure{.message = {.key = "env.installer-failed",
                            .excerpts = {{.label = "env.installer-said", .text = std::move(said)}}}});
}

}  // namespace docent::checks::environments
