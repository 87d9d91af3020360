#include "service/runners/runner.hpp"

#include <array>
#include <climits>
#include <future>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/numbers.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "checks/model/serialise.hpp"
#include "service/github/throttle.hpp"
#include "service/messages/messages.hpp"

namespace docent::runners {
namespace {

using Answer = checks::Result<checks::Report>;

/// The stream of a kind that no runner is of any more.
constexpr std::chrono::milliseconds kStreamLife = std::chrono::days(1);
constexpr std::size_t kNameSuffix = 6;

std::string host_name() {
    std::array<char, HOST_NAME_MAX + 1> name{};
    ::gethostname(name.data(), HOST_NAME_MAX);
    return name.data();
}

/// `entry` is [ID, ["order", ORDER, "deaths", COUNT]]. Any other names no order, and so is thrown away.
Ticket ticket_of(const std::string& stream, const nlohmann::json& entry) {
    Ticket ticket{.stream = stream, .entry = entry.at(0)};
    const nlohmann::json& fields = entry.at(1);
    if (fields.size() == 4 && absl::SimpleAtoi(fields[3].get<std::string>(), &ticket.deaths))
        ticket.order = fields[1];
    return ticket;
}

}  // namespace

/// Runs one check at a time, on a connection of its own.
class Runner::Slot {
public:
    Slot(Runner& runner, std::stop_token stop)
        : runner_(runner),
          stop_(std::move(stop)),
          valkey_(*runner.settings_.queue),
          lease_(runner.settings_.queue_lease),
          suspect_(runner.suspect_, std::defer_lock) {}

    void work() {
        while (!stop_.stop_requested()) {
            try {
                if (const std::string stream = runner_.stream(); stream.empty()) {
                    pause();
                } else if (const auto ticket = take_over(stream).or_else([&] { return take_new(stream); })) {
                    serve(*ticket);
                }
            } catch (const std::exception& error) {
                spdlog::debug("no check was taken: {}", error.what());
                pause();
            }
            if (suspect_) suspect_.unlock();
        }
    }

private:
    void pause() {
        std::ignore = github::pause_until(std::chrono::steady_clock::now() + beat_of(lease_), stop_);
    }
    [[nodiscard]] std::string lease() const { return std::to_string(lease_.count()); }

    /// A check whose runner has been silent for a lease.
    std::optional<Ticket> take_over(const std::string& stream) {
        for (const auto& pending :
             valkey_.call({"XPENDING", stream, kGroup, "IDLE", lease(), "-", "+", "16"})) {
            const int deaths = pending.at(3);
            if (deaths == kMaxDeaths - 1 && !suspect_.try_lock()) continue;
            const auto claimed =
                valkey_.call({"XCLAIM", stream, kGroup, runner_.machine_, lease(), pending.at(0)});
            if (!claimed.empty()) {
                Ticket ticket = ticket_of(stream, claimed.at(0));
                ticket.deaths += deaths;
                earlier_deliveries_ = deaths;
                return ticket;
            }
            if (suspect_) suspect_.unlock();
        }
        return std::nullopt;
    }

    std::optional<Ticket> take_new(const std::string& stream) {
        const auto read =
            valkey_.call({"XREADGROUP", "GROUP", kGroup, runner_.machine_, "COUNT", "1", "BLOCK",
                          std::to_string(beat_of(lease_).count()), "STREAMS", stream, ">"});
        if (read.is_null()) return std::nullopt;
        earlier_deliveries_ = 0;
        return ticket_of(stream, read.at(0).at(1).at(0));
    }

    void serve(const Ticket& ticket) {
        const nlohmann::json text = valkey_.call({"GET", order_key(ticket.order)});
        if (text.is_null()) {
            valkey_.transact(removal_of(ticket));
        } else if (const auto order = read_order(text.get_ref<const std::string&>()); !order) {
            answer(ticket, std::unexpected(order.error()));
        } else if (ticket.deaths >= kMaxDeaths) {
            spdlog::error("{}#{} is given up", order->repository, order->source.number);
            answer(ticket, checks::fail(checks::Failure::Kind::Ours, "runners.gave_up",
                                        {{"count", std::to_string(ticket.deaths)}}));
        } else {
            carry_out(ticket, *order);
        }
    }

    void carry_out(const Ticket& ticket, const worker::Order& order) {
        const std::string name =
            fmt::format("{}#{} at {}", order.repository, order.source.number, *order.request.head);
        spdlog::info("{} {}", ticket.deaths > 0 ? "taking over" : "checking", name);
        ++runner_.busy_;
        const absl::Cleanup done = [&] { --runner_.busy_; };
        const std::optional<Answer> result = judge_while_wanted(ticket, order);
        if (!result) {
            spdlog::info("dropped {}", name);
            if (stop_.stop_requested()) hand_back(ticket);
            return;
        }
        answer(ticket, *result);
        spdlog::info("answered {}{}", name, *result ? "" : ": " + messages::plain(result->error().message));
        if (runner_.work_.afterwards) runner_.work_.afterwards(order, stop_);
    }

