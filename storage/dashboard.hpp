// Totals and listings that only the dashboard asks for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/people.hpp"
#include "storage/queue.hpp"

namespace docent::storage {

using Counts = std::map<std::string, int>;

struct CampaignTotals {
    std::string id;
    std::string board_repository;  ///< owner/name of where the tracking issue is.
    int board_issue = 0;
    bool board_is_public = false;
    Counts tasks;  ///< By status. Removed tasks do not count.
};

[[nodiscard]] std::vector<CampaignTotals> campaign_totals(const Transaction& transaction, Id repository_id);

/// The size of a campaign at the end of a day (YYYY-MM-DD, in UTC) on which it changed.
struct CampaignDay {
    std::string day;
    int total = 0;
    int done = 0;
};

/// Oldest first.
[[nodiscard]] std::vector<CampaignDay> burn_up(const Transaction& transaction, Id repository_id,
                                               const std::string& campaign);

struct ReportTotals {
    int periods = 0;
    Counts entries;  ///< By status, over all periods.
};

[[nodiscard]] ReportTotals report_totals(const Transaction& transaction, Id repository_id);

struct ReviewTotals {
    int pulls = 0;  ///< Those that were checked at least once.
    int checks = 0;
};

[[nodiscard]] ReviewTotals review_totals(const Transaction& transaction, Id repository_id);

struct RuleDismissal {
    int pull = 0;
    std::string by;
    std::string reason;
    Time at;
};

/// Newest first.
[[nodiscard]] std::vector<RuleDismissal> latest_dismissals(const Transaction& transaction, Id repository_id,
                                                           const std::string& rule, int most);

struct RuleTotals {
    std::string rule;
    int found = 0;
    int fixed = 0;
    int open = 0;  ///< On pull requests that are still open.
    int dismissed = 0;
};

/// The most frequent first.
[[nodiscard]] std::vector<RuleTotals> rule_totals(const Transaction& transaction, Id repository_id);

struct OpenFinding {
    std::string rule;
    std::string severity;
    std::string path;
    int line = 0;
    std::string head;  ///< The last commit at which it was found.
    Id comment_id = 0;
    std::string serialised;
};

struct PullSummary {
    int number = 0;
    std::string title;
    std::string author;
    std::string state;  ///< open, closed or merged.
    bool draft = false;
    Time updated_at;
    Time waiting_since;  ///< Its opening, last push, leaving of draft, or deciding review.
    /// As in the `checks` table, but `none` if the last check was of an earlier head.
    std::string check;
    bool check_asked = true;  ///< False if it has not been pushed to since docent was installed.
    bool approved = false;
    bool changes_requested = false;  ///< And nobody but docent has pushed since.
    std::string campaign;
    std::vector<std::string> tasks;
    std::vector<std::string> unknown_tasks;  ///< Those of `tasks` that the board has never had.
    std::vector<int> blockers;               ///< Those not known to be merged or closed.
    std::vector<OpenFinding> findings;
};

/// Whose move it is on an open pull request: author, reviewer, maintainer, blocker or docent.
[[nodiscard]] std::string_view waits_for(const PullSummary& pull);

[[nodiscard]] std::optional<PullSummary> pull_summary(const Transaction& transaction, Thread pull);
/// A repository's open pull requests, or all of one author's there. Newest first.
[[nodiscard]] std::vector<PullSummary> pull_summaries(const Transaction& transaction, Id repository_id,
                                                      std::optional<Id> author = {});

/// A change of a task that a person made, or that was about their claim.
struct Involvement {
    std::string campaign;
    std::string task;
    std::string action;
    bool as_claimant = false;
};

/// Oldest first.
[[nodiscard]] std::vector<Involvement> involvements_of(const Transaction& transaction, Id repository_id,
                                                       const Person& person);

/// Where a person has a task, an involvement, a pull request or a place on a roster.
[[nodiscard]] std::vector<Id> repositories_of_person(const Transaction& transaction, const Person& person);

}  // namespace docent::storage
