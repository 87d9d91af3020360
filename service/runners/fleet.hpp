// Judges on other machines: the server's side of the queue.
#pragma once

#include "service/runners/roster.hpp"
#include "service/worker/judge.hpp"

namespace docent::runners {

/// A job stays "running" in the database while it waits here, so Valkey holds nothing that could be lost.
class Fleet final : public worker::Judge {
public:
    /// `settings` has a queue, and outlives it.
    explicit Fleet(const config::ServerSettings& settings)
        : settings_(settings), roster_(*settings.queue, settings.queue_lease) {}

    [[nodiscard]] checks::Result<std::string> describe_environment(
        const std::string& name, const std::string& repository) const override;
    /// Only a check can tell what its examples need. So if a runner skipped some for want of a capability
    /// that another has, that one runs the check again.
    [[nodiscard]] checks::Result<checks::Report> judge(const worker::Order& order,
                                                       const worker::Caller& caller) override;
    [[nodiscard]] int most_in_hand() const override;
    [[nodiscard]] bool has_room(int in_hand) const override { return roster_.has_room(in_hand); }

    [[nodiscard]] Status status() const { return roster_.status(); }

private:
    /// Nothing if no runner meets the wish.
    [[nodiscard]] std::optional<checks::Result<checks::Report>> ask(const Wish& wish,
                                                                    const worker::Order& order,
                                                                    const worker::Caller& caller);

    const config::ServerSettings& settings_;
    Roster roster_;
};

}  // namespace docent::runners
