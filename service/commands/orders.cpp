#include "service/commands/orders.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>

#include "service/campaign/notation/sign_ups.hpp"
#include "service/campaign/notation/wishes.hpp"
#include "service/commands/table.hpp"
#include "webhooks/commands.hpp"

namespace docent::commands {
namespace {

const Command& command_named(std::string_view name) {
    return *std::ranges::find(all_commands(), name, &Command::name);
}

Order order_for(const campaign::SignUp& sign_up) {
    const auto& [campaign, list] = sign_up.named;
    Order order{
        .command = &command_named(sign_up.kind == campaign::SignUp::Kind::Claim ? "claim" : "unclaim"),
        .phrase = !sign_up.command,
        .struck = sign_up.struck};
    // A malformed one has no arguments, for which the command shows the right form.
    const auto spelt = list.spelt();
    const auto& ids = list.refused ? spelt : list.ids;
    const auto prefix = campaign.empty() ? "" : campaign + ":";
    for (const auto& id : ids) order.keys.push_back(absl::StrCat(order.command->name, " ", prefix, id));
    if (ids.empty()) order.keys.emplace_back(order.command->name);
    if (!ids.empty()) order.arguments = prefix + absl::StrJoin(spelt, ",");
    return order;
}

std::optional<Order> order_for(const webhooks::Command& written) {
    const std::string line(absl::StripAsciiWhitespace(absl::StrCat(written.name, " ", written.arguments)));
    bool meant_for_docent = written.addressed;
    for (const auto& command : all_commands()) {
        if (absl::StartsWithIgnoreCase(line + " ", absl::StrCat(command.name, " "))) {
            return Order{
                .command = &command,
                .arguments = std::string(absl::StripAsciiWhitespace(line.substr(command.name.size()))),
                .keys = {line}};
        }
        meant_for_docent = meant_for_docent || command.name.starts_with(written.name + " ");
    }
    return meant_for_docent ? std::optional(Order{.arguments = line, .keys = {line}}) : std::nullopt;
}

}  // namespace

std::vector<Order> mention_in(std::string_view comment) {
    if (!webhooks::mentions_docent(comment)) return {};
    return {{.mention = true, .keys = {"@docent"}}};
}

std::vector<Order> orders_in(std::string_view comment) {
    std::multimap<std::size_t, Order> by_line;
    for (const auto& sign_up : campaign::read_sign_ups(comment))
        by_line.emplace(sign_up.line, order_for(sign_up));
    for (const auto& written : webhooks::commands_in(comment)) {
        if (written.name == "claim" || written.name == "take" || written.name == "unclaim") continue;
        if (auto order = order_for(written)) by_line.emplace(written.line, *std::move(order));
        if (by_line.size() > campaign::kMaxSignUps + kMaxOrders) break;
    }
    if (const auto wish = by_line.empty() ? campaign::read_wish(comment) : std::nullopt) {
        static constexpr Command kHint{.name = "claim", .prepare = hint_at_claim};
        const auto ids = absl::StrJoin(wish->spelt(), ",");
        return {{.command = &kHint, .arguments = ids, .phrase = true, .keys = {"wish " + ids}}};
    }
    if (by_line.empty()) return mention_in(comment);
    return by_line | std::views::values | std::ranges::to<std::vector>();
}

std::vector<std::string> keys_of(const std::vector<Order>& orders) {
    std::vector<std::string> keys;
    for (const auto& order : orders) keys.append_range(order.keys);
    return keys;
}

std::vector<Order> orders_added(const std::vector<Order>& orders, const std::vector<std::string>& earlier) {
    const std::set<std::string> before(earlier.begin(), earlier.end());
    auto seen = before;
    std::vector<Order> added;
    for (auto order : orders) {
        const auto count = order.keys.size();
        std::erase_if(order.keys, [&](const std::string& key) {
            // Striking out gives up only what this very comment had claimed.
            return !seen.insert(key).second ||
                   (order.struck && !before.contains(std::string(absl::StripPrefix(key, "un"))));
        });
        if (order.keys.empty()) continue;
        if (order.keys.size() < count) {
            order.arguments = absl::StrJoin(order.keys, ",", [](std::string* out, const std::string& key) {
                *out += key.substr(key.find(' ') + 1);
            });
        }
        added.push_back(std::move(order));
    }
    return added;
}

}  // namespace docent::commands