    /// Nothing if the order was withdrawn, or the runner stops.
    std::optional<Answer> judge_while_wanted(const Ticket& ticket, const worker::Order& order) {
        std::stop_source cancel;
        const std::stop_callback follow(stop_, [&] { cancel.request_stop(); });
        std::mutex mutex;
        std::optional<checks::Message> step;
        const worker::Caller caller{.stop = cancel.get_token(), .progress = [&](const checks::Message& next) {
                                        const std::scoped_lock lock(mutex);
                                        step = next;
                                    }};
        auto result = std::async(std::launch::async, [&]() -> Answer {
            try {
                return runner_.work_.judge(order, caller);
            } catch (const std::exception& error) {
                return checks::fail(checks::Failure::Kind::Passing, "system.failed",
                                    {{"detail", error.what()}});
            }
        });
        const auto newest_step = [&] {
            const std::scoped_lock lock(mutex);
            return std::exchange(step, std::nullopt);
        };
        while (result.wait_for(beat_of(lease_)) != std::future_status::ready) {
            if (!hold(ticket, newest_step())) cancel.request_stop();
        }
        return cancel.stop_requested() ? std::nullopt : std::optional(result.get());
    }

    /// Keeps others from taking the check over. False once nobody waits for it.
    bool hold(const Ticket& ticket, const std::optional<checks::Message>& step) {
        try {
            if (valkey_.call({"EXISTS", order_key(ticket.order)}) == 0) return false;
            std::vector<Command> commands{
                {"XCLAIM", ticket.stream, kGroup, runner_.machine_, "0", ticket.entry, "JUSTID"}};
            if (step) commands.append_range(telling(ticket, kProgressMark + checks::serialise(*step)));
            valkey_.transact(commands);
        } catch (const QueueError& error) {
            spdlog::debug("the check goes on without the queue: {}", error.what());
        }
        return true;
    }

    [[nodiscard]] std::vector<Command> telling(const Ticket& ticket, std::string text) const {
        const std::string key = answers_key(ticket.order);
        return {{"RPUSH", key, std::move(text)}, {"PEXPIRE", key, std::to_string(2 * lease_.count())}};
    }

    /// Tries for a lease. After that the check goes to another runner.
    void answer(const Ticket& ticket, const Answer& result) {
        std::vector<Command> commands = telling(ticket, kResultMark + checks::serialise(result));
        commands.append_range(removal_of(ticket));
        for (const auto end = std::chrono::steady_clock::now() + lease_;; pause()) {
            try {
                valkey_.transact(commands);
                return;
            } catch (const QueueError& error) {
                if (!stop_.stop_requested() && std::chrono::steady_clock::now() < end) continue;
                spdlog::warn("a result could not be sent: {}", error.what());
                throw;
            }
        }
    }

    /// Another runner takes it at once, and no death is counted.
    void hand_back(const Ticket& ticket) {
        valkey_.call({"XCLAIM", ticket.stream, kGroup, runner_.machine_, "0", ticket.entry, "IDLE", lease(),
                      "RETRYCOUNT", std::to_string(earlier_deliveries_), "JUSTID"});
    }

    Runner& runner_;
    std::stop_token stop_;
    Valkey valkey_;
    std::chrono::milliseconds lease_;
    std::unique_lock<std::mutex> suspect_;
    int earlier_deliveries_ = 0;  ///< Of the ticket in hand.
};

Runner::Runner(const config::ServerSettings& settings, Work work)
    : settings_(settings), work_(std::move(work)), machine_(host_name()) {
    for (int made = 0; made < settings.check_workers; ++made)
        threads_.emplace_back([this](const std::stop_token& stop) { Slot(*this, stop).work(); });
    threads_.emplace_back([this](const std::stop_token& stop) { announce(stop); });
}

Runner::~Runner() {
    for (std::jthread& thread : threads_) thread.request_stop();
}

std::string Runner::stream() {
    const std::scoped_lock lock(mutex_);
    return stream_;
}

void Runner::announce(const std::stop_token& stop) {
    Valkey valkey(*settings_.queue);
    Presence presence{.name = machine_ + "-" + unique_id().substr(0, kNameSuffix),
                      .slots = settings_.check_workers};
    std::optional<bool> connected;
    do {
        try {
            presence.offer = offer_of(settings_);
            presence.busy = busy_;
            const std::string stream = stream_key(kind_of(presence.offer));
            ensure_group(valkey, stream);
            valkey.transact({{"PEXPIRE", stream, std::to_string(kStreamLife.count())},
                             {"SET", runner_key(presence.name), text_of(presence), "PX",
                              std::to_string(settings_.queue_lease.count())}});
            if (std::exchange(connected, true) != true)
                spdlog::info("runner {} takes checks from {}", presence.name, shown(*settings_.queue));
            const std::scoped_lock lock(mutex_);
            stream_ = stream;
        } catch (const std::exception& error) {
            if (std::exchange(connected, false) != false)
                spdlog::error("waiting for the queue at {}: {}", shown(*settings_.queue), error.what());
        }
    } while (github::pause_until(std::chrono::steady_clock::now() + beat_of(settings_.queue_lease), stop));
    try {
        valkey.call({"DEL", runner_key(presence.name)});
    } catch (const QueueError& error) {
        spdlog::debug("the runner's entry is left to expire: {}", error.what());
    }
}

}  // namespace docent::runners
