#include "service/campaign/tasks/pulls.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

namespace docent::campaign {
namespace {

using storage::PullStage;
using storage::TaskPull;

/// The board's "in review" was about its pull requests. Once GitHub has spoken for them, they decide.
void retire_boards_word(Task& task) {
    const auto is_hearsay = [](TaskStatus status) {
        return status == TaskStatus::InReview || status == TaskStatus::Approved;
    };
    const auto unverified = [](const TaskPull& pull) {
        return pull.state == PullStage::Unknown && pull.ref.elsewhere.empty() && !pull.set_aside;
    };
    for (auto& claim : task.claims) {
        const bool waits = std::ranges::any_of(task.pulls, [&](const TaskPull& pull) {
            return unverified(pull) && (pull.author == claim.person || pull.author.id == 0);
        });
        const bool is_author = std::ranges::any_of(task.pulls, [&](const TaskPull& pull) {
            return pull.state != PullStage::Unknown && pull.author == claim.person;
        });
        if (is_hearsay(claim.stage) && !waits && (is_author || task.claims.size() == 1))
            claim.stage = TaskStatus::Claimed;
    }
    if (is_hearsay(task.stated) && std::ranges::none_of(task.pulls, unverified))
        task.stated = TaskStatus::Open;
}

void tie(Ledger& ledger, Task& task, const storage::CampaignPull& pull) {
    const storage::PullRef ref{.number = pull.number};
    auto tied = std::ranges::find(task.pulls, ref, &TaskPull::ref);
    if (tied == task.pulls.end()) tied = task.pulls.insert(tied, {.ref = ref});
    const auto before = *tied;
    tied->author = pull.author;
    tied->state = pull.state;
    // A board's 部分完成 is about work that is merged, so it stands whatever the title says.
    const bool board_says_partial = before.on_board && before.partial && pull.state == PullStage::Merged &&
                                    (before.state == PullStage::Unknown || before.state == PullStage::Merged);
    tied->partial = pull.partial || board_says_partial || std::ranges::contains(pull.unfinished, task.id);
    tied->opened_at = pull.opened_at;
    tied->closed_at = pull.closed_at;
    if (*tied == before) return;
    if (before.on_board && before.state == PullStage::Unknown) retire_boards_word(task);
    std::ranges::stable_sort(task.pulls, {}, [](const TaskPull& each) {
        return std::tuple(each.opened_at, each.state == PullStage::Unknown ? 0 : each.ref.number);
    });
    ledger.note(task, "pull", fmt::format("#{} {}", pull.number, name_of(pull.state)));
}

}  // namespace

void link_pull(Ledger& ledger, const storage::CampaignPull& pull) {
    const storage::PullRef ref{.number = pull.number};
    for (auto* task : ledger.all()) {
        const auto tied = std::ranges::find(task->pulls, ref, &TaskPull::ref);
        const bool is_tied = tied != task->pulls.end();
        const bool named = task->campaign == pull.campaign && std::ranges::contains(pull.tasks, task->id);
        if (named || (is_tied && tied->on_board)) {
            tie(ledger, *task, pull);
        } else if (is_tied) {
            task->pulls.erase(tied);
            ledger.note(*task, "pull", fmt::format("#{} unlinked", pull.number));
        }
    }
}

}  // namespace docent::campaign
