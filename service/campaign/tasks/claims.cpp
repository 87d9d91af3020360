#include "service/campaign/tasks/claims.hpp"

#include <algorithm>
#include <optional>

namespace docent::campaign {
namespace {

using storage::Claim;
using storage::PullStage;
using storage::TaskPull;

Task as_of(Task task, Time then) {
    std::erase_if(task.pulls, [&](const TaskPull& pull) { return pull.opened_at > then; });
    for (auto& pull : task.pulls) {
        if (pull.closed_at > then) pull.state = PullStage::Open;
    }
    return task;
}

int unfinished_tasks_of(const Ledger& ledger, const Person& person) {
    return static_cast<int>(std::ranges::count_if(ledger.standing(), [&](const Task* task) {
        if (task->stage_of(person) == TaskStatus::Open) return false;
        const auto then = as_of(*task, ledger.now());
        return then.status() < TaskStatus::Deferred && then.stage_of(person) != TaskStatus::Open;
    }));
}

Ruling may_claim(const Ledger& ledger, const config::Campaign& campaign, const Task& task,
                 const Person& person) {
    const auto then = as_of(task, ledger.now());
    if (then.status() == TaskStatus::Done) return {ClaimOutcome::Finished};
    if (then.status() == TaskStatus::Deferred) return {ClaimOutcome::Deferred};
    const auto holders = then.claimants();
    if (std::ranges::contains(holders, person)) return {};
    if (campaign.exclusive && then.status() != TaskStatus::Open) return {ClaimOutcome::Held, holders};
    if (campaign.max_claims > 0 && unfinished_tasks_of(ledger, person) >= campaign.max_claims)
        return {ClaimOutcome::OverCap};
    return {};
}

/// False if they had a claim already, which then starts afresh.
bool add_claim(Task& task, const Person& person, Time now) {
    const auto held = std::ranges::find(task.claims, person, &Claim::person);
    if (held == task.claims.end()) {
        task.claims.push_back({.person = person, .since = now});
        return true;
    }
    held->since = std::max(held->since, now);
    held->reminded_at = {};
    return false;
}

void move_back(Task& task, TaskStatus status) {
    task.stated = TaskStatus::Open;
    if (status == TaskStatus::Open) task.claims.clear();
    for (auto& claim : task.claims) {
        if (claim.stage > status) claim.stage = std::max(status, TaskStatus::Claimed);
    }
    for (auto& pull : task.pulls) {
        const bool only_on_board = pull.state == PullStage::Unknown && status == TaskStatus::Open;
        const bool finishes = pull.state == PullStage::Merged && !pull.partial;
        if (only_on_board || finishes || (pull.counts() && status < TaskStatus::InReview))
            pull.set_aside = true;
    }
}

/// The maintainer's word is about whoever got furthest, and about nobody if several have only claimed it.
void credit_furthest(Task& task, TaskStatus status) {
    const auto people = task.claimants();
    if (people.empty()) return;
    const auto furthest =
        std::ranges::max(people, {}, [&](const Person& person) { return task.stage_of(person); });
    if (people.size() > 1 && task.stage_of(furthest) == TaskStatus::Claimed) return;
    if (!std::ranges::contains(task.claims, furthest, &Claim::person))
        task.claims.push_back({.person = furthest});
    std::ranges::find(task.claims, furthest, &Claim::person)->stage = status;
}

void reopen(Task& task) {
    const bool was_done = task.status() == TaskStatus::Done;
    task.stated = TaskStatus::Open;
    if (was_done) task.claims.clear();
    for (auto& claim : task.claims) {
        if (claim.stage == TaskStatus::Deferred) claim.stage = TaskStatus::Claimed;
    }
    for (auto& pull : task.pulls) {
        if (was_done && (pull.state == PullStage::Merged || pull.state == PullStage::Unknown))
            pull.set_aside = true;
    }
}

/// When its holder last did something; nothing while they have work to show.
std::optional<Time> idle_since(const Task& task, const Claim& claim) {
    if (task.stage_of(claim.person) != TaskStatus::Claimed) return std::nullopt;
    auto since = claim.since;
    for (const auto& pull : task.pulls) {
        if (pull.author != claim.person || pull.set_aside) continue;
        if (pull.state == PullStage::Unknown) return std::nullopt;
        since = std::max(since, pull.closed_at);
    }
    return since;
}

}  // namespace

Ruling claim(Ledger& ledger, const config::Campaign& campaign, const std::string& id, const Person& person) {
    auto* task = ledger.find(id);
    if (task == nullptr) return {ClaimOutcome::Unknown};
    auto ruling = may_claim(ledger, campaign, *task, person);
    if (ruling.verdict == ClaimOutcome::Granted) {
        ledger.note(*task, add_claim(*task, person, ledger.now()) ? "claimed" : "renewed", person.login);
    }
    return ruling;
}

std::vector<std::string> beyond_cap(const Ledger& ledger, const config::Campaign& campaign,
                                    const storage::CampaignPull& pull) {
    if (campaign.max_claims == 0) return {};
    const storage::PullRef ref{.number = pull.number};
    const auto is_theirs = [&](Task task) {
        // A task that the title no longer names is about to be free of it.
        const bool tied =
            std::erase_if(task.pulls, [&](const TaskPull& each) { return each.ref == ref; }) > 0;
        return (tied && std::ranges::contains(pull.tasks, task.id)) ||
               task.stage_of(pull.author) != TaskStatus::Open;
    };
    auto held = std::ranges::count_if(ledger.standing(), [&](const Task* task) {
        return task->status() < TaskStatus::Deferred && is_theirs(*task);
    });
    std::vector<std::string> beyond;
    for (const auto& id : pull.tasks) {
        const auto* task = ledger.find(id);
        if (task == nullptr || is_theirs(*task) || task->status() == TaskStatus::Done) continue;
        if (held++ >= campaign.max_claims) beyond.push_back(id);
    }
    return beyond;
}

Ruling assign(Ledger& ledger, const config::Campaign& campaign, const std::string& id, const Person& person) {
    auto* task = ledger.find(id);
    if (task == nullptr) return {ClaimOutcome::Unknown};
    if (task->status() == TaskStatus::Done) return {ClaimOutcome::Finished};
    if (task->status() == TaskStatus::Deferred) reopen(*task);
    for (const auto& other : std::vector(task->claims)) {
        if (!campaign.exclusive || other.person == person) continue;
        drop_claim(*task, other.person);
        ledger.note(*task, "released", other.person.login);
    }
    add_claim(*task, person, ledger.now());
    ledger.note(*task, "assigned", person.login);
    return {};
}

Ruling release(Ledger& ledger, const std::string& id, const Person& person) {
    auto* task = ledger.find(id);
    if (task == nullptr) return {ClaimOutcome::Unknown};
    const auto then = as_of(*task, ledger.now());
    if (then.stage_of(person) == TaskStatus::Open) return {ClaimOutcome::NotTheirs};
    if (then.stage_of(person) == TaskStatus::Done) return {ClaimOutcome::Finished};
    drop_claim(*task, person);
    // What they merged of it stays merged, but no longer keeps the task from others.
    for (auto& pull : task->pulls) {
        if (pull.author == person && pull.partial && pull.state == PullStage::Merged) pull.set_aside = true;
    }
    ledger.note(*task, "released", person.login);
    return {as_of(*task, ledger.now()).stage_of(person) == TaskStatus::Open ? ClaimOutcome::Granted
                                                                            : ClaimOutcome::PullOpen};
}

void drop_claim(Task& task, const Person& person) {
    std::erase_if(task.claims, [&](const Claim& claim) { return claim.person == person; });
    const bool abandoned = task.claims.empty() && task.stated < TaskStatus::Deferred;
    if (abandoned) task.stated = TaskStatus::Open;
    std::erase_if(task.pulls, [&](const TaskPull& pull) {
        return pull.state == PullStage::Unknown && (abandoned || pull.author == person);
    });
}

void force_status(Task& task, TaskStatus status) {
    if (task.status() > status) move_back(task, status);
    if (task.status() >= status) return;
    task.stated = status;
    if (status >= TaskStatus::Deferred) credit_furthest(task, status);
}

Ruling rule(Ledger& ledger, const std::string& id, TaskStatus status) {
    auto* task = ledger.find(id);
    if (task == nullptr) return {ClaimOutcome::Unknown};
    if (status == TaskStatus::Deferred && task->status() == TaskStatus::Done) return {ClaimOutcome::Finished};
    const auto before = *task;
    if (status == TaskStatus::Open) {
        reopen(*task);
    } else {
        force_status(*task, status);
    }
    if (*task != before)
        ledger.note(*task, std::string(status == TaskStatus::Open ? "reopened" : name_of(status)));
    return {};
}

IdleClaims expire_idle_claims(Ledger& ledger, const config::Campaign& campaign) {
    IdleClaims idle;
    if (campaign.claim_days == 0) return idle;
    const std::chrono::hours allowed = std::chrono::days(campaign.claim_days);
    const auto notice = std::min<std::chrono::hours>(std::chrono::days(campaign.remind_days), allowed / 2);
    for (auto* task : ledger.all()) {
        if (task->removed || task->stated > TaskStatus::Claimed || task->status() >= TaskStatus::Deferred)
            continue;
        for (const auto& claim : std::vector(task->claims)) {
            const auto since = idle_since(*task, claim);
            if (!since || ledger.now() < *since + allowed - notice) continue;
            if (claim.reminded_at < *since) {
                std::ranges::find(task->claims, claim.person, &Claim::person)->reminded_at = ledger.now();
                idle.reminded.push_back({task->id, claim.person, ledger.now() + notice});
            } else if (ledger.now() >= claim.reminded_at + notice) {
                drop_claim(*task, claim.person);
                ledger.note(*task, "expired", claim.person.login);
                idle.released.push_back({task->id, claim.person, ledger.now()});
            }
        }
    }
    return idle;
}

}  // namespace docent::campaign
