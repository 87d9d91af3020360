#include "service/runners/roster.hpp"

#include <spdlog/spdlog.h>

#include "service/github/throttle.hpp"

namespace docent::runners {
namespace {

/// A job first asks GitHub about its pull request. So that no runner waits for that, a kind gets one order
/// beyond its slots for every so many of them.
constexpr int kSlotsForASpare = 4;
constexpr int kLeasesRemembered = 2;
constexpr int kBeatsToSettle = 3;

}  // namespace

Roster::Roster(const config::QueueAddress& address, std::chrono::milliseconds lease)
    : lease_(lease), watcher_([this, address](const std::stop_token& stop) { watch(address, stop); }) {}

std::optional<std::string> Roster::assign(const Wish& wish) {
    const std::scoped_lock lock(mutex_);
    auto kind = choose_kind(kinds_, wish);
    if (kind) {
        ++kinds_.at(*kind).orders;
        ++orders_;
    }
    return kind;
}

void Roster::release(const std::string& kind) {
    const std::scoped_lock lock(mutex_);
    --orders_;
    if (const auto found = kinds_.find(kind); found != kinds_.end() && found->second.orders > 0)
        --found->second.orders;
}

bool Roster::remembers(const std::string& kind) const {
    const std::scoped_lock lock(mutex_);
    return kinds_.contains(kind);
}

bool Roster::is_settled() const {
    const std::scoped_lock lock(mutex_);
    return beats_ - last_empty_ > kBeatsToSettle;
}

bool Roster::has_room(int in_hand) const {
    const std::scoped_lock lock(mutex_);
    int room = 0;
    for (const Kind& kind : std::views::values(kinds_))
        room += std::max(0, kind.slots + (kind.slots + kSlotsForASpare - 1) / kSlotsForASpare - kind.orders);
    return reachable_ == true && in_hand - orders_ < room;
}

Status Roster::status() const {
    const std::scoped_lock lock(mutex_);
    Status status{.reachable = reachable_ == true, .runners = runners_};
    for (const Presence& runner : runners_) {
        status.slots += runner.slots;
        status.busy += runner.busy;
    }
    status.waiting = std::max(0, orders_ - status.busy);
    return status;
}

void Roster::watch(const config::QueueAddress& address, const std::stop_token& stop) {
    Valkey valkey(address);
    do {
        try {
            note(present_runners(valkey));
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            if (std::exchange(reachable_, false) != false)
                spdlog::error("checks wait, since the queue at {} fails: {}", shown(address), error.what());
            runners_.clear();
        }
    } while (github::pause_until(std::chrono::steady_clock::now() + beat_of(lease_), stop));
}

void Roster::note(std::vector<Presence> runners) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(reachable_, true) != true || runners.size() != runners_.size())
        spdlog::info("runners on the queue: {}", runners.size());
    ++beats_;
    for (Kind& kind : std::views::values(kinds_)) kind.slots = 0;
    for (const Presence& runner : runners) {
        if (!runner.offer.is_current()) continue;
        const std::string name = kind_of(runner.offer);
        kinds_.try_emplace(name, runner.offer).first->second.slots += runner.slots;
        last_seen_[name] = beats_;
    }
    std::erase_if(last_seen_, [&](const auto& seen) {
        return (beats_ - seen.second) * beat_of(lease_) > kLeasesRemembered * lease_ &&
               kinds_.erase(seen.first) > 0;
    });
    if (kinds_.empty()) last_empty_ = beats_;
    runners_ = std::move(runners);
}

}  // namespace docent::runners
