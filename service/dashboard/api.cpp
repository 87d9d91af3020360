#include "service/dashboard/api.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/match.h>
#include <nlohmann/json.hpp>

#include "service/dashboard/listing.hpp"
#include "service/dashboard/reply.hpp"
#include "service/dashboard/shapes.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/queue.hpp"

namespace docent::dashboard {

namespace {

using nlohmann::json;
using storage::Repository;

const std::vector<std::string> kBooleans{"true", "false"};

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

json campaigns(const View& view, const Repository& repository, const Listing& /*listing*/) {
    json items = json::array();
    for (const storage::CampaignTotals& campaign : view.campaigns(repository)) {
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
    if (!listing.looks_only_at({"campaign", "status"})) {
        const std::vector<storage::Task> all = view.tasks(repository);
        return listing.reply(
            "tasks", all.size(), [&](std::size_t at) { return shape(all[at]); }, json::object());
    }
    json page = json::array();
    std::size_t total = 0;
    for (const storage::CampaignTotals& campaign : view.campaigns(repository)) {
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
    return shapes(view.pulls(repository));
}

json rules(const View& view, const Repository& repository, const Listing& /*listing*/) {
    return shapes(storage::rule_totals(view.transaction, repository.id));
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

http::Response task_with_history(const View& view, const http::Request& request) {
    const auto repository = repository_of(view, request);
    if (!repository) return repository.error();
    for (const storage::Task& task : view.tasks(*repository)) {
        if (task.campaign != request.parameters.at("campaign")) continue;
        if (!absl::EqualsIgnoreCase(task.id, request.parameters.at("id"))) continue;
        json body = shape(task);
        body["history"] =
            shapes(storage::changes_of(view.transaction, repository->id, task.campaign, task.id));
        return json_reply(body);
    }
    return refusal(404, "api.no-task");
}

http::Response overview(const View& view, const http::Request& request) {
    const auto listing =
        Listing::read(request, {{"full_name"}, {"private", kBooleans}}, view.settings.public_url);
    if (!listing) return listing.error();
    json repositories = json::array();
    for (const Repository& repository : view.repositories()) repositories.push_back(shape(repository, view));
    const storage::QueueCounts jobs = storage::count_jobs(view.transaction);
    const json queue{{"pending", jobs.pending}, {"running", jobs.running}, {"failed", jobs.failed}};
    return listing->reply("repositories", std::move(repositories),
                          {{"queue", queue}, {"github_url", view.settings.github_url}});
}

void add_work(const View& view, const Repository& repository, const storage::Person& person, json& body) {
    const auto add = [&](const char* list, json item) {
        item["repository"] = repository.full_name;
        body[list].push_back(std::move(item));
    };
    for (const storage::Task& task : view.tasks(repository)) {
        if (std::ranges::contains(task.claimants(), person.id, &storage::Person::id))
            add("tasks", shape(task));
    }
    for (const auto& pull : view.pulls(repository, person.id)) {
        add("pulls", shape(pull));
    }
    for (const storage::Period& period : storage::periods_of(view.transaction, repository.id)) {
        for (const storage::RosterEntry& entry : period.roster) {
            if (entry.person.id != person.id) continue;
            json report = shape(period);
            report.update(shape(entry));
            add("reports", std::move(report));
        }
    }
}

/// Someone known only from hidden repositories gets the same reply as someone unknown.
http::Response contributor(const View& view, const http::Request& request) {
    const auto person = storage::find_person_named(view.transaction, request.parameters.at("login"));
    if (!person) return refusal(404, "api.no-contributor");
    const json nothing{{"tasks", json::array()}, {"pulls", json::array()}, {"reports", json::array()}};
    json body = nothing;
    const std::vector<storage::Id> involved = storage::repositories_of_person(view.transaction, person->id);
    for (const Repository& repository : view.repositories()) {
        if (std::ranges::contains(involved, repository.id)) add_work(view, repository, *person, body);
    }
    if (body == nothing) return refusal(404, "api.no-contributor");
    body["login"] = person->login;
    return json_reply(body);
}

}  // namespace

std::vector<Endpoint> api_endpoints() {
    const std::vector<Filter> task_filters{
        {"campaign"}, {"id"}, {"title"}, {"paths"}, {"status", kTaskStatuses}, {"claimants"}, {"prs"}};
    const std::vector<Filter> pull_filters{{"number"},     {"title"},
                                           {"author"},     {"draft", kBooleans},
                                           {"campaign"},   {"tasks"},
                                           {"check"},      {"approved", kBooleans},
                                           {"blocked_by"}, {"waits_for", kWaits}};
    const std::vector<Filter> period_filters{
        {"start"}, {"end"}, {"issue"}, {"user"}, {"status", kReportStatuses}, {"late", kBooleans}, {"pr"}};
    return {
        {"/api/v1/dashboard", overview},
        repository_list("campaigns", {{"id"}}, picked_from("campaigns", campaigns)),
        repository_list("tasks", task_filters, tasks),
        {"/api/v1/repos/:owner/:name/tasks/:campaign/:id", task_with_history},
        repository_list("pulls", pull_filters, picked_from("pulls", pulls)),
        repository_list("reports", period_filters, picked_from("periods", periods)),
        repository_list("rules", {{"rule"}}, picked_from("rules", rules)),
        {"/api/v1/contributors/:login", contributor},
    };
}

}  // namespace docent::dashboard
