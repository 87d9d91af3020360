#include "service/runners/protocol.hpp"

#include <random>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/model/serialise.hpp"

namespace docent::checks::git {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PullSource, url, token, number, base_branch, head_branch)

}  // namespace docent::checks::git

namespace docent::runners {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offer, version, capabilities, environments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Presence, name, offer, slots, busy)

namespace {

std::unexpected<checks::Failure> bad_order(std::string detail) {
    return checks::fail(checks::Failure::Kind::Ours, "runners.bad_order", {{"detail", std::move(detail)}});
}

checks::Result<worker::Order> order_from(const json& given) {
    static const RE2 address(
        R"((?:https://[^/@]+|http://(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?)/\S+)");
    static const RE2 commit("[0-9a-f]{40,64}");
    auto request = checks::read_request(given.at("request").get<std::string>());
    if (!request) return std::unexpected(request.error());
    worker::Order order{.repository_id = given.at("repository_id"),
                        .repository = given.at("repository"),
                        .source = given.at("source"),
                        .request = *std::move(request)};
    if (!RE2::FullMatch(order.source.url, address)) return bad_order("url");
    if (!RE2::FullMatch(order.request.head.value_or(""), commit)) return bad_order("head");
    if (!order.request.base.empty() && !RE2::FullMatch(order.request.base, commit)) return bad_order("base");
    for (const json& file : given.at("files")) {
        auto& made = order.files.emplace_back(file.at("path"), "", file.at("executable"));
        if (!absl::Base64Unescape(file.at("bytes").get<std::string>(), &made.bytes))
            return bad_order("files");
    }
    return order;
}

}  // namespace

std::string kind_of(const Offer& offer) {
    return checks::digest({checks::json_text(json(offer))});
}

std::string unique_id() {
    std::random_device chance;
    return fmt::format("{:08x}{:08x}{:08x}", chance(), chance(), chance());
}

std::string text_of(const Presence& presence) {
    return checks::json_text(json(presence));
}

std::vector<Presence> present_runners(Valkey& valkey) {
    std::set<std::string> keys;
    std::string cursor = "0";
    do {
        const json page = valkey.call({"SCAN", cursor, "MATCH", runner_key("*"), "COUNT", "1000"});
        cursor = page.at(0);
        keys.merge(page.at(1).get<std::set<std::string>>());
    } while (cursor != "0");
    if (keys.empty()) return {};
    Command read{"MGET"};
    read.append_range(keys);
    std::vector<Presence> runners;
    for (const json& text : valkey.call(read)) {
        try {
            runners.push_back(json::parse(text.get<std::string>()));
        } catch (const json::exception&) {
            continue;  // It has just expired, or is no runner's.
        }
    }
    return runners;
}

std::string text_of(const worker::Order& order) {
    json files = json::array();
    for (const auto& [path, bytes, executable] : order.files)
        files.push_back({{"path", path}, {"bytes", absl::Base64Escape(bytes)}, {"executable", executable}});
    return checks::json_text(json{{"repository_id", order.repository_id},
                                  {"repository", order.repository},
                                  {"source", order.source},
                                  {"request", checks::serialise(order.request)},
                                  {"files", std::move(files)}});
}

checks::Result<worker::Order> read_order(std::string_view text) {
    try {
        return order_from(json::parse(text));
    } catch (const json::exception& error) {
        // Not its text, which may quote the token.
        return bad_order(fmt::format("JSON error {}", error.id));
    }
}

void ensure_group(Valkey& valkey, const std::string& stream) {
    // A refusal costs the connection, so it is left for the rare race.
    if (valkey.call({"EXISTS", stream}) == 1 && !valkey.call({"XINFO", "GROUPS", stream}).empty()) return;
    try {
        valkey.call({"XGROUP", "CREATE", stream, kGroup, "0", "MKSTREAM"});
    } catch (const QueueError& error) {
        if (!std::string_view(error.what()).starts_with("BUSYGROUP")) throw;
    }
}

std::vector<Command> removal_of(const Ticket& ticket) {
    return {{"XACK", ticket.stream, kGroup, ticket.entry},
            {"XDEL", ticket.stream, ticket.entry},
            {"DEL", order_key(ticket.order)}};
}

}  // namespace docent::runners
