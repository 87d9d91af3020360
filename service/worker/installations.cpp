#include "service/worker/installations.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "service/github/readers.hpp"
#include "service/worker/lag.hpp"
#include "storage/pulls.hpp"

namespace docent::worker {
namespace {

using storage::Id;
using storage::InstallationState;

storage::Repository record_of(const webhooks::Repository& repository, Id installation_id) {
    return {.id = repository.id,
            .installation_id = installation_id,
            .full_name = repository.full_name,
            .default_branch = repository.default_branch,
            .is_private = repository.is_private,
            .archived = repository.archived};
}

bool agrees_with(const storage::Repository& record, const webhooks::Event& event) {
    const webhooks::Repository& told = *event.repository;
    return record.active && record.installation_id == event.installation_id &&
           record.full_name == told.full_name && record.default_branch == told.default_branch &&
           record.is_private == told.is_private && record.archived == told.archived;
}

std::optional<storage::Repository> stored(const Services& services, Id id) {
    return services.database.read(
        [&](const auto& transaction) { return storage::find_repository(transaction, id); });
}

/// Those that are `reachable` become the installation's only active repositories.
void record_reach(const Services& services, const webhooks::Installation& installation,
                  InstallationState state, const std::vector<webhooks::Repository>& reachable = {}) {
    services.database.write([&](storage::Transaction& transaction) {
        storage::save_installation(transaction, installation.id, installation.account, state);
        if (services.settings.allows_owner(installation.account) &&
            is_served(transaction, services.settings, installation.id, installation.account)) {
            storage::admit_installation(transaction, installation.id, installation.account);
        }
        if (storage::installation_state(transaction, installation.id) != InstallationState::Active) {
            return;
        }
        const std::vector<storage::Repository> before = storage::active_repositories(transaction);
        storage::deactivate_repositories(transaction, installation.id);
        for (const webhooks::Repository& repository : reachable) {
            if (is_served(transaction, services.settings, installation.id, repository.owner)) {
                storage::save_repository(transaction, record_of(repository, installation.id));
                // No event has told of what happened while it was out of reach.
                const bool had = std::ranges::contains(before, repository.id, &storage::Repository::id);
                storage::request_pull_lists(transaction, repository.id,
                                            had ? storage::Repeat::Never : storage::Repeat::Always);
            }
        }
    });
}

Outcome read_installation(const Services& services, Id id, const std::stop_token& stop) {
    // Jobs of several repositories may ask at once, and an older answer must not be saved over a newer one.
    static std::array<std::mutex, 64> turns;
    const std::scoped_lock turn(turns.at(static_cast<std::size_t>(id) % turns.size()));
    const auto reply = services.github.as_app(stop).get(fmt::format("/app/installations/{}", id));
    if (!reply && reply.error().not_found()) {
        record_reach(services, {.id = id}, InstallationState::Removed);
        return {};
    }
    if (!reply) {
        return std::unexpected(reply.error());
    }
    webhooks::Installation installation = webhooks::read_installation(*reply);
    installation.id = id;
    if (installation.suspended) {
        record_reach(services, installation, InstallationState::Suspended);
        return {};
    }
    return github::list_repositories(services.github.installation(id, stop))
        .transform([&](const std::vector<webhooks::Repository>& reachable) {
            record_reach(services, installation, InstallationState::Active, reachable);
        });
}

}  // namespace

bool is_served(const storage::Transaction& transaction, const config::ServerSettings& settings,
               Id installation_id, const std::string& owner) {
    if (settings.allowed_owners.empty()) return true;
    const std::string name =
        settings.allows_owner(owner) ? owner : storage::admitted_name(transaction, installation_id);
    return settings.allows_owner(name) &&
           !storage::is_former_name_of_another(transaction, installation_id, name);
}

Outcome refresh_installation(const Services& services, const webhooks::Event& event, int failures,
                             const std::stop_token& stop) {
    if (event.action == "new_permissions_accepted") services.github.forget_tokens(event.installation_id);
    // No later event can undo this one: installing again makes a new id.
    if (event.name == "installation" && event.action == "deleted") {
        record_reach(services, {.id = event.installation_id, .account = event.owner},
                     InstallationState::Removed);
        return {};
    }
    return read_installation(services, event.installation_id, stop).and_then([&] {
        const auto listed = [&](const webhooks::Repository& repository) {
            const auto record = stored(services, repository.id);
            return record && record->active && record->installation_id == event.installation_id;
        };
        const auto& change = *event.as<webhooks::InstallationEvent>();
        const auto state = services.database.read([&](const auto& transaction) {
            return storage::installation_state(transaction, event.installation_id);
        });
        const bool shown = std::ranges::all_of(change.added, listed) &&
                           std::ranges::none_of(change.removed, listed) &&
                           change.installation.suspended == (state == InstallationState::Suspended);
        return shown || state == InstallationState::Removed ? Outcome{} : look_again(failures, Lag::Possible);
    });
}

github::Result<std::optional<storage::Repository>> repository_of(const Services& services,
                                                                 const webhooks::Event& event, int failures,
                                                                 const std::stop_token& stop) {
    const Id id = event.repository->id;
    std::optional<storage::Repository> record = stored(services, id);
    if (!record || !agrees_with(*record, event) || event.as<webhooks::RepositoryEvent>() != nullptr) {
        const auto hide_if_private = [&] {
            if (record && event.repository->is_private && !record->is_private) {
                services.database.write([&](auto& transaction) { storage::mark_private(transaction, id); });
            }
        };
        // Hide it first, since GitHub may not answer for a while.
        hide_if_private();
        // Any installation can read a public repository by name, so only its list says who has it.
        if (const Outcome read = read_installation(services, event.installation_id, stop); !read) {
            return std::unexpected(read.error());
        }
        if (record && record->installation_id != event.installation_id) {
            if (const Outcome read = read_installation(services, record->installation_id, stop); !read) {
                return std::unexpected(read.error());
            }
        }
        record = stored(services, id);
        const bool unshown = event.as<webhooks::RepositoryEvent>() != nullptr && record && record->active &&
                             !agrees_with(*record, event);
        if (const Outcome believed = unshown ? look_again(failures, Lag::Possible) : Outcome{}; !believed) {
            hide_if_private();
            return std::unexpected(believed.error());
        }
    }
    if (!record) {
        return std::unexpected(
            github::Error{.status = 404, .message = "the installation does not list the repository"});
    }
    return record->workable() ? record : std::nullopt;
}

Timer installations_timer(const Services& services) {
    const auto read_all = [services](const std::stop_token& stop) {
        std::set<Id> ids;
        for (const storage::Repository& repository : services.database.read(storage::active_repositories)) {
            ids.insert(repository.installation_id);
        }
        for (const Id id : ids) {
            if (const Outcome read = read_installation(services, id, stop); !read && !stop.stop_requested()) {
                spdlog::warn("installation {} could not be read: {}", id, read.error().message);
            }
        }
    };
    return {.name = "reading installations", .period = std::chrono::hours(1), .run = read_all};
}

}  // namespace docent::worker
