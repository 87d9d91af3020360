// What a job has to work with.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "checks/model/message.hpp"
#include "service/config/repository.hpp"
#include "service/config/server.hpp"
#include "service/github/client.hpp"
#include "storage/database.hpp"
#include "storage/queue.hpp"
#include "storage/repositories.hpp"
#include "webhooks/resources.hpp"

namespace docent::worker {

/// How a job or hook ended; pass GitHub's error on as it is. The job then runs again with back-off, or
/// after the rate limit. A permanent error fails it, except that "not found" is tried a few times and then
/// dropped. An exception counts as a passing error. So every job must be safe to run twice.
using Outcome = github::Result<void>;

/// The long-lived parts of the process, which outlive every feature. The clock is `database.clock()`.
struct Services {
    const config::ServerSettings& settings;
    storage::Database& database;
    github::App& github;
    storage::Time started_at = database.clock().now();
};

struct Configuration : config::RepositoryConfig {
    /// What is wrong with docent.yml. The rest is then the last version that had no mistake.
    std::optional<checks::Message> mistake;
};

/// One job's view of one repository. For one thread.
class Context {
public:
    Context(const Services& services, storage::Repository repository, const std::stop_token& stop,
            github::Pace pace = github::Pace::Steady);

    /// From the default branch; asked of GitHub once for each Context. Never null. A delivery that meets a
    /// mistake here is handled again once that is mended.
    [[nodiscard]] github::Result<const Configuration*> configuration();

    /// A passing error while GitHub gives an older state of it than docent has seen.
    [[nodiscard]] github::Result<webhooks::PullRequest> read_pull(int number) const;

    [[nodiscard]] storage::Thread thread(int number) const {
        return {.repository_id = repository.id, .number = number};
    }
    /// "/repos/owner/name" followed by `rest`.
    [[nodiscard]] std::string api_path(std::string_view rest) const;
    /// A write to `api_path(rest)` whose reply is of no use.
    [[nodiscard]] Outcome send(std::string_view method, std::string_view rest,
                               const nlohmann::json& body) const;

    Services services;
    storage::Database& database;
    storage::Repository repository;
    github::Client client;
    std::stop_token stop;
    int failures = 0;  ///< The job's, so far.

private:
    std::optional<Configuration> configuration_;
};

/// The configuration that the repository's last job saw, for timers and routes that must not call GitHub.
[[nodiscard]] config::RepositoryConfig saved_configuration(const storage::Transaction& transaction,
                                                           storage::Id repository_id);

}  // namespace docent::worker
