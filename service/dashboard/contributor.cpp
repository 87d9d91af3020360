#include "service/dashboard/contributor.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "service/dashboard/reply.hpp"
#include "service/dashboard/shapes.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::dashboard {

namespace {

using nlohmann::json;
using storage::CampaignTotals;
using storage::Person;
using storage::Task;
using storage::TaskStatus;

/// A task that was only ticked is the work of the one claimant who had come furthest.
bool finished_by(const Task& task, const Person& person) {
    const TaskStatus theirs = task.stage_of(person);
    return theirs == TaskStatus::Done || std::ranges::all_of(task.claimants(), [&](const Person& other) {
               return other.id == person.id || task.stage_of(other) < theirs;
           });
}

bool merged_a_part(const Task& task, const Person& person) {
    return std::ranges::any_of(task.pulls, [&](const storage::TaskPull& pull) {
        return pull.author.id == person.id && pull.partial && pull.state == storage::PullStage::Merged;
    });
}

struct Part {
    std::string_view name;
    bool stands = true;  ///< The task is still theirs, or they did work on it.
};

/// `last_action` is the last change of their claim.
Part part_in(const Task& task, const Person& person, std::string_view last_action, bool campaign_ended) {
    const bool holds = task.stage_of(person) != TaskStatus::Open;
    const bool done = task.status() == TaskStatus::Done;
    if (holds && done && finished_by(task, person)) return {"done"};
    const bool over = done || !holds || task.removed || campaign_ended;
    if (!over) return {task.status() == TaskStatus::Deferred ? "deferred" : "under_way"};
    if (merged_a_part(task, person)) return {"partly_done"};
    if (!holds) return {last_action == "expired" ? "expired" : "given_up", false};
    return {done ? "done_by_others" : "withdrawn", false};
}

class Work {
public:
    Work(const View& view, Person person) : view_(view), person_(std::move(person)) {}

    void add(const storage::Repository& repository) {
        add_tasks(repository);
        for (const storage::PullSummary& pull : view_.pulls(repository, person_.id))
            list("pulls", repository, shape(pull, view_.url_of(repository.full_name)));
        for (const storage::Period& period : storage::periods_of(view_.transaction, repository.id)) {
            for (const storage::RosterEntry& entry : period.roster) {
                if (entry.person.id != person_.id) continue;
                json report = shape(period);
                report.update(shape(entry));
                list("reports", repository, std::move(report));
            }
        }
    }

    [[nodiscard]] http::Response reply() const {
        return seen_ ? json_reply(body_) : refusal(404, "api.no-contributor");
    }

private:
    void list(const char* name, const storage::Repository& repository, json item) {
        item["repository"] = repository.full_name;
        body_[name].push_back(std::move(item));
        seen_ = true;
    }

    void add_tasks(const storage::Repository& repository) {
        const Campaigns campaigns = view_.campaigns(repository);
        const auto involvements = storage::involvements_of(view_.transaction, repository.id, person_);
        std::vector<std::pair<const CampaignTotals*, Task>> listed;
        const auto add_campaign = [&](const CampaignTotals& campaign, bool ended) {
            std::map<std::string, std::string> last_actions;
            for (const storage::Involvement& change : involvements) {
                if (change.campaign != campaign.id) continue;
                seen_ = true;  // A history names them, and links here.
                if (change.as_claimant) last_actions[change.task] = change.action;
            }
            for (Task& task : storage::tasks_of(view_.transaction, repository.id, campaign.id)) {
                if (task.stage_of(person_) == TaskStatus::Open && !last_actions.contains(task.id)) continue;
                const auto is_same = [&](const auto& later) {
                    return lives_on_as(campaign, task, *later.first, later.second);
                };
                if (ended && std::ranges::any_of(listed, is_same)) continue;
                const Part part = part_in(task, person_, last_actions[task.id], ended);
                json item = shape(task);
                item["part"] = part.name;
                list(part.stands ? "tasks" : "former_tasks", repository, std::move(item));
                listed.emplace_back(&campaign, std::move(task));
            }
        };
        for (const CampaignTotals& campaign : campaigns.running) add_campaign(campaign, false);
        for (const CampaignTotals& campaign : campaigns.ended) add_campaign(campaign, true);
    }

    const View& view_;
    Person person_;
    json body_{{"login", person_.login},
               {"tasks", json::array()},
               {"former_tasks", json::array()},
               {"pulls", json::array()},
               {"reports", json::array()}};
    bool seen_ = false;
};

}  // namespace

http::Response contributor_reply(const View& view, const http::Request& request) {
    const auto person = storage::find_person_named(view.transaction, request.parameters.at("login"));
    if (!person) return refusal(404, "api.no-contributor");
    const std::vector<storage::Id> involved = storage::repositories_of_person(view.transaction, *person);
    Work work(view, *person);
    for (const storage::Repository& repository : view.repositories()) {
        if (std::ranges::contains(involved, repository.id)) work.add(repository);
    }
    return work.reply();
}

}  // namespace docent::dashboard
