#include "service/worker/context.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/engine/engine.hpp"
#include "service/github/readers.hpp"
#include "service/github/url.hpp"
#include "service/worker/lag.hpp"
#include "storage/pulls.hpp"

namespace docent::worker {
namespace {

checks::Result<config::RepositoryConfig> read_config(std::string_view text) {
    return config::read_repository_config(text, checks::rule_names());
}

/// GitHub answered, but not with a file's text: it is a folder, or too large.
bool is_not_a_file(const github::Error& error) {
    return error.kind == github::Error::Kind::permanent && error.status < 400;
}

Outcome within_budget(const Services& services, storage::Id installation_id) {
    const int budget = services.settings.writes_per_hour;
    if (budget == 0) return {};
    const auto wait = services.database.write(
        [&](auto& transaction) { return storage::spend_write(transaction, installation_id, budget); });
    if (!wait) return {};
    return std::unexpected(github::Error{.kind = github::Error::Kind::retry,
                                         .message = "this hour's DOCENT_WRITES_PER_HOUR are spent",
                                         .retry_after = std::chrono::ceil<std::chrono::seconds>(*wait)});
}

}  // namespace

Context::Context(const Services& services, storage::Repository repository, const std::stop_token& stop,
                 github::Pace pace)
    : services(services),
      database(services.database),
      repository(std::move(repository)),
      client(services.github.installation(this->repository.installation_id, stop, pace)
                 .within(this->repository.id,
                         std::bind_front(within_budget, services, this->repository.installation_id))),
      stop(stop) {}

github::Result<const Configuration*> Context::configuration() {
    if (configuration_) {
        return &*configuration_;
    }
    const auto file = github::get_file(client, repository.full_name, config::kRepositoryConfigPath);
    if (!file && !is_not_a_file(file.error())) {
        return std::unexpected(file.error());
    }
    const std::string text = file ? file->value_or("") : "";
    const auto read = file ? read_config(text)
                           : checks::fail(checks::Failure::Kind::User, "service.config_unreadable",
                                          {{"file", std::string(config::kRepositoryConfigPath)}});
    const std::string saved = database.read(
        [&](const auto& transaction) { return storage::saved_config(transaction, repository.id); });
    if (!read) {
        database.write([&](auto& transaction) { storage::await_configuration(transaction, repository.id); });
        return &configuration_.emplace(read_config(saved).value_or(config::RepositoryConfig{}),
                                       read.error().message);
    }
    if (text != saved) {
        database.write([&](auto& transaction) { storage::save_config(transaction, repository.id, text); });
    }
    if (database.read([&](const auto& transaction) {
            return storage::is_configuration_awaited(transaction, repository.id);
        })) {
        database.write(
            [&](auto& transaction) { storage::end_wait_for_configuration(transaction, repository.id); });
    }
    return &configuration_.emplace(*read, std::nullopt);
}

github::Result<webhooks::PullRequest> Context::read_pull(int number) const {
    const auto known = database.read(
        [&](const auto& transaction) { return storage::find_pull(transaction, thread(number)); });
    auto pull = github::get_pull(client, repository.full_name, number);
    if (!pull || !known) return pull;
    const bool as_known = pull->updated_at >= known->updated_at && pull->head.sha == known->head &&
                          pull->open == (known->state == storage::PullState::Open) &&
                          pull->title == known->title && pull->draft == known->draft;
    if (as_known) return pull;
    return unless_newer(failures, pull->updated_at, known->updated_at).transform([&] {
        return *std::move(pull);
    });
}

std::string Context::api_path(std::string_view rest) const {
    return fmt::format("/repos/{}{}", github::encode_path(repository.full_name), rest);
}

Outcome Context::send(std::string_view method, std::string_view rest, const nlohmann::json& body) const {
    return client.send(method, api_path(rest), body).transform([](const nlohmann::json&) {});
}

config::RepositoryConfig saved_configuration(const storage::Transaction& transaction,
                                             storage::Id repository_id) {
    return read_config(storage::saved_config(transaction, repository_id))
        .value_or(config::RepositoryConfig{});
}

}  // namespace docent::worker
