#include "service/runners/fleet.hpp"

#include <absl/cleanup/cleanup.h>

#include "service/github/throttle.hpp"
#include "service/runners/dispatch.hpp"

namespace docent::runners {
namespace {

using checks::Failure;
using checks::Report;

/// Each takes a thread that sleeps, and a connection.
constexpr int kMostInHand = 400;

int skipped_for_want(const Report& report) {
    return std::ranges::fold_left(std::views::values(report.examples.skipped_for), 0, std::plus());
}

}  // namespace

checks::Result<std::string> Fleet::describe_environment(const std::string& name,
                                                        const std::string& /*repository*/) const {
    return name;
}

int Fleet::most_in_hand() const {
    return kMostInHand;
}

checks::Result<Report> Fleet::judge(const worker::Order& order, const worker::Caller& caller) {
    Wish wish{.repository = order.repository, .environment = order.request.environment};
    auto first = ask(wish, order, caller);
    if (!first) {
        return checks::fail(Failure::Kind::User, "runners.no_environment",
                            {{"name", wish.environment}, {"repository", wish.repository}});
    }
    if (!*first || skipped_for_want(**first) == 0) return *std::move(first);

    Report report = **std::move(first);
    // An example may need two things, and show only the one that its runner lacked.
    for (auto lacking = report.examples.skipped_for;;) {
        const std::size_t known = wish.needs.size();
        wish.needs.insert_range(lacking);
        auto next = wish.needs.size() > known ? ask(wish, order, caller) : std::nullopt;
        if (!next) return report;
        if (!*next) {
            const Failure& failure = next->error();
            if (failure.kind == Failure::Kind::Passing || failure.kind == Failure::Kind::Cancelled)
                return *next;
            report.not_checked.push_back({.reason = failure.message});
            return report;
        }
        lacking = (*next)->examples.skipped_for;
        if (skipped_for_want(**next) < skipped_for_want(report)) report = **std::move(next);
    }
}

std::optional<checks::Result<Report>> Fleet::ask(const Wish& wish, const worker::Order& order,
                                                 const worker::Caller& caller) {
    for (int deaths = 0; deaths < kMaxDeaths;) {
        // In this order, so that a runner that comes between the two is not missed.
        const bool settled = roster_.is_settled();
        if (const std::optional<std::string> kind = roster_.assign(wish)) {
            const absl::Cleanup release = [&] { roster_.release(*kind); };
            Dispatch dispatch(settings_, roster_, *kind, order, deaths);
            if (auto result = dispatch.await(caller)) return result;
            deaths = dispatch.deaths();
        } else if (settled) {
            return std::nullopt;
        } else if (!github::pause_until(std::chrono::steady_clock::now() + beat_of(settings_.queue_lease),
                                        caller.stop)) {
            return checks::fail(Failure::Kind::Cancelled, "system.cancelled");
        }
    }
    return checks::fail(Failure::Kind::Ours, "runners.gave_up", {{"count", std::to_string(kMaxDeaths)}});
}

}  // namespace docent::runners
