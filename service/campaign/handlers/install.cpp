#include "service/campaign/handlers/install.hpp"

#include "service/campaign/handlers/blockers.hpp"
#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/collections.hpp"
#include "service/campaign/handlers/period_store.hpp"
#include "service/campaign/handlers/pull_checks.hpp"
#include "service/campaign/handlers/pull_status.hpp"
#include "service/campaign/handlers/reminders.hpp"
#include "service/campaign/handlers/report_pulls.hpp"
#include "service/campaign/handlers/task_pulls.hpp"

namespace docent::campaign {

void install(worker::Features& features, const worker::Services& services) {
    features.on_event.emplace_back(follow_boards);
    features.on_event.emplace_back(follow_collections);
    features.on_pull.emplace_back(follow_task_pull);
    features.on_pull.emplace_back(follow_report_pull);
    features.on_pull.emplace_back(follow_blocker);
    features.plan_check.emplace_back(plan_campaign_check);
    features.on_report.emplace_back(refresh_after_check);

    features.jobs[kBoardJob] = write_board;
    features.jobs[kNewRowsJob] = write_new_rows;
    features.jobs[kBoardPullsJob] = look_up_board_pulls;
    features.jobs[kOpenPullsJob] = link_open_pulls;
    features.jobs[kPullStatusJob] = refresh_pull_status;
    features.jobs[kRosterJob] = write_collection;

    features.timers.push_back({.name = "idle claims",
                               .period = std::chrono::minutes(10),
                               .run = [services](const std::stop_token&) { sweep_idle_claims(services); }});
    features.timers.push_back({.name = "report reminders",
                               .period = std::chrono::minutes(5),
                               .run = [services](const std::stop_token&) { remind_of_reports(services); }});
}

}  // namespace docent::campaign
