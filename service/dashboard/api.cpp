#include "service/dashboard/api.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <absl/strings/match.h>
#include <nlohmann/json.hpp>

#include "service/dashboard/contributor.hpp"
#include "service/dashboard/listing.hpp"
#include "service/dashboard/reply.hpp"
#include "service/dashboard/shapes.hpp"
#include "service/runners/fleet.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/queue.hpp"

namespace docent::dashboard {

namespace {

using nlohmann::json;
using storage::Repository;

const std::vector<std::string> kBooleans{"true", "false"};
constexpr int kDismissalsShown = 20;
constexpr int kGapsShown = 100;

template <typename Records>
json shapes(const Records& records) {
    json items = json::array();
    for (const auto& record : records) items.push_back(shape(record));
    return items;
}

/// One that is hidden gets the same reply as one that does not exist.
std::expected<Repository, http::Response> repository_of(const View& view, const http::Request& request) {
    auto found = view.repository(request.parameters.at("owner") + "/" + request.parameters.at("name"));
    if (!found) return std::unexpected(refusal(404, "api.no-repository"));
    return *found;
}

using ListReply = std::function<http::Response(const View&, const Repository&, const Listing&)>;

/// The route /api/v1/repos/OWNER/NAME/`path`.
Endpoint repository_list(const std::string& path, const std::vector<Filter>& filters,
                         const ListReply& reply) {
    const auto answer = [=](const View& view, const http::Request& request) {
        const auto repository = repository_of(view, request);
        if (!repository) return repository.error();
        const auto listing = Listing::read(request, filters, view.settings.public_url);
        return listing ? reply(view, *repository, *listing) : listing.error();
    };
    return {.path = "/api/v1/repos/:owner/:name/" + path, .answer = answer};
}

/// For a list that is short enough to be read whole. The reply has its items under `name`.
ListReply picked_from(const std::string& name,
                      json (*items)(const View&, const Repository&, const Listing&)) {
    return [=](const View& view, const Repository& repository, const Listing& listing) {
        return listing.reply(name, items(view, repository, listing), json::object());
    };
}

/// Those that run, and those that have ended if the filter `field` names them.
std::vector<storage::CampaignTotals> asked_for(Campaigns campaigns, const Listing& listing,
                                               std::string_view field) {
    for (storage::CampaignTotals& ended : campaigns.ended) {
        // A filter ignores case, and a rename may have changed no more than that.
        const bool shadowed = std::ranges::any_of(
            campaigns.running, [&](const auto& other) { return absl::EqualsIgnoreCase(other.id, ended.id); });
        if (listing.names(field, ended.id) && !shadowed) campaigns.running.push_back(std::move(ended));
    }
    return std::move(campaigns.running);
}

json campaigns(const View& view, const Repository& repository, const Listing& listing) {
    json items = json::array();
    for (const storage::CampaignTotals& campaign : asked_for(view.campaigns(repository), listing, "id")) {
        json& days = items.emplace_back(shape(campaign, view))["burn_up"] = json::array();
        for (const storage::CampaignDay& day :
             storage::burn_up(view.transaction, repository.id, campaign.id)) {
            days.push_back({{"day", day.day}, {"total", day.total}, {"done", day.done}});
        }
    }
    return items;
}

/// Only a search, or a filter that the campaigns' totals cannot answer, reads more than the page's own tasks.
http::Response tasks(const View& view, const Repository& repository, const Listing& listing) {
    const auto listed = asked_for(view.campaigns(repository), listing, "campaign");
    if (!listing.looks_only_at({"campaign", "status"})) {
        std::vector<storage::Task> all;
        for (const storage::CampaignTotals& campaign : listed) {
            for (storage::Task& task : storage::tasks_of(view.transaction, repository.id, campaign.id)) {
                if (!task.removed) all.push_back(std::move(task));
            }
        }
        return listing.reply(
            "tasks", all.size(), [&](std::size_t at) { return shape(all[at]); }, json::object());
    }
    json page = json::array();
    std::size_t total = 0;
    for (const storage::CampaignTotals& campaign : listed) {
        storage::TaskSlice slice{.campaign = campaign.id,
                                 .skipped = listing.skipped() - std::min(listing.skipped(), total),
                                 .most = listing.per_page() - page.size()};
        for (const auto& [status, count] : campaign.tasks) {
            if (!listing.admits({{"campaign", campaign.id}, {"status", status}})) continue;
            slice.statuses.push_back(status);
            total += count;
        }
        if (total <= listing.skipped() || slice.most == 0) continue;
        for (const storage::Task& task : storage::listed_tasks(view.transaction, repository.id, slice))
            page.push_back(shape(task));
    }
    return listing.reply_with_page("tasks", std::move(page), total, json::object());
}

json pulls(const View& view, const Repository& repository, const Listing& /*listing*/) {
    json items = json::array();
    for (const storage::PullSummary& pull : view.pulls(repository))
        items.push_back(shape(pull, view.url_of(repository.full_name)));
    return items;
}

json rules(const View& view, const Repository& repository, const Listing& /*listing*/) {
    json items = json::array();
    for (const storage::RuleTotals& rule : storage::rule_totals(view.transaction, repository.id)) {
        items.emplace_back(shape(rule))["dismissals"] =
            shapes(storage::latest_dismissals(view.transaction, repository.id, rule.rule, kDismissalsShown));
    }
    return items;
}

http::Response failures(const View& view, const Repository& repository, const Listing& listing) {
    const storage::Watch watch = storage::find_watch(view.transaction, repository.id);
    json branch = shape(watch);
    branch["name"] = repository.default_branch;
    const auto gaps = storage::watched_gaps(view.transaction, repository.id);
    branch["not_checked"] = shapes(gaps | std::views::take(kGapsShown));
    branch["not_checked_total"] = gaps.size();
    const auto all = storage::watched_failures(view.transaction, repository.id);
    const std::string files = view.url_of(repository.full_name) + "/blob/" + watch.head;
    return listing.reply("failures", all.size(), [&](std::size_t at) { return shape(all[at], files); },
                         {{"branch", std::move(branch)}});
}

/// A filter for a roster's field shortens each roster, and leaves out the periods in which nobody is left.
json periods(const View& view, const Repository& repository, const Listing& listing) {
    const bool seeks_people =
        std::ranges::any_of(std::array{"user", "status", "late", "pr"},
                            [&](const char* field) { return listing.filters_by(field); });
    json items = json::array();
    for (const storage::Period& period : storage::periods_of(view.transaction, repository.id)) {
        json roster = json::array();
        for (json& entry : shapes(period.roster)) {
            if (listing.admits(entry)) roster.push_back(std::move(entry));
        }
        if (!roster.empty() || !seeks_people) items.emplace_back(shape(period))["roster"] = std::move(roster);
    }
    return items;
}

/// With what happened to it under its campaign's former names. Oldest first.
std::vector<storage::TaskChange> history_of(const View& view, storage::Id repository_id,
                                            const Campaigns& campaigns,
                                            const storage::CampaignTotals& campaign,
                                            const storage::Task& task) {
    std::vector<std::vector<storage::TaskChange>> lives;
    for (const storage::CampaignTotals& ended : campaigns.ended) {
        const auto is_same = [&](const storage::Task& earlier) {
            return lives_on_as(ended, earlier, campaign, task);
        };
        if (std::ranges::any_of(storage::tasks_of(view.transaction, repository_id, ended.id), is_same))
            lives.push_back(storage::changes_of(view.transaction, repository_id, ended.id, task.id));
    }
    // Each keeps its own order: GitHub's times are whole seconds, and docent's are not.
    std::ranges::sort(lives, {},
                      [](const auto& life) { return life.empty() ? storage::Time() : life.front().at; });
    lives.push_back(storage::changes_of(view.transaction, repository_id, campaign.id, task.id));
    return lives | std::views::join | std::ranges::to<std::vector>();
}

http::Response task_with_history(const View& view, const http::Request& request) {
    const auto repository = repository_of(view, request);
    if (!repository) return repository.error();
    const Campaigns campaigns = view.campaigns(*repository);
    const std::string& name = request.parameters.at("campaign");
    const bool ended = std::ranges::contains(campaigns.ended, name, &storage::CampaignTotals::id);
    const auto& candidates = ended ? campaigns.ended : campaigns.running;
    const auto campaign = std::ranges::find(candidates, name, &storage::CampaignTotals::id);
    if (campaign == candidates.end()) return refusal(404, "api.no-task");
    for (const storage::Task& task : storage::tasks_of(view.transaction, repository->id, name)) {
        if (!absl::EqualsIgnoreCase(task.id, request.parameters.at("id"))) continue;
        json body = shape(task);
        body["removed"] = task.removed;
        body["history"] = shapes(ended ? storage::changes_of(view.transaction, repository->id, name, task.id)
                                       : history_of(view, repository->id, campaigns, *campaign, task));
        return json_reply(body);
    }
    return refusal(404, "api.no-task");
}

json runners_of(const View& view) {
    const runners::Status status = view.fleet->status();
    json runners{{"reachable", status.reachable},
                 {"count", status.runners.size()},
                 {"slots", status.slots},
                 {"busy", status.busy},
                 {"waiting", status.waiting}};
    if (!view.shows_machines()) return runners;
    json& machines = runners["machines"] = json::array();
    for (const runners::Presence& runner : status.runners) {
        machines.push_back(
            {{"name", runner.name},
             {"version", runner.offer.version},
             {"slots", runner.slots},
             {"busy", runner.busy},
             {"capabilities", runner.offer.capabilities},
             {"environments", std::vector(std::from_range, std::views::keys(runner.offer.environments))}});
    }
    return runners;
}

http::Response overview(const View& view, const http::Request& request) {
    const auto listing =
        Listing::read(request, {{"full_name"}, {"private", kBooleans}}, view.settings.public_url);
    if (!listing) return listing.error();
    json repositories = json::array();
    for (const Repository& repository : view.repositories()) repositories.push_back(shape(repository, view));
    const storage::QueueCounts jobs = storage::count_jobs(view.transaction);
    const json queue{{"pending", jobs.pending}, {"running", jobs.running}, {"failed", jobs.failed}};
    json more{{"queue", queue}, {"github_url", view.settings.github_url}};
    if (view.fleet != nullptr) more["runners"] = runners_of(view);
    return listing->reply("repositories", std::move(repositories), std::move(more));
}

}  // namespace

std::vector<Endpoint> api_endpoints() {
    using enum Holds;
    const std::vector<Filter> task_filters{
        {"campaign", {}, Group},          {"id", {}, TaskId},       {"title"},          {"paths", {}, Path},
        {"status", kTaskStatuses, Group}, {"claimants", {}, Login}, {"prs", {}, Number}};
    const std::vector<Filter> pull_filters{{"number", {}, Number},
                                           {"title"},
                                           {"author", {}, Login},
                                           {"draft", kBooleans},
                                           {"campaign"},
                                           {"tasks", {}, TaskId},
                                           {"check"},
                                           {"approved", kBooleans},
                                           {"blocked_by", {}, Number},
                                           {"waits_for", kWaits}};
    const std::vector<Filter> period_filters{{"start"},
                                             {"end"},
                                             {"issue", {}, Number},
                                             {"user", {}, Login},
                                             {"status", kReportStatuses},
                                             {"late", kBooleans},
                                             {"pr", {}, Number}};
    return {
        {"/api/v1/dashboard", overview},
        repository_list("campaigns", {{"id"}}, picked_from("campaigns", campaigns)),
        repository_list("tasks", task_filters, tasks),
        {"/api/v1/repos/:owner/:name/tasks/:campaign/:id", task_with_history},
        repository_list("pulls", pull_filters, picked_from("pulls", pulls)),
        repository_list("reports", period_filters, picked_from("periods", periods)),
        repository_list("rules", {{"rule"}}, picked_from("rules", rules)),
        repository_list("failures", {{"rule"}, {"path", {}, Path}, {"symbol"}, {"since"}}, failures),
        {"/api/v1/contributors/:login", contributor_reply},
    };
}

}  // namespace docent::dashboard
