#include "service/campaign/tasks/merge.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "service/campaign/tasks/claims.hpp"

namespace docent::campaign {
namespace {

using storage::Claim;
using storage::PullRef;
using storage::PullStage;
using storage::TaskPull;

std::map<std::string, const Row*> by_id(const std::vector<Row>& rows) {
    std::map<std::string, const Row*> found;
    for (const auto& row : rows) found.emplace(row.id, &row);
    return found;
}

/// Applies the differences between two versions of one row. For a new row, the earlier one is blank.
class RowMerge {
public:
    RowMerge(Task& task, const Row& before, const Row& after, const People& people, const BoardHomes& homes)
        : task_(task), before_(before), after_(after), people_(people), homes_(homes) {}

    void apply(Time now) {
        if (before_.title != after_.title) task_.title = after_.title;
        if (before_.paths != after_.paths) task_.paths = after_.paths;
        if (before_.claimants != after_.claimants) merge_claimants(now);
        merge_pulls();
        if (before_.id.empty()) {
            if (task_.status() < after_.status) task_.stated = after_.status;
        } else if (after_.mark && after_.mark != before_.mark && *after_.mark < before_.status) {
            // Whoever turns the emoji of a row back means it, even if they leave those of its claimants.
            force_status(task_, *after_.mark);
        } else if (after_.status != before_.status) {
            force_status(task_, after_.status);
        }
        if (after_.done_on != before_.done_on && task_.status() == TaskStatus::Done)
            task_.done_at = after_.done_on;
    }

private:
    [[nodiscard]] Person person_named(const std::string& login) const {
        const auto found = people_.find(absl::AsciiStrToLower(login));
        return found == people_.end() ? Person{} : found->second;
    }

    [[nodiscard]] PullRef ref_of(const RowPull& pull) const {
        const auto& repository = pull.repository.empty() ? homes_.board : pull.repository;
        return {.elsewhere = absl::EqualsIgnoreCase(repository, homes_.campaign) ? "" : repository,
                .number = pull.number};
    }

    [[nodiscard]] bool lists(const Row& row, const PullRef& ref) const {
        return std::ranges::any_of(row.pulls, [&](const RowPull& pull) { return ref_of(pull) == ref; });
    }

    void set_aside_pulls_of(const Person& person, bool merged_only) {
        for (auto& pull : task_.pulls) {
            if (pull.author == person && pull.counts() && (!merged_only || pull.state == PullStage::Merged))
                pull.set_aside = true;
        }
    }

    void merge_claimants(Time now) {
        for (const auto& claimant : after_.claimants) {
            const auto person = person_named(claimant.login);
            const auto* earlier = before_.claimant(claimant.login);
            if ((earlier != nullptr && earlier->stage == claimant.stage) ||
                task_.stage_of(person) == claimant.stage)
                continue;
            if (earlier != nullptr && earlier->stage == TaskStatus::Done) set_aside_pulls_of(person, true);
            auto claim = std::ranges::find(task_.claims, person, &Claim::person);
            if (claim == task_.claims.end())
                claim = task_.claims.insert(claim, {.person = person, .since = now});
            claim->stage = claimant.stage;
        }
        for (const auto& claimant : before_.claimants) {
            const auto person = person_named(claimant.login);
            if (std::ranges::any_of(after_.claimants,
                                    [&](const Claimant& kept) { return person_named(kept.login) == person; }))
                continue;
            take_off(person);
        }
    }

    /// Correcting a name changes neither the row's tick nor the pull requests that only the board knows.
    void take_off(const Person& person) {
        if (after_.status == TaskStatus::Done && task_.status() == TaskStatus::Done)
            task_.stated = TaskStatus::Done;
        for (const auto& listed : after_.pulls) {
            const auto tied = std::ranges::find(task_.pulls, ref_of(listed), &TaskPull::ref);
            if (tied != task_.pulls.end() && tied->state == PullStage::Unknown && tied->author == person)
                tied->author = person_named(listed.owner);
        }
        drop_claim(task_, person);
        set_aside_pulls_of(person, false);
    }

    void merge_pulls() {
        for (const auto& listed : after_.pulls) {
            const auto ref = ref_of(listed);
            if (lists(before_, ref)) continue;
            const auto tied = std::ranges::find(task_.pulls, ref, &TaskPull::ref);
            if (tied != task_.pulls.end()) {
                tied->set_aside = false;
                continue;
            }
            const auto* owner = after_.claimant(listed.owner);
            task_.pulls.push_back({.ref = ref,
                                   .author = person_named(listed.owner),
                                   .partial = owner != nullptr && owner->partial,
                                   .on_board = true});
        }
        for (auto& pull : task_.pulls) {
            // A closed one is only being tidied away, and may be reopened.
            if (pull.state != PullStage::Closed && lists(before_, pull.ref) && !lists(after_, pull.ref))
                pull.set_aside = true;
        }
    }

