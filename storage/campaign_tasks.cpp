#include "storage/campaign_tasks.hpp"

#include <ranges>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace docent::storage {
namespace {

TaskStatus status_from(const Cell& cell) {
    return task_status_named(cell.as<std::string>()).value_or(TaskStatus::Open);
}

PullStage stage_from(const Cell& cell) {
    return pull_stage_named(cell.as<std::string>()).value_or(PullStage::Unknown);
}

Task task_from(const Row& row) {
    return {.campaign = row[0],
            .id = row[1],
            .position = row[2],
            .title = row[3],
            .paths = lines_of(row[4].as<std::string>()),
            .removed = row[5],
            .stated = status_from(row[6]),
            .added_at = row[7],
            .done_at = row[8]};
}

Claim claim_from(const Row& row) {
    return {.person = {.id = row[2], .login = row[3]},
            .stage = status_from(row[4]),
            .since = row[5],
            .reminded_at = row[6]};
}

TaskPull task_pull_from(const Row& row) {
    return {.ref = {.elsewhere = row[2], .number = row[3]},
            .author = {.id = row[4], .login = row[5]},
            .state = stage_from(row[6]),
            .partial = row[7],
            .on_board = row[8],
            .set_aside = row[9],
            .opened_at = row[10],
            .closed_at = row[11]};
}

TaskChange change_from(const Row& row) {
    return {.campaign = row[0],
            .task = row[1],
            .at = row[2],
            .actor = {.id = row[3], .login = row[4]},
            .action = row[5],
            .detail = row[6],
            .status = status_from(row[7])};
}

CampaignPull campaign_pull_from(const Row& row) {
    return {.number = row[0],
            .campaign = row[1],
            .tasks = lines_of(row[2].as<std::string>()),
            .title = row[3],
            .author = {.id = row[4], .login = row[5]},
            .state = stage_from(row[6]),
            .partial = row[7],
            .opened_at = row[8],
            .closed_at = row[9],
            .unfinished = lines_of(row[10].as<std::string>()),
            .over_cap = lines_of(row[11].as<std::string>())};
}

constexpr std::string_view kSelectCampaignPulls = R"(
    SELECT number, campaign, tasks, title, author_id, login, state, partial, opened_at, closed_at, unfinished,
        over_cap
    FROM campaign_pulls LEFT JOIN people ON people.id = author_id )";

constexpr std::string_view kTaskColumns =
    "campaign, id, position, title, paths, removed, stated, added_at, done_at";

/// Adds the claims and pull requests of tasks that are of one campaign, and in the board's order.
std::vector<Task> completed(std::vector<Task> tasks, const Transaction& transaction, Id repository_id) {
    if (tasks.empty()) return tasks;
    std::unordered_map<std::string_view, Task*> by_id;
    for (auto& task : tasks) by_id[task.id] = &task;
    const auto for_rows = [&](std::string_view select, const auto& add) {
        const auto sql = fmt::format(R"(
            {} WHERE repository_id = ?1 AND campaign = ?2 AND task IN (
                SELECT id FROM tasks WHERE repository_id = ?1 AND campaign = ?2 AND position BETWEEN ?3 AND ?4)
            ORDER BY task, position)",
                                     select);
        for (const Row& row : transaction.rows(sql, repository_id, tasks.front().campaign,
                                               tasks.front().position, tasks.back().position)) {
            if (const auto task = by_id.find(row[1].as<std::string>()); task != by_id.end())
                add(*task->second, row);
        }
    };
    for_rows(R"(
        SELECT campaign, task, person_id, login, stage, since, reminded_at
        FROM task_claims LEFT JOIN people ON people.id = person_id)",
             [](Task& task, const Row& row) { task.claims.push_back(claim_from(row)); });
    for_rows(R"(
        SELECT campaign, task, elsewhere, number, author_id, login, state, partial, on_board, set_aside,
               opened_at, closed_at
        FROM task_pulls LEFT JOIN people ON people.id = author_id)",
             [](Task& task, const Row& row) { task.pulls.push_back(task_pull_from(row)); });
    return tasks;
}

