#include "service/config/campaigns.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "checks/model/goal.hpp"
#include "service/config/check_settings.hpp"
#include "service/config/yaml.hpp"

namespace docent::config {
namespace {

constexpr int kMaxDays = 3650;

std::string read_id(const Value& value) {
    // Commands spell a task as campaign:ID, so an id must be one word.
    static const RE2 word(R"([A-Za-z0-9][\w.-]{0,63})");
    auto id = value.name();
    if (!RE2::FullMatch(id, word)) value.reject("config.campaign-id");
    return id;
}

void read_issue(const Value& value, Campaign& campaign) {
    static const RE2 issue(R"((?:([\w.-]+/[\w.-]+)#|#?)([1-9]\d{0,8}))");
    if (!RE2::FullMatch(value.name(), issue, &campaign.issue_repository, &campaign.issue)) {
        value.reject("config.campaign-issue");
    }
}

std::vector<std::string> read_markers(const Value& value) {
    auto markers = value.names();
    if (markers.empty()) value.reject("config.campaign-markers");
    return markers;
}

Section read_section(const Value& value) {
    if (value.is_scalar()) return {.heading = value.name()};
    Section section;
    value.fields({{"heading", [&](const Value& field) { section.heading = field.name(); }, true},
                  {"values", [&](const Value& field) { section.values = field.names(); }}});
    return section;
}

/// Most campaigns say in their name what they are about.
Goal implied_goal(const Campaign& campaign) {
    static const RE2 annotations("typing|type.?hint|annotat|类型");
    static const RE2 examples("doctest|example|示例");
    const auto names = absl::AsciiStrToLower(campaign.id + " " + absl::StrJoin(campaign.markers, " "));
    if (RE2::PartialMatch(names, annotations)) return Goal::Annotations;
    return RE2::PartialMatch(names, examples) ? Goal::Examples : Goal::None;
}

Campaign read_campaign(const Value& value) {
    Campaign campaign;
    std::optional<Goal> goal;
    value.fields({
        {"id", [&](const Value& field) { campaign.id = read_id(field); }, true},
        {"markers", [&](const Value& field) { campaign.markers = read_markers(field); }, true},
        {"issue", [&](const Value& field) { read_issue(field, campaign); }, true},
        {"labels", [&](const Value& field) { campaign.labels = field.names(); }},
        {"preset", [&](const Value& field) { campaign.preset = read_preset(field); }},
        {"exclusive", [&](const Value& field) { campaign.exclusive = field.boolean(); }},
        {"claim_days", [&](const Value& field) { campaign.claim_days = field.integer(0, kMaxDays); }},
        {"remind_days", [&](const Value& field) { campaign.remind_days = field.integer(1, kMaxDays); }},
        {"max_claims", [&](const Value& field) { campaign.max_claims = field.integer(0, 10'000); }},
        {"goal", [&](const Value& field) { goal = field.choice(checks::goals()); }},
        {"link_issue", [&](const Value& field) { campaign.link_issue = field.boolean(); }},
        {"sections",
         [&](const Value& field) {
             for (const auto& item : field.list()) campaign.sections.push_back(read_section(item));
         }},
    });
    campaign.goal = goal.value_or(implied_goal(campaign));
    return campaign;
}

std::string read_timezone(const Value& value) {
    auto name = value.name();
    try {
        std::ignore = std::chrono::locate_zone(name);
    } catch (const std::runtime_error&) {
        value.reject("config.timezone");
    }
    return name;
}

}  // namespace

std::vector<Campaign> read_campaigns(const Value& value) {
    std::vector<Campaign> campaigns;
    for (const auto& item : value.list()) {
        auto campaign = read_campaign(item);
        for (const auto& earlier : campaigns) {
            if (absl::EqualsIgnoreCase(earlier.id, campaign.id)) {
                item.reject("config.campaign-twice", {{"id", campaign.id}});
            }
            if (earlier.issue == campaign.issue && earlier.issue_repository == campaign.issue_repository) {
                item.reject("config.campaign-shares-issue", {{"id", campaign.id}, {"other", earlier.id}});
            }
        }
        campaigns.push_back(std::move(campaign));
    }
    return campaigns;
}

Reports read_reports(const Value& value) {
    Reports reports;
    value.fields({
        {"timezone", [&](const Value& field) { reports.timezone = read_timezone(field); }},
        {"headings", [&](const Value& field) { reports.headings = field.names(); }},
        {"remind_hours", [&](const Value& field) { reports.remind_hours = field.integer(0, 24 * 30); }},
    });
    return reports;
}

}  // namespace docent::config
