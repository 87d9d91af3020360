#include "tests/service/dashboard/sample/data.hpp"

#include <array>

#include <fmt/format.h>

#include "checks/model/serialise.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/checks.hpp"
#include "storage/dashboard.hpp"
#include "storage/findings.hpp"
#include "storage/pulls.hpp"
#include "storage/repositories.hpp"
#include "storage/watches.hpp"

namespace docent::testing {

namespace {

using namespace storage;
using std::chrono::days;
using std::chrono::hours;

constexpr std::array kFolders{"nn", "linalg", "io", "optim", "sparse"};
constexpr std::array kModules{"layers", "shapes", "random", "reduce", "search", "stats", "window"};
constexpr std::array kVariants{"",     "_grad",  "_cpu",  "_gpu",  "_base",
                               "_ops", "_batch", "_lazy", "_half", "_int"};

checks::Finding sample_finding(int number) {
    const int share = number % 11;
    if (share < 4) return {.rule = "wrong-output", .message = {"wrong_output.differs"}};
    if (share < 7) return {.rule = "type-error", .message = {"type_error.here"}};
    if (share < 9) {
        return {.rule = "bare-generic",
                .message = {"bare_generic.no_arguments", {{"names", "list"}, {"example", "list[int]"}}}};
    }
    if (share == 9)
        return {.rule = "example-raises", .message = {"example_raises.exception", {{"type", "KeyError"}}}};
    return {.rule = "missing-output", .message = {"wrong_output.unshown"}};
}

/// Two audits, each of which finds one more example failing.
void add_audits(Transaction& transaction, Id repository) {
    request_look(transaction, repository, transaction.now() + days(1));
    BranchAudit audit;
    for (const char* module : {"shapes", "window"}) {
        checks::Finding finding = sample_finding(0);
        finding.path = fmt::format("tensors/nn/{}.py", module);
        finding.symbol = fmt::format("tensors.nn.{}.resize", module);
        finding.lines = {12, 13};
        audit.head = std::string(40, static_cast<char>('a' + audit.failures.size()));
        audit.failures.push_back({module, finding.path, finding.symbol, checks::serialise(finding)});
        save_audit(transaction, repository, audit);
    }
}

/// The first half is done; then come a few of each other status, and the rest is open.
TaskStatus planned_status(int index, int size) {
    using enum TaskStatus;
    constexpr std::array kUnderWay{InReview, Claimed,  Approved, InReview, Claimed,
                                   Claimed,  InReview, Deferred, InReview};
    if (index < size / 2) return Done;
    return index < size * 3 / 4 ? kUnderWay.at(index % kUnderWay.size()) : Open;
}

class SampleWriter {
public:
    SampleWriter(Transaction& transaction, const SampleScale& scale)
        : transaction_(transaction), scale_(scale) {
        for (int index = 0; index < scale.people; ++index) save_person(transaction, person(index));
        save_person(transaction, maintainer_);
    }

    void add_campaign(const std::string& name, const std::string& prefix, int size, days age) {
        save_board(transaction_, scale_.repository, name, {scale_.repository, size});
        for (int index = 0; index < size; ++index) {
            Task task{.campaign = name,
                      .id = fmt::format("{}{}", prefix, index + 1),
                      .position = index,
                      .paths = {fmt::format("tensors/{}/{}{}.py", kFolders.at(index % kFolders.size()),
                                            kModules.at(index % kModules.size()),
                                            kVariants.at(index / (kFolders.size() * kModules.size())))},
                      .added_at = now_ - (index < size * 5 / 6 ? age : age / 2)};
            note(task, task.added_at, maintainer_, "added");
            const TaskStatus status = planned_status(index, size);
            const int left = size / 2 - index;
            const Time reached = now_ - (status == TaskStatus::Done
                                             ? hours(age) * left * (size + left * 2) / (size * (size + 8))
                                             : hours(1 + index * 37 % 200));
            if (index % 8 == 5) add_lost_claim(task, person(index * index / 3 + 1), index % 16 == 5, reached);
            if (status != TaskStatus::Open)
                advance(task, status, person(index * index / 3), size * 10 + index, reached);
            save_task(transaction_, scale_.repository, task);
        }
    }

