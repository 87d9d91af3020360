#include "tests/service/dashboard/sample/data.hpp"

#include <array>

#include <fmt/format.h>

#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/checks.hpp"
#include "storage/findings.hpp"
#include "storage/pulls.hpp"
#include "storage/repositories.hpp"

namespace docent::testing {

namespace {

using namespace storage;
using std::chrono::days;

constexpr int kPeople = 9;
constexpr std::array kFolders{"nn", "linalg", "io", "optim", "sparse"};
constexpr std::array kModules{"layers", "shapes", "random", "reduce", "search", "stats", "window"};
constexpr std::array kRules{"wrong-output", "wrong-output",   "wrong-output", "wrong-output",
                            "type-error",   "type-error",     "type-error",   "bare-generic",
                            "bare-generic", "example-raises", "generic-arity"};

Person person(int index) {
    return {.id = 1 + index % kPeople, .login = fmt::format("user-{:c}", 'a' + index % kPeople)};
}

/// The first half is done; then come a few of each other status, and the rest is open.
TaskStatus planned_status(int index, int size) {
    using enum TaskStatus;
    constexpr std::array kUnderWay{InReview, Claimed,  Approved, InReview, Claimed,
                                   Claimed,  InReview, Deferred, InReview};
    if (index < size / 2) return Done;
    return index < size * 3 / 4 ? kUnderWay.at(index % kUnderWay.size()) : Open;
}

void add_review(Transaction& transaction, Thread pull, bool failing) {
    request_check(transaction, pull);
    end_job(transaction, start_job(transaction, next_job(transaction, Queue::Check).value()).value(), {});
    save_check(transaction, pull,
               {.head = "head", .state = failing ? CheckState::Failure : CheckState::Success});
    save_report(transaction, pull, "{}", std::chrono::seconds(1 + pull.number % 8));
    const bool left_open = failing || pull.number % 7 == 0;
    save_finding(transaction, pull,
                 {.id = "first",
                  .rule = kRules.at(pull.number % kRules.size()),
                  .is_error = failing,
                  .path = "a.py",
                  .line = 3,
                  .status = left_open ? FindingStatus::Open : FindingStatus::Fixed});
}

void add_pull(Transaction& transaction, Task& task, TaskStatus status, int number) {
    const Thread thread{kPublicRepository, number};
    const Person author = task.claims.front().person;
    const std::string title = fmt::format("[{}][{}] Update {}", task.campaign, task.id, task.paths.front());
    const bool merged = status == TaskStatus::Done;
    const PullStage stage = merged                           ? PullStage::Merged
                            : status == TaskStatus::Approved ? PullStage::Approved
                                                             : PullStage::Open;
    task.pulls.push_back({.ref = {.number = number}, .author = author, .state = stage});
    save_pull(transaction, {.thread = thread,
                            .title = title,
                            .author = author,
                            .state = merged ? PullState::Merged : PullState::Open,
                            .head = "head",
                            .updated_at = transaction.now() - std::chrono::hours(number % 90)});
    save_campaign_pull(transaction, kPublicRepository,
                       {.number = number,
                        .campaign = task.campaign,
                        .tasks = {task.id},
                        .title = title,
                        .author = author,
                        .state = stage});
    if (stage == PullStage::Approved)
        save_verdict(transaction, thread, {.verdict = ReviewState::Approved, .head = "head"});
    add_review(transaction, thread, stage == PullStage::Open && number % 4 == 0);
}

void add_busy_campaign(Transaction& transaction, const std::string& name, const std::string& prefix, int size,
                       days age) {
    save_board(transaction, kPublicRepository, name, {kPublicRepository, size});
    for (int index = 0; index < size; ++index) {
        const TaskStatus status = planned_status(index, size);
        Task task{.campaign = name,
                  .id = fmt::format("{}{}", prefix, index + 1),
                  .position = index,
                  .paths = {fmt::format("tensors/{}/{}.py", kFolders.at(index % kFolders.size()),
                                        kModules.at(index % kModules.size()))},
                  .stated = status == TaskStatus::Deferred ? status : TaskStatus::Open,
                  .added_at = transaction.now() - (index < size * 5 / 6 ? age : age / 2)};
        const int left = size / 2 - index;
        if (status == TaskStatus::Done)
            task.done_at = transaction.now() - age * left * (size + left * 2) / (size * size + size);
        if (status != TaskStatus::Open) task.claims.push_back({.person = person(index * index / 3)});
        if (status == TaskStatus::Done || status == TaskStatus::InReview || status == TaskStatus::Approved) {
            add_pull(transaction, task, status, size * 10 + index);
        }
        save_task(transaction, kPublicRepository, task);
        record_change(transaction, kPublicRepository,
                      {.campaign = name, .task = task.id, .at = task.added_at, .action = "added"});
    }
}

void add_periods(Transaction& transaction) {
    using enum ReportStatus;
    const Day today = std::chrono::floor<days>(transaction.now());
    for (int age = 0; age < 5; ++age) {
        const Day last = today + days(3 - 14 * age);
        Period period{.days = {last - days(13), last}, .issue = 50 - age, .deadline = last + days(1)};
        for (int index = 0; index < kPeople - age / 2; ++index) {
            const int chance = (index * 5 + age * 3) % 11;
            const ReportStatus handed_in = age == 0 ? Submitted : Merged;
            const ReportStatus status = chance == 10                  ? Excused
                                        : chance > (age == 0 ? 4 : 8) ? Missing
                                                                      : handed_in;
            period.roster.push_back({.person = person(index),
                                     .status = status,
                                     .late = age > 0 && chance == 2,
                                     .pull = status == handed_in ? 200 + age * 10 + index : 0});
        }
        save_period(transaction, kPublicRepository, period);
    }
}

void add_private_repository(Transaction& transaction) {
    const Person insider{.id = 99, .login = "insider"};
    save_repository(transaction,
                    {.id = kPrivateRepository, .installation_id = 1, .full_name = "example/vault"});
    save_board(transaction, kPrivateRepository, "hush", {kPrivateRepository, 1});
    for (const Person& holder : {person(0), insider}) {
        const int number = static_cast<int>(holder.id);
        save_pull(transaction, {.thread = {kPrivateRepository, number}, .title = "hush", .author = holder});
        save_task(transaction, kPrivateRepository,
                  {.campaign = "hush",
                   .id = std::to_string(number),
                   .added_at = transaction.now(),
                   .claims = {{.person = holder}}});
    }
}

}  // namespace

void fill_with_samples(Transaction& transaction) {
    save_installation(transaction, 1, "example", InstallationState::Active);
    save_repository(
        transaction,
        {.id = kPublicRepository, .installation_id = 1, .full_name = "example/tensors", .is_private = false});
    for (int index = 0; index < kPeople; ++index) save_person(transaction, person(index));
    add_busy_campaign(transaction, "typing", "A-", 120, days(70));
    add_busy_campaign(transaction, "examples", "", 64, days(35));
    save_blocker(transaction, {kPublicRepository, 1263}, 1260);
    add_periods(transaction);
    add_private_repository(transaction);
}

void add_campaign(Transaction& transaction, Id repository, Id host, const std::string& name, int tasks,
                  const std::string& title) {
    save_board(transaction, repository, name, {host, 9});
    for (int number = 1; number <= tasks; ++number) {
        save_task(transaction, repository,
                  {.campaign = name,
                   .id = std::to_string(number),
                   .position = number,
                   .title = title,
                   .added_at = transaction.now()});
    }
}

}  // namespace docent::testing
