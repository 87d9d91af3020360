// Judges on this machine: fetches into a bare mirror, and runs the check in a child process.
#pragma once

#include <filesystem>

#include "checks/project/environments/environments.hpp"
#include "service/config/server.hpp"
#include "service/worker/judge.hpp"

namespace docent::review {

[[nodiscard]] std::filesystem::path mirror_of(const config::ServerSettings& settings,
                                              std::int64_t repository_id);

/// The failure is Passing unless the head is `expected`.
[[nodiscard]] checks::Result<checks::git::FetchedPull> fetch_head(const std::filesystem::path& mirror,
                                                                  const checks::git::PullSource& source,
                                                                  const std::string& expected,
                                                                  const std::stop_token& stop);

/// Lets git repack the mirror, if there is one. It can take long, so call it once the report is safe.
void tidy_mirror(const std::filesystem::path& mirror, const std::stop_token& stop);

class LocalJudge final : public worker::Judge {
public:
    explicit LocalJudge(const config::ServerSettings& settings) : settings_(settings) {}

    [[nodiscard]] checks::Result<std::string> describe_environment(
        const std::string& name, const std::string& repository) const override;
    [[nodiscard]] checks::Result<checks::Report> judge(const worker::Order& order,
                                                       const worker::Caller& caller) override;
    [[nodiscard]] int most_in_hand() const override { return settings_.check_workers; }

private:
    [[nodiscard]] checks::Result<checks::environments::Choice> choose(const std::string& name,
                                                                      const std::string& repository) const;

    const config::ServerSettings& settings_;
};

}  // namespace docent::review
