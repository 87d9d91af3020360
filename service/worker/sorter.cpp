#include "service/worker/sorter.hpp"

#include <spdlog/spdlog.h>

#include "service/worker/installations.hpp"
#include "service/worker/log_scope.hpp"
#include "storage/deliveries.hpp"
#include "webhooks/events.hpp"

namespace docent::worker {
namespace {

/// Deliveries sorted in one commit.
constexpr int kBatchSize = 64;

/// In a flood, sorting each delivery as it comes would take every other commit from the intake.
constexpr std::chrono::milliseconds kGatherDeliveries{10};
/// Parsing can wait and acknowledging cannot. While this many deliveries come between two looks, the sorter
/// rests, though never for more than kMostRests in a row.
constexpr storage::Id kFlood = 64;
constexpr std::chrono::milliseconds kRestInFlood{200};
constexpr int kMostRests = 10;

struct Destination {
    storage::Id installation_id = 0;
    storage::Thread thread;
};

int number_in(const webhooks::Event& event) {
    return std::visit(
        [](const auto& detail) {
            if constexpr (requires { detail.pull; }) {
                return detail.pull.number;
            } else if constexpr (requires { detail.issue; }) {
                return detail.issue.number;
            } else {
                return 0;
            }
        },
        event.detail);
}

std::optional<Destination> destination_of(const storage::Transaction& transaction,
                                          const storage::Delivery& delivery,
                                          const config::ServerSettings& settings) {
    const LogScope scope(delivery.guid);
    const auto event = webhooks::parse_event(delivery.event, delivery.body);
    if (!event) {
        spdlog::warn("dropped a {} delivery: {}", delivery.event, event.error());
        return std::nullopt;
    }
    if (event->as<webhooks::OtherEvent>() != nullptr || event->installation_id == 0) {
        spdlog::debug("ignored a {} delivery", delivery.event);
        return std::nullopt;
    }
    const bool served = is_served(transaction, settings, event->installation_id, event->owner);
    if (event->as<webhooks::InstallationEvent>() != nullptr) {
        return served ? std::optional(Destination{event->installation_id, {}}) : std::nullopt;
    }
    // A repository that moves to an owner who is not allowed must still be seen to leave.
    if (!served && event->action != "transferred") {
        spdlog::info("dropped a {} delivery: its owner is not in DOCENT_ALLOWED_OWNERS", delivery.event);
        return std::nullopt;
    }
    return Destination{.installation_id = event->installation_id,
                       .thread = {.repository_id = event->repository->id, .number = number_in(*event)}};
}

}  // namespace

bool sort_deliveries(storage::Database& database, const config::ServerSettings& settings) {
    std::vector<std::pair<std::string, std::optional<Destination>>> sorted;
    database.read([&](const storage::Transaction& transaction) {
        for (const std::string& guid : storage::unsorted_deliveries(transaction, kBatchSize)) {
            sorted.emplace_back(guid,
                                storage::find_delivery(transaction, guid).and_then([&](const auto& delivery) {
                                    return destination_of(transaction, delivery, settings);
                                }));
        }
    });
    if (sorted.empty()) {
        return false;
    }
    database.write([&](storage::Transaction& transaction) {
        for (const auto& [guid, destination] : sorted) {
            if (destination) {
                storage::queue_delivery(transaction, guid, destination->installation_id, destination->thread);
            } else {
                storage::drop_delivery(transaction, guid);
            }
        }
    });
    return true;
}

void yield_to_intake(storage::Id before, const std::function<storage::Id()>& received,
                     const std::function<void(std::chrono::milliseconds)>& pause) {
    pause(kGatherDeliveries);
    for (int rests = 0; rests < kMostRests; ++rests) {
        const storage::Id now = received();
        if (now - std::exchange(before, now) < kFlood) return;
        pause(kRestInFlood);
    }
}

}  // namespace docent::worker