std::vector<Task> campaign_tasks(const Transaction& transaction, Id repository_id,
                                 std::string_view campaign) {
    const auto sql = fmt::format(
        "SELECT {} FROM tasks WHERE repository_id = ? AND campaign = ? ORDER BY position, id", kTaskColumns);
    return completed(transaction.list(task_from, sql, repository_id, campaign), transaction, repository_id);
}

}  // namespace

std::vector<Task> tasks_of(const Transaction& transaction, Id repository_id, std::string_view campaign) {
    if (!campaign.empty()) return campaign_tasks(transaction, repository_id, campaign);
    std::vector<Task> tasks;
    for (const Row& row :
         transaction.rows("SELECT DISTINCT campaign FROM tasks WHERE repository_id = ? ORDER BY campaign",
                          repository_id)) {
        tasks.append_range(campaign_tasks(transaction, repository_id, row[0].as<std::string>()) |
                           std::views::as_rvalue);
    }
    return tasks;
}

std::vector<Task> listed_tasks(const Transaction& transaction, Id repository_id, const TaskSlice& slice) {
    const auto sql = fmt::format(R"(
        SELECT {} FROM tasks WHERE repository_id = ? AND campaign = ? AND NOT removed AND instr(?, ',' || status || ',')
        ORDER BY position, id LIMIT ? OFFSET ?)",
                                 kTaskColumns);
    const auto statuses = fmt::format(",{},", fmt::join(slice.statuses, ","));
    return completed(
        transaction.list(task_from, sql, repository_id, slice.campaign, statuses, slice.most, slice.skipped),
        transaction, repository_id);
}