    void add_periods() {
        using enum ReportStatus;
        const Day today = std::chrono::floor<days>(now_);
        for (int age = 0; age < 5; ++age) {
            const Day last = today + days(3 - 14 * age);
            Period period{.days = {last - days(13), last}, .issue = 50 - age, .deadline = last + days(1)};
            for (int index = 0; index < scale_.people - age / 2; ++index) {
                const int chance = (index * 5 + age * 3) % 11;
                const ReportStatus handed_in = age == 0 ? Submitted : Merged;
                const ReportStatus status = chance == 10                  ? Excused
                                            : chance > (age == 0 ? 4 : 8) ? Missing
                                                                          : handed_in;
                period.roster.push_back({.person = person(index),
                                         .status = status,
                                         .late = age > 0 && chance == 2,
                                         .pull = status == handed_in ? 200 + age * 30 + index : 0});
            }
            save_period(transaction_, scale_.repository, period);
        }
    }

private:
    [[nodiscard]] Person person(int index) const {
        return {.id = scale_.first_person + index % scale_.people,
                .login = fmt::format("user-{:c}", 'a' + index % scale_.people)};
    }

    void note(const Task& task, Time at, const Person& actor, const std::string& action,
              const std::string& detail = {}) {
        record_change(transaction_, scale_.repository,
                      {.campaign = task.campaign,
                       .task = task.id,
                       .at = at,
                       .actor = actor,
                       .action = action,
                       .detail = detail,
                       .status = task.status()});
    }

    /// A task's steps are spread evenly from its adding until it `reached` its status, which is the step 6.
    static Time step(const Task& task, int number, Time reached) {
        return task.added_at + (reached - task.added_at) * number / 6;
    }

    void add_lost_claim(Task& task, const Person& holder, bool expires, Time reached) {
        task.claims = {{.person = holder}};
        note(task, step(task, 1, reached), holder, "claimed", holder.login);
        note(task, step(task, 2, reached), holder, "renewed", holder.login);
        task.claims.clear();
        note(task, step(task, 3, reached), expires ? Person() : holder, expires ? "expired" : "released",
             holder.login);
    }

    void advance(Task& task, TaskStatus status, const Person& holder, int number, Time reached) {
        task.claims = {{.person = holder, .since = step(task, 4, reached)}};
        note(task, task.claims.front().since, holder, "claimed", holder.login);
        if (status == TaskStatus::Claimed) return;
        if (status == TaskStatus::Deferred) {
            task.stated = status;
            note(task, reached, maintainer_, "deferred");
            return;
        }
        const Time opened = status == TaskStatus::InReview ? reached : step(task, 5, reached);
        TaskPull& pull = task.pulls.emplace_back(TaskPull{
            .ref = {.number = number}, .author = holder, .state = PullStage::Open, .opened_at = opened});
        note(task, opened, holder, "pull", fmt::format("#{} open", number));
        if (status != TaskStatus::InReview) {
            pull.state = status == TaskStatus::Done ? PullStage::Merged : PullStage::Approved;
            if (status == TaskStatus::Done) task.done_at = reached;
            note(task, reached, maintainer_, "pull", fmt::format("#{} {}", number, name_of(pull.state)));
        }
        add_pull(task, pull, reached);
    }

    void add_pull(const Task& task, const TaskPull& pull, Time reached) {
        const Thread thread{scale_.repository, pull.ref.number};
        const std::string title =
            fmt::format("[{}][{}] Update {}", task.campaign, task.id, task.paths.front());
        save_pull(transaction_, {.thread = thread,
                                 .title = title,
                                 .author = pull.author,
                                 .state = is_open(pull.state) ? PullState::Open : PullState::Merged,
                                 .head = "head",
                                 .created_at = pull.opened_at,
                                 .updated_at = reached});
        save_campaign_pull(transaction_, scale_.repository,
                           {.number = thread.number,
                            .campaign = task.campaign,
                            .tasks = {task.id},
                            .title = title,
                            .author = pull.author,
                            .state = pull.state});
        if (pull.state == PullStage::Approved)
            save_verdict(transaction_, thread,
                         {.verdict = ReviewState::Approved, .head = "head", .at = reached});
        add_review(thread, task.paths.front(), pull.state == PullStage::Open && thread.number % 4 == 0);
    }

