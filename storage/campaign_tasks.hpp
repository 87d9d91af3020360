// A campaign's tasks, their history, and the pull requests that name them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/campaign_records.hpp"
#include "storage/queue.hpp"

namespace docent::storage {

/// In the board's order, removed ones included. Of every campaign if `campaign` is empty.
[[nodiscard]] std::vector<Task> tasks_of(const Transaction& transaction, Id repository_id,
                                         std::string_view campaign = {});

/// Some of the tasks that are on a campaign's board.
struct TaskSlice {
    std::string campaign;
    std::vector<std::string> statuses;  ///< By name.
    std::size_t skipped = 0;
    std::size_t most = 0;
};

[[nodiscard]] std::vector<Task> listed_tasks(const Transaction& transaction, Id repository_id,
                                             const TaskSlice& slice);

/// The people it names must have been saved.
void save_task(Transaction& transaction, Id repository_id, const Task& task);

void record_change(Transaction& transaction, Id repository_id, const TaskChange& change);
/// Oldest first.
[[nodiscard]] std::vector<TaskChange> changes_of(const Transaction& transaction, Id repository_id,
                                                 std::string_view campaign, std::string_view task);

/// Whether they ever claimed a task of the repository.
[[nodiscard]] bool has_claimed(const Transaction& transaction, Id repository_id, Id person_id);

/// The issue that a campaign's tasks were taken from.
[[nodiscard]] std::optional<Thread> find_board(const Transaction& transaction, Id repository_id,
                                               std::string_view campaign);
void save_board(Transaction& transaction, Id repository_id, std::string_view campaign, Thread issue);

void save_campaign_pull(Transaction& transaction, Id repository_id, const CampaignPull& pull);
[[nodiscard]] std::optional<CampaignPull> find_campaign_pull(const Transaction& transaction, Thread pull);
void forget_campaign_pull(Transaction& transaction, Thread pull);
/// By number. Of every campaign if `campaign` is empty.
[[nodiscard]] std::vector<CampaignPull> campaign_pulls_of(const Transaction& transaction, Id repository_id,
                                                          std::string_view campaign = {});
/// The campaigns in which a pull request is tied to a task, or whose marker its title had when last seen.
[[nodiscard]] std::vector<std::string> campaigns_with_pull(const Transaction& transaction, Thread pull);

/// The title that counts, for a pull request that was retitled after its merge.
struct MergedTitle {
    std::string title;
    Time edited_at;  ///< When a maintainer wrote it; never, for the one that was merged.
};

[[nodiscard]] std::optional<MergedTitle> find_merged_title(const Transaction& transaction, Thread pull);
void save_merged_title(Transaction& transaction, Thread pull, const MergedTitle& title);

void save_blocker(Transaction& transaction, Thread pull, int blocker);
/// The pull requests that wait for `blocker`.
[[nodiscard]] std::vector<int> blocked_by(const Transaction& transaction, Thread blocker);

}  // namespace docent::storage
