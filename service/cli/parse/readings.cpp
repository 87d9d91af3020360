#include "service/cli/parse/readings.hpp"

#include <nlohmann/json.hpp>

#include "service/campaign/board/board.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/notation/sign_ups.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/reports/roster.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

using Json = nlohmann::ordered_json;

Json title_reading(std::string_view text, const std::vector<config::Campaign>& campaigns) {
    const auto title = campaign::read_title(text, campaigns);
    return {{"campaign", title.campaign != nullptr ? Json(title.campaign->id) : Json()},
            {"tasks", title.tasks.ids},
            {"partial", title.partial}};
}

Json comment_reading(std::string_view text) {
    campaign::IdList claimed;
    campaign::IdList released;
    for (const auto& sign_up : campaign::read_sign_ups(text)) {
        (sign_up.kind == campaign::SignUp::Kind::Claim ? claimed : released).add(sign_up.named.list);
    }
    return {{"claim", claimed.ids}, {"release", released.ids}};
}

Json report_reading(std::string_view text) {
    const auto name = campaign::read_report_name(text);
    return {{"is_report", name.is_report},
            {"start", name.days ? Json(storage::iso_day(name.days->first)) : Json()},
            {"end", name.days ? Json(storage::iso_day(name.days->last)) : Json()}};
}

Json board_reading(std::string_view text) {
    auto tasks = Json::array();
    for (const auto& row : campaign::read_board(text)) {
        if (row.struck) continue;
        Json task{{"id", row.id},
                  {"title", row.title},
                  {"paths", row.paths},
                  {"status", name_of(row.status)},
                  {"claimants", Json::array()},
                  {"prs", Json::array()}};
        for (const auto& claimant : row.claimants) task["claimants"].push_back(claimant.login);
        for (const auto& pull : row.pulls) task["prs"].push_back(pull.number);
        tasks.push_back(std::move(task));
    }
    auto roster = Json::array();
    for (const auto& line : campaign::read_roster(text))
        roster.push_back({{"user", line.login}, {"submitted", line.ticked}});
    auto unread = Json::array();
    for (const auto& lines : {campaign::unread_rows(text), campaign::unread_roster_lines(text)}) {
        for (const auto& message : lines) unread.push_back(messages::plain(message));
    }
    return {{"tasks", std::move(tasks)}, {"roster", std::move(roster)}, {"unread", std::move(unread)}};
}

}  // namespace docent::cli
