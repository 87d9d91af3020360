#include "service/campaign/tasks/ledger.hpp"

#include <algorithm>
#include <utility>

namespace docent::campaign {

Ledger::Ledger(std::string campaign, const std::vector<Task>& tasks) : campaign_(std::move(campaign)) {
    for (const auto& task : tasks) tasks_.emplace(task.id, task);
    original_ = tasks_;
}

void Ledger::act_as(Person actor, Time at) {
    actor_ = std::move(actor);
    at_ = at;
}

Task* Ledger::find(const std::string& id) {
    return std::as_const(*this).find(id) != nullptr ? &tasks_.at(id) : nullptr;
}

const Task* Ledger::find(const std::string& id) const {
    const auto found = tasks_.find(id);
    return found == tasks_.end() || found->second.removed ? nullptr : &found->second;
}

Task& Ledger::entry(const std::string& id) {
    return tasks_.try_emplace(id, Task{.campaign = campaign_, .id = id, .removed = true, .added_at = at_})
        .first->second;
}

std::vector<Task*> Ledger::all() {
    std::vector<Task*> tasks;
    tasks.reserve(tasks_.size());
    for (auto& [id, task] : tasks_) tasks.push_back(&task);
    std::ranges::stable_sort(tasks, {}, &Task::position);
    return tasks;
}

std::vector<const Task*> Ledger::standing() const {
    std::vector<const Task*> tasks;
    for (const auto& [id, task] : tasks_) {
        if (!task.removed) tasks.push_back(&task);
    }
    std::ranges::stable_sort(tasks, {}, &Task::position);
    return tasks;
}

IdList Ledger::as_meant(IdList list) const {
    if (std::ranges::none_of(standing(), is_paired, &Task::id)) return list;
    list.ids = list.paired;
    list.refused = list.paired_refused;
    return list;
}

void Ledger::note(Task& task, std::string action, std::string detail) {
    const auto status = task.status();
    if (status != TaskStatus::Done) {
        task.done_at = {};
    } else if (task.done_at == Time()) {
        task.done_at = at_;
    }
    changes_.push_back({.campaign = campaign_,
                        .task = task.id,
                        .at = at_,
                        .actor = actor_,
                        .action = std::move(action),
                        .detail = std::move(detail),
                        .status = status});
}

std::vector<const Task*> Ledger::changed() const {
    std::vector<const Task*> tasks;
    for (const auto& [id, task] : tasks_) {
        const auto original = original_.find(id);
        if (original == original_.end() || original->second != task) tasks.push_back(&task);
    }
    return tasks;
}

}  // namespace docent::campaign
