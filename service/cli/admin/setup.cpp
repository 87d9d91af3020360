#include "service/cli/admin/setup.hpp"

#include <iostream>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "service/cli/admin/terminal.hpp"
#include "service/config/near_miss.hpp"
#include "service/http/server.hpp"
#include "service/operations/setup/credentials.hpp"
#include "service/operations/setup/flow.hpp"

namespace docent::cli {

namespace {

using checks::Result;

constexpr auto kUser = checks::Failure::Kind::User;
/// GitHub gives the flow as long.
constexpr std::chrono::hours kTimeLimit{1};

/// An option stands for its variable, and is held to the same rules.
config::Variables variables_with(const Arguments& arguments) {
    config::Variables variables = config::process_variables();
    if (const auto url = arguments.value("--url")) variables["DOCENT_PUBLIC_URL"] = *url;
    if (const auto url = arguments.value("--github-url")) variables["DOCENT_GITHUB_URL"] = *url;
    if (const auto packages = arguments.value("--packages")) variables["DOCENT_PACKAGES"] = *packages;
    return variables;
}

/// Only a person can agree to docent's installing packages, so a script is not asked.
std::string offer_packages() {
    for (std::string answer; isatty(STDIN_FILENO) != 0;) {
        tell({"setup.packages-question"});
        if (!std::getline(std::cin, answer)) break;
        answer = config::caseless(absl::StripAsciiWhitespace(answer));
        if (answer == "no" || answer == "n") break;
        if (answer.empty() || answer == "pypi" || answer == "conda-forge")
            return answer.empty() ? "pypi" : answer;
    }
    tell({"setup.packages-off"});
    return "";
}

Result<operations::AppPlan> plan_from(const Arguments& arguments, const config::ServerSettings& settings) {
    static const RE2 login(R"([A-Za-z0-9][\w-]{0,38})");
    if (settings.public_url.empty()) return checks::fail(kUser, "setup.no-url");
    operations::AppPlan plan{.public_url = settings.public_url,
                             .organisation = arguments.value("--org").value_or(""),
                             .pushes = !arguments.has("--no-push"),
                             .follows_actions = arguments.has("--actions")};
    // Names are unique across GitHub. The operator can still change this one on its form.
    plan.name = arguments.value("--name").value_or(plan.organisation.empty() ? "docent"
                                                                             : "docent-" + plan.organisation);
    plan.guests = absl::StrSplit(absl::StrJoin(arguments.all("--allow"), ","), ',', absl::SkipEmpty());
    std::vector<std::string> accounts = plan.guests;
    if (arguments.has("--org")) accounts.push_back(plan.organisation);
    for (const std::string& account : accounts) {
        if (!RE2::FullMatch(account, login))
            return checks::fail(kUser, "setup.not-an-account", {{"name", account}});
    }
    return plan;
}

Result<checks::Message> run_flow(const operations::AppPlan& plan, config::ServerSettings settings,
                                 const std::filesystem::path& file) {
    const auto reservation = operations::reserve_settings_file(file, settings);
    if (!reservation) return std::unexpected(reservation.error());
    if (settings.packages.empty()) settings.packages = offer_packages();
    const auto github =
        github::App::create({.api_url = settings.github_api_url, .web_url = settings.github_url});
    if (!github) return checks::fail(kUser, "doctor.github-unreachable", {{"reason", github.error()}});

    operations::SetupFlow flow(plan, settings, file, (*github)->anonymous());
    const auto server = http::Server::start(settings.host, settings.port, flow.routes());
    if (!server) {
        return checks::fail(
            kUser, "setup.cannot-listen",
            {{"address", fmt::format("{}:{}", settings.host, settings.port)}, {"reason", server.error()}});
    }
    tell({.key = "setup.open-link",
          .args = {{"public", flow.public_link()},
                   {"local", flow.local_link()},
                   {"port", std::to_string(settings.port)}}});
    return flow.wait(kTimeLimit);
}

int set_up(const Arguments& arguments) {
    const config::Variables variables = variables_with(arguments);
    const auto settings = config::load_server_settings(config::Credentials::Optional, variables);
    if (!settings) return complain(settings.error());
    const auto ending = plan_from(arguments, *settings).and_then([&](const operations::AppPlan& plan) {
        return run_flow(plan, *settings, config::settings_file(variables));
    });
    if (!ending) return complain(ending.error());
    tell(*ending);
    return kExitOk;
}

}  // namespace

Subcommand setup_subcommand() {
    return {.name = "setup",
            .help = "usage.setup",
            .options = {{.name = "--url", .help = "usage.setup.url"},
                        {.name = "--org", .help = "usage.setup.org"},
                        {.name = "--name", .help = "usage.setup.name"},
                        {.name = "--allow", .help = "usage.setup.allow", .takes = Option::Takes::Many},
                        {.name = "--no-push", .help = "usage.setup.no-push", .takes = Option::Takes::Nothing},
                        {.name = "--actions", .help = "usage.setup.actions", .takes = Option::Takes::Nothing},
                        {.name = "--packages", .help = "usage.setup.packages"},
                        {.name = "--github-url", .help = "usage.setup.github-url"}},
            .run = set_up};
}

}  // namespace docent::cli