    void add_review(Thread pull, const std::string& path, bool failing) {
        request_check(transaction_, pull);
        end_job(transaction_, start_job(transaction_, next_job(transaction_, Queue::Check).value()).value(),
                {});
        save_check(transaction_, pull,
                   {.head = "head", .state = failing ? CheckState::Failure : CheckState::Success});
        save_report(transaction_, pull, "{}", std::chrono::seconds(1 + pull.number % 8));
        const checks::Finding finding = sample_finding(pull.number);
        const bool left_open = failing || pull.number % 7 == 0;
        const bool dismissed = !left_open && finding.rule == "bare-generic" && pull.number % 3 == 0;
        const FindingRecord record{.id = "first",
                                   .rule = finding.rule,
                                   .is_error = failing,
                                   .path = path,
                                   .line = 3 + pull.number % 90,
                                   .status = left_open   ? FindingStatus::Open
                                             : dismissed ? FindingStatus::Withdrawn
                                                         : FindingStatus::Fixed,
                                   .seen_head = "head",
                                   .comment_id = failing ? pull.number * 10 : 0,
                                   .finding = checks::serialise(finding)};
        save_finding(transaction_, pull, record);
        if (dismissed) save_dismissal(transaction_, pull, record, maintainer_, "It really holds anything.");
    }

    Transaction& transaction_;
    SampleScale scale_;
    Time now_ = transaction_.now();
    Person maintainer_{.id = scale_.first_person + 50, .login = "sample-maintainer"};
};

void add_private_repository(Transaction& transaction) {
    save_repository(transaction,
                    {.id = kPrivateRepository, .installation_id = 1, .full_name = "example/vault"});
    save_config(transaction, kPrivateRepository, config_naming({"hush"}));
    save_board(transaction, kPrivateRepository, "hush", {kPrivateRepository, 1});
    for (const Person& holder : {Person{.id = 1, .login = "user-a"}, Person{.id = 99, .login = "insider"}}) {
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

std::string config_naming(const std::vector<std::string>& campaigns) {
    std::string text = "campaigns:\n";
    for (int issue = 1; const std::string& id : campaigns)
        text += fmt::format("  - {{id: {0}, markers: ['[{0}]'], issue: {1}}}\n", id, issue++);
    return text;
}

void add_sample_work(Transaction& transaction, const SampleScale& scale) {
    save_config(transaction, scale.repository, config_naming({"typing", "examples"}));
    SampleWriter writer(transaction, scale);
    writer.add_campaign("typing", "A-", scale.typing_tasks, days(70));
    writer.add_campaign("examples", "", scale.example_tasks, days(35));
    writer.add_periods();
    const int first_open = scale.typing_tasks * 10 + scale.typing_tasks / 2;
    save_blocker(transaction, {scale.repository, first_open + 3}, first_open);
}

void fill_with_samples(Transaction& transaction) {
    save_installation(transaction, 1, "example", InstallationState::Active);
    save_repository(
        transaction,
        {.id = kPublicRepository, .installation_id = 1, .full_name = "example/tensors", .is_private = false});
    add_sample_work(transaction, {});
    add_audits(transaction, kPublicRepository);
    add_private_repository(transaction);
}

void add_campaign(Transaction& transaction, Id repository, Id host, const std::string& name, int tasks,
                  const std::string& title) {
    save_board(transaction, repository, name, {host, 9});
    std::vector<std::string> names;
    for (const CampaignTotals& campaign : campaign_totals(transaction, repository))
        names.push_back(campaign.id);
    save_config(transaction, repository, config_naming(names));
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
