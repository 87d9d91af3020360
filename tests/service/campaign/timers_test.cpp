#include <doctest/doctest.h>

#include "service/campaign/handlers/period_store.hpp"
#include "service/campaign/handlers/reminders.hpp"
#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/tasks/claims.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "storage/campaign_tasks.hpp"
#include "tests/service/campaign/samples.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::campaign {
namespace {

using namespace std::chrono_literals;
using samples::kNow;
using samples::person;
using std::chrono::days;
using storage::Transaction;

constexpr storage::Id kRepository = 5;

/// A repository in which user-n has just claimed task 1. Nothing here calls GitHub.
struct Timers : testing::ScratchDatabase {
    config::ServerSettings settings;
    std::unique_ptr<github::App> app =
        github::App::create({.api_url = "http://127.0.0.1", .web_url = "http://127.0.0.1"}).value();
    worker::Services services{settings, *database, *app};
    TaskStore tasks{services, kRepository, "typing"};

    Timers() {
        clock.set(kNow);
        database->write([&](Transaction& transaction) {
            storage::save_installation(transaction, 1, "example", storage::InstallationState::Active);
            storage::save_repository(transaction,
                                     {.id = kRepository, .installation_id = 1, .full_name = "example/repo"});
            storage::save_config(transaction, kRepository,
                                 "campaigns: [{id: typing, markers: [x], issue: 1, claim_days: "
                                 "14}]\nreports: {timezone: Asia/Shanghai}");
            storage::save_board(transaction, kRepository, "typing", {kRepository, 1});
            for (const auto* login : {"user-n", "user-m"}) storage::save_person(transaction, person(login));
        });
        change([](Ledger& ledger) { samples::take_edit(ledger, "", "ID|Claimant\n-|-\n1|@user-n"); });
    }

    void change(const std::function<void(Ledger&)>& edit) {
        database->write(
            [&](Transaction& transaction) { tasks.change(transaction, {}, transaction.now(), edit); });
    }

    TaskStatus status() {
        return database->read(
            [&](const Transaction& transaction) { return tasks.load(transaction).find("1")->status(); });
    }

    /// Runs both timers twice at that time, and returns the comments they ask for.
    std::string comments_at(Time time) {
        clock.set(time);
        for (int round = 0; round < 2; ++round) {
            sweep_idle_claims(services);
            remind_of_reports(services);
        }
        return database->write([](Transaction& transaction) {
            std::string comments;
            while (const auto id = storage::next_job(transaction, storage::Queue::Write)) {
                const auto job = storage::start_job(transaction, *id).value();
                comments += job.payload;
                storage::end_job(transaction, job, {});
            }
            return comments;
        });
    }
};

TEST_CASE_FIXTURE(Timers, "an idle claim gets one reminder, and is then released on record") {
    CHECK(comments_at(kNow + days(11) - 1min).empty());
    CHECK(comments_at(kNow + days(11)).contains("@user-n"));
    CHECK(comments_at(kNow + days(14) - 1min).empty());
    CHECK(status() == TaskStatus::Claimed);
    CHECK(comments_at(kNow + days(14)).contains("released"));
    CHECK(status() == TaskStatus::Open);
    const auto history = database->read([](const Transaction& transaction) {
        return storage::changes_of(transaction, kRepository, "typing", "1");
    });
    CHECK(history.back().action == "expired");
    CHECK(history.back().at == kNow + days(14));
}

TEST_CASE_FIXTURE(Timers, "after a long outage the holder is still warned first") {
    CHECK(comments_at(kNow + days(60)).contains("2025-05-09"));
    CHECK(status() == TaskStatus::Claimed);
}

TEST_CASE_FIXTURE(Timers, "claiming again starts the days afresh") {
    CHECK_FALSE(comments_at(kNow + days(12)).empty());
    change([](Ledger& ledger) { claim(ledger, {}, "1", person("user-n")); });
    CHECK(comments_at(kNow + days(22)).empty());
}

TEST_CASE_FIXTURE(Timers, "an open pull request stops the clock, which starts again when it is closed") {
    auto pull = samples::pull(7, "user-n", "1", storage::PullStage::Open);
    change([&](Ledger& ledger) { link_pull(ledger, pull); });
    CHECK(comments_at(kNow + days(30)).empty());
    pull.state = storage::PullStage::Closed;
    pull.closed_at = kNow + days(30);
    change([&](Ledger& ledger) { link_pull(ledger, pull); });
    CHECK(comments_at(kNow + days(40)).empty());
    CHECK_FALSE(comments_at(kNow + days(41)).empty());
}

TEST_CASE_FIXTURE(Timers, "only those missing are reminded, once, a day before the deadline") {
    database->write([&](Transaction& transaction) {
        PeriodStore{services, kRepository, "Asia/Shanghai"}.change(transaction, [](Periods& periods) {
            periods.push_back(
                {.days = read_days("2025.3.1~2025.3.9").value(),
                 .issue = 2,
                 .roster = {{.person = person("user-m")}, {.person = person("user-n"), .excused = true}}});
        });
    });
    const Time deadline = std::chrono::sys_days(2025y / 3 / 9) + 16h;
    CHECK(comments_at(deadline - 25h).empty());
    const auto reminder = comments_at(deadline - 23h);
    CHECK(reminder.contains("@user-m"));
    CHECK_FALSE(reminder.contains("@user-n"));
    CHECK(comments_at(deadline - 1h).empty());
}

}  // namespace
}  // namespace docent::campaign
