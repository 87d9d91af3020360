#include "service/review/local_judge.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "service/messages/messages.hpp"
#include "service/review/check_process.hpp"

namespace docent::review {

std::filesystem::path mirror_of(const config::ServerSettings& settings, std::int64_t repository_id) {
    return settings.mirrors_dir() / fmt::format("{}.git", repository_id);
}

checks::Result<checks::git::FetchedPull> fetch_head(const std::filesystem::path& mirror,
                                                    const checks::git::PullSource& source,
                                                    const std::string& expected,
                                                    const std::stop_token& stop) {
    auto fetched = checks::git::fetch_pull(mirror, source, stop);
    if (fetched && fetched->head != expected) {
        return checks::fail(checks::Failure::Kind::Passing, "check.head_moved");
    }
    return fetched;
}

void tidy_mirror(const std::filesystem::path& mirror, const std::stop_token& stop) {
    if (const auto tidied = checks::git::tidy_mirror(mirror, stop); !tidied && !stop.stop_requested()) {
        spdlog::warn("the mirror was not repacked: {}", messages::plain(tidied.error().message));
    }
}

checks::Result<std::string> LocalJudge::describe_environment(const std::string& name,
                                                             const std::string& repository) const {
    return choose(name, repository).transform([](const checks::environments::Choice& chosen) {
        return chosen.python.native() + chosen.packages;
    });
}

checks::Result<checks::Report> LocalJudge::judge(const worker::Order& order, const worker::Caller& caller) {
    const auto chosen = choose(order.request.environment, order.repository);
    if (!chosen) return std::unexpected(chosen.error());
    const std::filesystem::path mirror = mirror_of(settings_, order.repository_id);
    const auto fetched = fetch_head(mirror, order.source, order.request.head.value_or(""), caller.stop);
    if (!fetched) return std::unexpected(fetched.error());

    checks::Request request = order.request;
    request.environment = chosen->environment;
    if (request.base.empty()) request.base = fetched->base;
    if (!order.files.empty()) {
        const auto commit = checks::git::commit_files(mirror, fetched->head, order.files, caller.stop);
        if (!commit) return std::unexpected(commit.error());
        request.head = commit->id;
    }
    return check_in_child(request,
                          {.repository = mirror,
                           .python = chosen->python,
                           .capabilities = settings_.capabilities,
                           .cache_dir = settings_.cache_dir(),
                           .repository_key = std::to_string(order.repository_id),
                           .packages = chosen->packages},
                          caller.stop, caller.progress);
}

checks::Result<checks::environments::Choice> LocalJudge::choose(const std::string& name,
                                                                const std::string& repository) const {
    return checks::environments::Registry(settings_.data_dir)
        .choose(name, repository, {settings_.packages, settings_.packages_allow});
}

}  // namespace docent::review
