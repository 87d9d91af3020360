#include "storage/campaign_activity.hpp"

namespace docent::storage {
namespace {

Activity activity_from(const Row& row) {
    return {.repository = row[0], .name = row[1], .title = row[2], .status = row[3]};
}

}  // namespace

std::vector<Activity> pull_activity(const Transaction& transaction, const ActivityQuery& query) {
    return transaction.list(activity_from, R"(
        SELECT full_name, '#' || number, title, state
        FROM pulls JOIN repositories ON repositories.id = repository_id
        WHERE author_id = ?1 AND active AND (NOT private OR repository_id = ?2)
          AND created_at < ?4 AND (state = 'open' OR (state = 'merged' AND closed_at >= ?3))
          AND (repository_id, number) NOT IN (SELECT repository_id, number FROM report_pulls)
        ORDER BY full_name, number)",
                            query.person_id, query.asked_in, query.from, query.until);
}

std::vector<Activity> task_activity(const Transaction& transaction, const ActivityQuery& query) {
    return transaction.list(activity_from, R"(
        SELECT full_name, tasks.campaign || ':' || tasks.id, title, status
        FROM task_claimants AS held
        JOIN tasks ON (tasks.repository_id, tasks.campaign, tasks.id) = (held.repository_id, held.campaign, task)
        JOIN repositories ON repositories.id = tasks.repository_id
        WHERE person_id = ?1 AND active AND (NOT private OR tasks.repository_id = ?2) AND NOT removed
          AND (status != 'done' OR (done_at >= ?3 AND done_at < ?4 AND done_at != added_at))
        ORDER BY full_name, tasks.campaign, position)",
                            query.person_id, query.asked_in, query.from, query.until);
}

}  // namespace docent::storage
