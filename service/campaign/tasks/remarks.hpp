// What there is to tell the author of a campaign's open pull request.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/report.hpp"
#include "service/campaign/tasks/ledger.hpp"
#include "service/config/campaigns.hpp"
#include "storage/watches.hpp"

namespace docent::campaign {

struct PullFacts {
    storage::CampaignPull pull;
    std::string description;
    std::optional<std::vector<std::string>> files;  ///< Nothing if GitHub does not list them all.
    std::vector<checks::FileProgress> progress;     ///< From the last check.
    std::string repository;                         ///< Its own, as owner/name.
};

/// About the tasks that its title names: whether they are there to be done, and how well it covers them.
[[nodiscard]] std::vector<checks::Message> task_remarks(const PullFacts& facts, const Ledger& ledger,
                                                        const config::Campaign& campaign);

struct WorkLeft {
    std::vector<std::string> tasks;
    std::size_t count = 0;  ///< Of APIs, in all of them.
};

/// What a check found still to do in the files of those tasks. For a file that the change leaves alone, the
/// last audit counts.
[[nodiscard]] WorkLeft work_left(const std::vector<checks::FileProgress>& progress,
                                 const std::vector<storage::WatchedFile>& audited, const Ledger& ledger,
                                 const std::vector<std::string>& ids, config::Goal goal);

/// About the sections of its description, and the link to the tracking issue.
[[nodiscard]] std::vector<checks::Message> description_remarks(const PullFacts& facts,
                                                               const config::Campaign& campaign);

/// Whether `file` is, or lies in, what a board calls `path`. Boards leave out leading folders, name whole
/// folders, and use `*`. A stub stands for its module.
[[nodiscard]] bool covers(std::string_view path, std::string_view file);

/// "12" or "owner/name#12", as a message's `ref`.
[[nodiscard]] std::string tracking_issue(const config::Campaign& campaign);

}  // namespace docent::campaign