    Task& task_;
    const Row& before_;
    const Row& after_;
    const People& people_;
    const BoardHomes& homes_;
};

void remove(Ledger& ledger, const std::string& id) {
    if (auto* task = ledger.find(id)) {
        task->removed = true;
        ledger.note(*task, "removed");
    }
}

Row row_of(const Task& task, const BoardHomes& homes) {
    Row row{.id = task.id,
            .title = task.title,
            .paths = task.paths,
            .status = task.status(),
            .done_on = std::chrono::floor<std::chrono::days>(task.done_at)};
    for (const auto& person : task.claimants()) {
        const bool partial = std::ranges::any_of(task.pulls, [&](const TaskPull& pull) {
            return pull.author == person && pull.partial && !pull.set_aside &&
                   (pull.state == PullStage::Merged || pull.state == PullStage::Unknown);
        });
        row.claimants.push_back({.login = person.login, .stage = task.stage_of(person), .partial = partial});
    }
    for (const auto& ref : task.listed_pulls()) {
        row.pulls.push_back({.repository = ref.elsewhere.empty() ? homes.campaign : ref.elsewhere,
                             .number = ref.number,
                             .owner = std::ranges::find(task.pulls, ref, &TaskPull::ref)->author.login});
    }
    return row;
}

}  // namespace

std::vector<std::string> take_in(Ledger& ledger, const std::vector<Row>& before,
                                 const std::vector<Row>& after, const People& people,
                                 const BoardHomes& homes) {
    const Row blank;
    std::vector<std::string> undone;
    auto gone = by_id(before);
    for (int position = 0; const auto& row : after) {
        const auto earlier = gone.extract(row.id);
        const auto& base = earlier && !earlier.mapped()->struck ? *earlier.mapped() : blank;
        if (row.struck) {
            if (&base != &blank) remove(ledger, row.id);
            continue;
        }
        if (base == row && ledger.find(row.id) == nullptr) continue;
        auto& task = ledger.entry(row.id);
        task.position = position++;
        if (base == row) continue;
        const auto was = task;
        task.removed = false;
        RowMerge(task, was.removed ? blank : base, row, people, homes).apply(ledger.now());
        if (task != was) ledger.note(task, was.removed ? "added" : "corrected");
        const bool was_merged = std::ranges::any_of(
            was.pulls, [](const TaskPull& pull) { return pull.counts() && pull.state == PullStage::Merged; });
        if (was_merged && was.status() == TaskStatus::Done && task.status() != TaskStatus::Done &&
            row.pulls.size() < base.pulls.size())
            undone.push_back(task.id);
    }
    for (const auto& [id, row] : gone) remove(ledger, id);
    return undone;
}

std::vector<std::string> logins_to_know(const std::vector<Row>& before, const std::vector<Row>& after) {
    const auto earlier = by_id(before);
    std::set<std::string> seen;
    std::vector<std::string> logins;
    const auto add = [&](const Row& row) {
        for (const auto& claimant : row.claimants) {
            if (seen.insert(absl::AsciiStrToLower(claimant.login)).second) logins.push_back(claimant.login);
        }
    };
    for (const auto& row : after) {
        const auto base = earlier.find(row.id);
        if (row.struck || (base != earlier.end() && *base->second == row)) continue;
        add(row);
        if (base != earlier.end()) add(*base->second);
    }
    return logins;
}

std::vector<Row> as_known(const Ledger& ledger, const std::vector<Row>& rows) {
    const auto shown = by_id(rows);
    std::vector<Row> known;
    for (const auto* task : ledger.standing()) {
        const auto row = shown.find(task->id);
        auto& base = known.emplace_back(row == shown.end() ? Row{.id = task->id} : *row->second);
        base.title = task->title;
        base.paths = task->paths;
        base.struck = false;
    }
    return known;
}

std::vector<Row> with_standing_of(const std::vector<Row>& older, std::vector<Row> rows) {
    const auto earlier = by_id(older);
    for (auto& row : rows) {
        const auto found = earlier.find(row.id);
        if (found == earlier.end()) continue;
        auto was = *found->second;
        was.title = row.title;
        was.paths = row.paths;
        was.struck = row.struck;
        row = std::move(was);
    }
    return rows;
}

std::vector<Row> rows_of(const Ledger& ledger, const BoardHomes& homes) {
    std::vector<Row> rows;
    for (const auto* task : ledger.standing()) rows.push_back(row_of(*task, homes));
    return rows;
}

}  // namespace docent::campaign
