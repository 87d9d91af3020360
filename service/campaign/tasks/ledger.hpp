// One campaign's tasks in memory, with a record of what was done to them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/campaign/notation/task_ids.hpp"
#include "storage/campaign_records.hpp"

namespace docent::campaign {

using storage::Person;
using storage::Task;
using storage::TaskStatus;
using storage::Time;

class Ledger {
public:
    Ledger(std::string campaign, const std::vector<Task>& tasks);

    /// Who makes the changes that follow, and when.
    void act_as(Person actor, Time at);
    [[nodiscard]] Time now() const { return at_; }

    /// Null if there is no such task, or it was removed.
    [[nodiscard]] Task* find(const std::string& id);
    [[nodiscard]] const Task* find(const std::string& id) const;
    /// A task that is new starts as removed.
    [[nodiscard]] Task& entry(const std::string& id);

    /// Removed ones too, in the board's order.
    [[nodiscard]] std::vector<Task*> all();
    /// Those not removed, in the board's order.
    [[nodiscard]] std::vector<const Task*> standing() const;

    /// `list` as this board means it: where ids look like "2-1", that is no range.
    [[nodiscard]] IdList as_meant(IdList list) const;

    /// Call it after changing `task`. The actions are listed at storage::TaskChange.
    void note(Task& task, std::string action, std::string detail = {});

    [[nodiscard]] const std::vector<storage::TaskChange>& changes() const { return changes_; }
    /// Those that differ from what the ledger was made with.
    [[nodiscard]] std::vector<const Task*> changed() const;

private:
    std::string campaign_;
    std::map<std::string, Task> original_;
    std::map<std::string, Task> tasks_;
    Person actor_;
    Time at_;
    std::vector<storage::TaskChange> changes_;
};

}  // namespace docent::campaign
