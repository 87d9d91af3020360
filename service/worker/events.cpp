#include "service/worker/events.hpp"

#include <spdlog/spdlog.h>

#include "service/github/readers.hpp"
#include "service/worker/installations.hpp"
#include "service/worker/lag.hpp"
#include "service/worker/retries.hpp"
#include "service/worker/verdict.hpp"
#include "storage/deliveries.hpp"

namespace docent::worker {
namespace {

/// Of two outcomes, the one that decides what becomes of the job: a retry may still mend the other.
Outcome worse_of(Outcome first, Outcome second) {
    const bool first_is_final = first || first.error().kind == github::Error::Kind::permanent;
    return first_is_final && !second ? std::move(second) : std::move(first);
}

template <typename Hooks, typename Argument>
Outcome run_all(const Hooks& hooks, Context& context, const Argument& argument) {
    Outcome outcome;
    for (const auto& hook : hooks) {
        outcome = worse_of(std::move(outcome), catching([&] { return hook(context, argument); }));
    }
    return outcome;
}

Outcome update_pull(Context& context, const Features& features, const webhooks::Event& event, int number) {
    const auto pull = read_announced_pull(context, event, number);
    if (!pull) {
        return std::unexpected(pull.error());
    }
    context.database.write(
        [&](auto& transaction) { storage::save_pull(transaction, record_of(context, *pull)); });
    Outcome verdict =
        event.as<webhooks::ReviewEvent>() != nullptr ? refresh_verdict(context, number) : Outcome{};
    return worse_of(std::move(verdict),
                    run_all(features.on_pull, context, PullUpdate{.pull = *pull, .event = event}));
}

Outcome dispatch(Context& context, const Features& features, const webhooks::Event& event, int number) {
    if (Outcome shown = await_announced_issue(context, event); !shown) {
        return shown;
    }
    const bool about_pull =
        event.as<webhooks::PullRequestEvent>() != nullptr || event.as<webhooks::ReviewEvent>() != nullptr;
    Outcome pull = about_pull ? update_pull(context, features, event, number) : Outcome{};
    Outcome outcome = worse_of(std::move(pull), run_all(features.on_event, context, event));
    // Long after, an edit would be taken for one that docent overwrote. A new board is read as it stands.
    if (const auto* issue = event.as<webhooks::IssueEvent>();
        issue != nullptr && issue->previous.body && !issue->previous.title) {
        context.database.write([](auto& transaction) { storage::await_configuration(transaction, 0); });
    }
    return outcome;
}

storage::PullState state_of(const webhooks::PullRequest& pull) {
    if (pull.merged()) {
        return storage::PullState::Merged;
    }
    return pull.open ? storage::PullState::Open : storage::PullState::Closed;
}

}  // namespace

Outcome handle_delivery(const Services& services, const Features& features, const storage::Job& job,
                        const std::stop_token& stop) {
    const storage::Delivery delivery =
        services.database
            .read([&](const auto& transaction) { return storage::find_delivery(transaction, job.key); })
            .value_or(storage::Delivery{});
    auto event = webhooks::parse_event(delivery.event, delivery.body);
    if (!event) {
        return std::unexpected(github::Error{.message = event.error()});
    }
    event->delivery = job.key;
    spdlog::info("handling {}.{}", event->name, event->action);
    if (event->as<webhooks::InstallationEvent>() != nullptr) {
        return refresh_installation(services, *event, job.failures, stop);
    }
    return repository_of(services, *event, job.failures, stop)
        .and_then([&](const std::optional<storage::Repository>& repository) {
            if (!repository) {
                spdlog::info("nothing to do: the repository is archived, or the App has no access to it");
                return Outcome{};
            }
            Context context(services, *repository, stop);
            context.failures = job.failures;
            return dispatch(context, features, *event, job.thread.number);
        });
}

storage::Pull record_of(const Context& context, const webhooks::PullRequest& pull) {
    return {.thread = context.thread(pull.number),
            .title = pull.title,
            .author = {.id = pull.author.id, .login = pull.author.login},
            .state = state_of(pull),
            .draft = pull.draft,
            .head = pull.head.sha,
            .created_at = pull.created_at,
            .updated_at = pull.updated_at,
            .closed_at = pull.closed_at};
}

}  // namespace docent::worker
