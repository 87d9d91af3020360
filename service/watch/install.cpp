#include "service/watch/install.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "service/watch/look.hpp"
#include "storage/watches.hpp"

namespace docent::watch {
namespace {

/// After a push, this share of the interval lets the next few merges gather.
constexpr int kPushesToInterval = 15;
/// Lower than a pull request's check. Linux keeps it for each thread, and children inherit it.
constexpr int kNiceness = 15;

worker::Outcome follow_push(worker::Context& context, const webhooks::Event& event) {
    const auto* push = event.as<webhooks::PushEvent>();
    if (push == nullptr || push->ref != "refs/heads/" + context.repository.default_branch) return {};
    const storage::Duration interval = context.services.settings.watch_interval;
    context.database.write([&](storage::Transaction& transaction) {
        storage::request_look(transaction, context.repository.id,
                              transaction.now() + interval / kPushesToInterval);
    });
    return {};
}

void look_where_due(const worker::Services& services, worker::Judge& judge, const std::stop_token& stop) {
    const storage::Duration interval = services.settings.watch_interval;
    const bool is_off = interval == storage::Duration::zero();
    for (const storage::Id id :
         is_off ? std::vector<storage::Id>() : services.database.read(storage::unwatched_repositories))
        services.database.write(
            [&](auto& transaction) { storage::request_look(transaction, id, transaction.now() + interval); });
    while (!stop.stop_requested()) {
        const auto repository = services.database.read([&](const storage::Transaction& transaction) {
            return storage::next_look(transaction, is_off).and_then([&](storage::Id id) {
                return storage::find_repository(transaction, id);
            });
        });
        if (!repository) return;
        // First, so that a push during the look asks for another, and a crash does not repeat it at once.
        services.database.write([&](storage::Transaction& transaction) {
            storage::postpone_look(
                transaction, repository->id,
                transaction.now() + (is_off ? config::ServerSettings().watch_interval : interval));
        });
        ::setpriority(PRIO_PROCESS, 0, kNiceness);
        worker::Context context(services, *repository, stop);
        const worker::Outcome looked = look(context, judge);
        if (stop.stop_requested()) {
            services.database.write([&](auto& transaction) {
                storage::request_look(transaction, repository->id, transaction.now());
            });
        } else if (!looked) {
            spdlog::warn("the default branch of {} was not audited: {}", repository->full_name,
                         looked.error().message);
        }
    }
}

}  // namespace

void install(worker::Features& features, const worker::Services& services) {
    features.on_event.emplace_back(follow_push);
    // On a thread of its own, so that an audit of an hour keeps no pull request from a check worker.
    features.timers.push_back({.name = "watching default branches",
                               .period = std::chrono::seconds(1),
                               .run = [&features, services](const std::stop_token& stop) {
                                   look_where_due(services, *features.judge, stop);
                               }});
}

}  // namespace docent::watch
