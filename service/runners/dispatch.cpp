#include "service/runners/dispatch.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "checks/model/serialise.hpp"
#include "service/github/throttle.hpp"

namespace docent::runners {
namespace {

using checks::Failure;

/// An order outlives a server that died by this many leases.
constexpr int kOrderLeases = 2;
/// A token has at least a quarter of an hour left when it is handed out, and an order may wait longer.
constexpr std::chrono::minutes kTokenRenewal{5};

}  // namespace

Dispatch::Dispatch(const config::ServerSettings& settings, const Roster& roster, std::string kind,
                   worker::Order order, int deaths)
    : valkey_(*settings.queue),
      lease_(settings.queue_lease),
      roster_(roster),
      kind_(std::move(kind)),
      order_(std::move(order)),
      ticket_{.stream = stream_key(kind_), .deaths = deaths} {}

Dispatch::~Dispatch() {
    try {
        if (!ticket_.entry.empty()) valkey_.transact(removal_of(ticket_));
    } catch (const QueueError& error) {
        spdlog::debug("an order is left to expire: {}", error.what());
    }
}

std::optional<checks::Result<checks::Report>> Dispatch::await(const worker::Caller& caller) {
    for (bool complained = false; !caller.stop.stop_requested();) {
        try {
            if (ticket_.entry.empty()) send();
            if (auto result = listen(caller)) return result;
            if (!roster_.remembers(kind_)) {
                ticket_.deaths += deliveries();
                return std::nullopt;
            }
        } catch (const QueueError& error) {
            if (!std::exchange(complained, true))
                spdlog::warn("the check waits for the queue: {}", error.what());
            std::ignore =
                github::pause_until(std::chrono::steady_clock::now() + beat_of(lease_), caller.stop);
        }
    }
    return checks::fail(Failure::Kind::Cancelled, "system.cancelled");
}

void Dispatch::send() {
    // Under a new id, whatever is left of an earlier sending is never heard of again.
    ticket_.order = unique_id();
    missing_ = false;
    ticket_.entry = valkey_
                        .transact({{"SET", order_key(ticket_.order), text_of(order_), "PX",
                                    std::to_string((kOrderLeases * lease_).count())},
                                   {"XADD", ticket_.stream, "*", "order", ticket_.order, "deaths",
                                    std::to_string(ticket_.deaths)}})
                        .at(1);
}

/// Waits a beat at most.
std::optional<checks::Result<checks::Report>> Dispatch::listen(const worker::Caller& caller) {
    const std::chrono::duration<double> wait = beat_of(lease_);
    const nlohmann::json popped =
        valkey_.call({"BLPOP", answers_key(ticket_.order), fmt::format("{}", wait.count())});
    if (!popped.is_null()) {
        const std::string_view answer = popped.at(1).get_ref<const std::string&>();
        if (answer.starts_with(kResultMark)) {
            ticket_.entry.clear();
            return checks::read_result(answer.substr(1));
        }
        const auto step = checks::read_message(answer.substr(answer.empty() ? 0 : 1));
        if (step && caller.progress) caller.progress(*step);
    } else if (missing_) {
        // A runner removes the order as it answers, so only now is it certain that none did.
        spdlog::info("the queue has lost the check, which is sent again");
        valkey_.transact(removal_of(ticket_));
        ticket_.entry.clear();
        return std::nullopt;
    }
    renew(caller);
    return std::nullopt;
}

void Dispatch::renew(const worker::Caller& caller) {
    const std::string key = order_key(ticket_.order);
    if (const auto now = std::chrono::steady_clock::now();
        caller.token && now - token_asked_ > kTokenRenewal) {
        token_asked_ = now;
        if (std::string token = caller.token(); !token.empty()) order_.source.token = std::move(token);
        valkey_.call({"SET", key, text_of(order_), "XX", "KEEPTTL"});
    }
    const nlohmann::json found =
        valkey_.transact({{"PEXPIRE", key, std::to_string((kOrderLeases * lease_).count())},
                          {"XRANGE", ticket_.stream, ticket_.entry, ticket_.entry}});
    missing_ = found.at(0) == 0 || found.at(1).empty();
}

int Dispatch::deliveries() {
    if (ticket_.entry.empty()) return 0;
    ensure_group(valkey_, ticket_.stream);
    const nlohmann::json pending =
        valkey_.call({"XPENDING", ticket_.stream, kGroup, ticket_.entry, ticket_.entry, "1"});
    return pending.empty() ? 0 : pending.at(0).at(3).get<int>();
}

}  // namespace docent::runners
