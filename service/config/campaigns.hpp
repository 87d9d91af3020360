// The `campaigns:` and `reports:` keys of a repository's configuration. See docs/campaigns.md and reports.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/model/settings.hpp"

namespace docent::config {

class Value;

/// A heading that a pull request's description must have, with something under it.
struct Section {
    std::string heading;
    std::vector<std::string>
        values;  ///< What may stand under it, separated by commas. Empty allows any text.
};

using checks::Goal;

struct Campaign {
    std::string id;
    std::vector<std::string> markers;  ///< A title that holds one of them belongs to the campaign.
    int issue = 0;                     ///< The tracking issue.
    std::string issue_repository;      ///< owner/name, if the tracking issue is in a sibling repository.
    std::vector<std::string> labels;
    std::optional<checks::Preset> preset;  ///< Replaces the repository's for the campaign's pull requests.
    bool exclusive = true;
    int claim_days = 0;   ///< An idle claim is released after this long; 0 for never.
    int remind_days = 3;  ///< The least time between the reminder and the release.
    int max_claims = 0;   ///< Unfinished tasks for one person; 0 for any number.
    Goal goal = Goal::None;
    std::vector<Section> sections;
    bool link_issue = true;  ///< A description must link the tracking issue.
};

struct Reports {
    std::string timezone = "UTC";  ///< A period ends at the midnight after its last day, in this zone.
    std::vector<std::string> headings;
    int remind_hours = 24;  ///< Before the deadline; 0 for no reminder.
};

[[nodiscard]] std::vector<Campaign> read_campaigns(const Value& value);
[[nodiscard]] Reports read_reports(const Value& value);

}  // namespace docent::config