void save_task(Transaction& transaction, Id repository_id, const Task& task) {
    transaction.execute(R"(
        INSERT OR REPLACE INTO tasks
            (repository_id, campaign, id, position, title, paths, removed, stated, status, added_at, done_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                        repository_id, task.campaign, task.id, task.position, task.title,
                        as_lines(task.paths), task.removed, name_of(task.stated), name_of(task.status()),
                        task.added_at, task.done_at);
    transaction.execute("DELETE FROM task_claims WHERE repository_id = ? AND campaign = ? AND task = ?",
                        repository_id, task.campaign, task.id);
    transaction.execute("DELETE FROM task_pulls WHERE repository_id = ? AND campaign = ? AND task = ?",
                        repository_id, task.campaign, task.id);
    for (int position = 0; const auto& claim : task.claims) {
        transaction.execute(R"(
            INSERT INTO task_claims (repository_id, campaign, task, person_id, position, stage, since, reminded_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
                            repository_id, task.campaign, task.id, claim.person.id, position++,
                            name_of(claim.stage), claim.since, claim.reminded_at);
    }
    for (int position = 0; const auto& pull : task.pulls) {
        transaction.execute(R"(
            INSERT INTO task_pulls (repository_id, campaign, task, elsewhere, number, position, author_id, state,
                                    partial, on_board, set_aside, opened_at, closed_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                            repository_id, task.campaign, task.id, pull.ref.elsewhere, pull.ref.number,
                            position++, pull.author.id, name_of(pull.state), pull.partial, pull.on_board,
                            pull.set_aside, pull.opened_at, pull.closed_at);
    }
}

void record_change(Transaction& transaction, Id repository_id, const TaskChange& change) {
    transaction.execute(R"(
        INSERT INTO task_changes (repository_id, campaign, task, at, actor_id, action, detail, status)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
                        repository_id, change.campaign, change.task, change.at, change.actor.id,
                        change.action, change.detail, name_of(change.status));
}

bool has_claimed(const Transaction& transaction, Id repository_id, Id person_id) {
    return !transaction
                .rows(
                    "SELECT 1 FROM task_changes WHERE repository_id = ? AND actor_id = ? AND action = "
                    "'claimed' LIMIT 1",
                    repository_id, person_id)
                .empty();
}

std::vector<TaskChange> changes_of(const Transaction& transaction, Id repository_id,
                                   std::string_view campaign, std::string_view task) {
    return transaction.list(change_from, R"(
        SELECT campaign, task, at, actor_id, login, action, detail, status
        FROM task_changes LEFT JOIN people ON people.id = actor_id
        WHERE repository_id = ? AND campaign = ? AND task = ? ORDER BY task_changes.id)",
                            repository_id, campaign, task);
}

std::optional<Thread> find_board(const Transaction& transaction, Id repository_id,
                                 std::string_view campaign) {
    return transaction
        .row("SELECT host_repository_id, issue FROM boards WHERE repository_id = ? AND campaign = ?",
             repository_id, campaign)
        .transform([](const Row& row) { return Thread{.repository_id = row[0], .number = row[1]}; });
}

void save_board(Transaction& transaction, Id repository_id, std::string_view campaign, Thread issue) {
    transaction.execute(
        "INSERT OR REPLACE INTO boards (repository_id, campaign, host_repository_id, issue) VALUES (?, ?, ?, "
        "?)",
        repository_id, campaign, issue.repository_id, issue.number);
}

void save_campaign_pull(Transaction& transaction, Id repository_id, const CampaignPull& pull) {
    save_person(transaction, pull.author);
    transaction.execute(R"(
        INSERT OR REPLACE INTO campaign_pulls
            (repository_id, number, campaign, tasks, title, author_id, state, partial, opened_at, closed_at,
             unfinished, over_cap)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                        repository_id, pull.number, pull.campaign, as_lines(pull.tasks), pull.title,
                        pull.author.id, name_of(pull.state), pull.partial, pull.opened_at, pull.closed_at,
                        as_lines(pull.unfinished), as_lines(pull.over_cap));
}

std::optional<CampaignPull> find_campaign_pull(const Transaction& transaction, Thread pull) {
    return transaction
        .row(std::string(kSelectCampaignPulls) + "WHERE repository_id = ? AND number = ?", pull.repository_id,
             pull.number)
        .transform(campaign_pull_from);
}

void forget_campaign_pull(Transaction& transaction, Thread pull) {
    transaction.execute("DELETE FROM campaign_pulls WHERE repository_id = ? AND number = ?",
                        pull.repository_id, pull.number);
}

std::vector<CampaignPull> campaign_pulls_of(const Transaction& transaction, Id repository_id,
                                            std::string_view campaign) {
    return transaction.list(campaign_pull_from,
                            std::string(kSelectCampaignPulls) +
                                "WHERE repository_id = ?1 AND ?2 IN ('', campaign) ORDER BY number",
                            repository_id, std::string(campaign));
}

std::vector<std::string> campaigns_with_pull(const Transaction& transaction, Thread pull) {
    return transaction.list([](const Row& row) { return row[0].as<std::string>(); }, R"(
        SELECT campaign FROM task_pulls WHERE repository_id = ?1 AND number = ?2 AND elsewhere = ''
        UNION SELECT campaign FROM campaign_pulls WHERE repository_id = ?1 AND number = ?2)",
                            pull.repository_id, pull.number);
}

std::optional<MergedTitle> find_merged_title(const Transaction& transaction, Thread pull) {
    return transaction
        .row("SELECT title, edited_at FROM merged_titles WHERE repository_id = ? AND number = ?",
             pull.repository_id, pull.number)
        .transform([](const Row& row) { return MergedTitle{.title = row[0], .edited_at = row[1]}; });
}

void save_merged_title(Transaction& transaction, Thread pull, const MergedTitle& title) {
    transaction.execute(
        "INSERT OR REPLACE INTO merged_titles (repository_id, number, title, edited_at) VALUES (?, ?, ?, ?)",
        pull.repository_id, pull.number, title.title, title.edited_at);
}

void save_blocker(Transaction& transaction, Thread pull, int blocker) {
    transaction.execute(
        "INSERT OR IGNORE INTO blocked_pulls (repository_id, number, blocker) VALUES (?, ?, ?)",
        pull.repository_id, pull.number, blocker);
}

std::vector<int> blocked_by(const Transaction& transaction, Thread blocker) {
    return transaction.list([](const Row& row) { return row[0].as<int>(); },
                            "SELECT number FROM blocked_pulls WHERE repository_id = ? AND blocker = ?",
                            blocker.repository_id, blocker.number);
}

}  // namespace docent::storage
