#include "service/operations/catch_up.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <spdlog/spdlog.h>

#include "service/github/registration.hpp"
#include "storage/deliveries.hpp"
#include "storage/missed_deliveries.hpp"

namespace docent::operations {

namespace {

using storage::Time;
using storage::Transaction;

/// GitHub lists an attempt minutes late at times, and its clock is not ours.
constexpr std::chrono::minutes kOverlap{30};
constexpr int kMaxDoublings = 6;

/// A delivery that was acknowledged and is not stored went into a later state of this database, which a
/// backup has replaced. From before this database's time, though, it is another installation's history.
std::set<std::string_view> handled_elsewhere(const std::vector<github::Delivery>& attempts,
                                             Time first_sweep) {
    std::set<std::string_view> guids;
    for (const github::Delivery& attempt : attempts) {
        if (attempt.succeeded() && attempt.delivered_at < first_sweep) guids.insert(attempt.guid);
    }
    return guids;
}

}  // namespace

void CatchUp::run_if_due(const std::stop_token& stop) {
    const Time now = services_.database.clock().now();
    if (now < due_at_) return;
    const github::Client app = services_.github.as_app(stop);
    const auto outcome = find_missed(app).and_then([&] { return ask_for_missed(app); });
    if (outcome || outcome.error().kind == github::Error::Kind::permanent) {
        due_at_ = now + services_.settings.catch_up_interval;
    }
    if (!outcome && !stop.stop_requested())
        spdlog::warn("Cannot catch up on deliveries: {}", outcome.error().message);
}

worker::Outcome CatchUp::find_missed(const github::Client& app) {
    const Time now = services_.database.clock().now();
    const Time too_old = now - kRedeliveryWindow;
    const auto sweeps = services_.database.read(storage::find_sweeps);
    const Time since = sweeps ? std::max(too_old, sweeps->last_at - kOverlap) : too_old;
    const auto attempts = github::list_deliveries(app, std::chrono::floor<std::chrono::seconds>(since));
    if (!attempts) return std::unexpected(attempts.error());

    const auto handled = handled_elsewhere(*attempts, sweeps ? sweeps->first_at : now);
    const int lost = services_.database.write([&](Transaction& transaction) {
        Time lost_until;
        for (const github::Delivery& attempt : *attempts | std::views::reverse) {
            if (handled.contains(attempt.guid) || storage::has_delivery(transaction, attempt.guid)) continue;
            if (attempt.succeeded()) lost_until = attempt.delivered_at;
            storage::note_missed_delivery(
                transaction,
                {.guid = attempt.guid, .attempt_id = attempt.id, .delivered_at = attempt.delivered_at});
        }
        storage::record_sweep(transaction, now, lost_until);
        return storage::settle_missed_deliveries(transaction, too_old);
    });
    if (lost > 0) spdlog::error("{} deliveries never arrived, and GitHub can no longer send them", lost);
    if (sweeps && sweeps->last_at < too_old) {
        spdlog::warn("Deliveries from more than {} days ago cannot be caught up on",
                     kRedeliveryWindow.count());
    }
    return {};
}

worker::Outcome CatchUp::ask_for_missed(const github::Client& app) {
    // A restart may have mended whatever kept them away, so none is left to wait out its back-off.
    const auto missed = services_.database.read([&](const Transaction& transaction) {
        return storage::missed_deliveries_due(transaction, has_asked_ ? transaction.now() : Time::max());
    });
    for (const storage::MissedDelivery& delivery : missed) {
        const auto asked = github::redeliver(app, delivery.attempt_id);
        if (!asked && asked.error().kind != github::Error::Kind::permanent) return asked;
        if (asked) {
            spdlog::info("Asked GitHub to send delivery {} again", delivery.guid);
        } else {
            spdlog::warn("GitHub will not send delivery {} again: {}", delivery.guid, asked.error().message);
        }
        const auto wait =
            services_.settings.catch_up_interval * ((1 << std::min(delivery.asked, kMaxDoublings)) - 1);
        services_.database.write([&](Transaction& transaction) {
            storage::record_asking(transaction, delivery.guid, transaction.now() + wait);
        });
    }
    has_asked_ = true;
    return {};
}

}  // namespace docent::operations
