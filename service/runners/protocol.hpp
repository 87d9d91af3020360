// What the server and its runners keep in Valkey. All of it can be made again, and all of it expires.
//
//     docent:runner:NAME   a runner's Presence, for as long as the runner renews it
//     docent:checks:KIND   a stream of Tickets for one kind of runner, read by one consumer group
//     docent:order:ID      an Order, for as long as the server wants its answer
//     docent:answers:ID    a list of steps of progress, and then the result
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "service/runners/offer.hpp"
#include "service/runners/valkey.hpp"
#include "service/worker/judge.hpp"

namespace docent::runners {

inline constexpr const char* kGroup = "runners";
/// A check is given up once this many runners have died with it.
inline constexpr int kMaxDeaths = 3;
/// The first character of an answer.
inline constexpr char kProgressMark = 'p';
inline constexpr char kResultMark = 'r';

/// How often each side renews what it holds, and looks at what the other did.
[[nodiscard]] constexpr std::chrono::milliseconds beat_of(std::chrono::milliseconds lease) {
    constexpr int kBeatsInALease = 5;
    return std::min(lease / kBeatsInALease, std::chrono::milliseconds(1000));
}

[[nodiscard]] inline std::string runner_key(const std::string& name) {
    return "docent:runner:" + name;
}
[[nodiscard]] inline std::string stream_key(const std::string& kind) {
    return "docent:checks:" + kind;
}
[[nodiscard]] inline std::string order_key(const std::string& id) {
    return "docent:order:" + id;
}
[[nodiscard]] inline std::string answers_key(const std::string& id) {
    return "docent:answers:" + id;
}

/// An entry of a stream.
struct Ticket {
    std::string stream;
    std::string entry;
    std::string order;  ///< Its id.
    int deaths = 0;     ///< Of the runners that had it before.
};

struct Presence {
    std::string name;
    Offer offer;
    int slots = 0;
    int busy = 0;
};

[[nodiscard]] std::string kind_of(const Offer& offer);
/// Letters that no other call gives.
[[nodiscard]] std::string unique_id();

[[nodiscard]] std::string text_of(const Presence& presence);
/// By name. Throws QueueError.
[[nodiscard]] std::vector<Presence> present_runners(Valkey& valkey);

[[nodiscard]] std::string text_of(const worker::Order& order);
/// Refuses what no server sends, such as an address on the runner's own disk.
[[nodiscard]] checks::Result<worker::Order> read_order(std::string_view text);

/// Makes the stream and its group, unless they are there. Throws QueueError.
void ensure_group(Valkey& valkey, const std::string& stream);

/// Takes a ticket and its order out of the queue, which tells any runner that works on it to stop.
[[nodiscard]] std::vector<Command> removal_of(const Ticket& ticket);

}  // namespace docent::runners
