#include "service/dashboard/shapes.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/serialise.hpp"
#include "service/github/url.hpp"
#include "service/messages/messages.hpp"

namespace docent::dashboard {

namespace {

using nlohmann::json;

json time_or_null(storage::Time time) {
    if (time == storage::Time()) return nullptr;
    return fmt::format("{:%FT%TZ}", std::chrono::floor<std::chrono::seconds>(time));
}

json number_or_null(int number) {
    return number == 0 ? json() : json(number);
}

json text_or_null(const std::string& text) {
    return text.empty() ? json() : json(text);
}

/// With a zero for each status that does not occur.
json by_status(storage::Counts counts, const std::vector<std::string>& statuses) {
    for (const std::string& status : statuses) counts.try_emplace(status, 0);
    return counts;
}

json review_totals(const storage::Repository& repository, const View& view) {
    storage::RuleTotals all;
    for (const storage::RuleTotals& rule : storage::rule_totals(view.transaction, repository.id)) {
        all.found += rule.found;
        all.fixed += rule.fixed;
        all.open += rule.open;
    }
    const storage::ReviewTotals reviews = storage::review_totals(view.transaction, repository.id);
    return {{"pulls", reviews.pulls},
            {"checks", reviews.checks},
            {"found", all.found},
            {"fixed", all.fixed},
            {"open", all.open}};
}

json by_language(const checks::Result<checks::Message>& message) {
    json wording = json::object();
    for (const std::string& language : message ? messages::known_languages() : messages::Languages())
        wording[language] = messages::plain({message->key, message->args}, language);
    return wording;
}

json finding_shape(const storage::OpenFinding& finding, const std::string& repository_url, int pull) {
    // Its excerpts can be long, and are one click away.
    json wording = by_language(
        checks::read_finding(finding.serialised).transform([](const auto& read) { return read.message; }));
    const std::string place =
        finding.comment_id != 0
            ? fmt::format("pull/{}#discussion_r{}", pull, finding.comment_id)
            : fmt::format("blob/{}/{}#L{}", finding.head, github::encode_path(finding.path), finding.line);
    return {{"rule", finding.rule},          {"severity", finding.severity},
            {"path", finding.path},          {"line", finding.line},
            {"message", std::move(wording)}, {"url", fmt::format("{}/{}", repository_url, place)}};
}

}  // namespace

json shape(const storage::Task& task) {
    std::vector<std::string> claimants;
    for (const storage::Person& person : task.claimants()) claimants.push_back(person.login);
    std::vector<int> pulls;
    std::vector<std::string> other_pulls;
    for (const storage::PullRef& pull : task.listed_pulls()) {
        if (pull.elsewhere.empty()) {
            pulls.push_back(pull.number);
        } else {
            other_pulls.push_back(fmt::format("{}#{}", pull.elsewhere, pull.number));
        }
    }
    json item;  // Member by member: a braced list would copy every value, for each of thousands of tasks.
    item["campaign"] = task.campaign;
    item["id"] = task.id;
    item["title"] = task.title;
    item["paths"] = task.paths;
    item["status"] = storage::name_of(task.status());
    item["claimants"] = std::move(claimants);
    item["prs"] = std::move(pulls);
    item["other_prs"] = std::move(other_pulls);
    return item;
}

json shape(const storage::WatchedFailure& failure, const std::string& commit_url) {
    const checks::Finding finding = checks::read_finding(failure.finding).value_or(checks::Finding{});
    json excerpts = json::array();
    for (const checks::Excerpt& excerpt : finding.message.excerpts)
        excerpts.push_back({{"label", by_language(checks::Message{excerpt.label})}, {"text", excerpt.text}});
    return {
        {"id", failure.id},
        {"rule", finding.rule},
        {"path", failure.path},
        {"line", finding.lines.first},
        {"symbol", failure.symbol},
        {"message", by_language(finding.message)},
        {"excerpts", std::move(excerpts)},
        {"url", fmt::format("{}/{}#L{}", commit_url, github::encode_path(failure.path), finding.lines.first)},
        {"since", failure.since},
        {"since_at", time_or_null(failure.since_at)},
        {"after", text_or_null(failure.preceding)}};
}

json shape(const storage::WatchedGap& gap) {
    return {{"path", text_or_null(gap.path)}, {"reason", by_language(checks::read_message(gap.reason))}};
}

json shape(const storage::Watch& watch) {
    return {{"commit", text_or_null(watch.head)},
            {"checked_at", time_or_null(watch.checked_at)},
            {"all_run_at", time_or_null(watch.whole_at)},
            {"trouble", watch.trouble.empty() ? json() : by_language(checks::read_message(watch.trouble))}};
}

json shape(const storage::TaskChange& change) {
    return {{"at", time_or_null(change.at)},
            {"by", text_or_null(change.actor.login)},
            {"action", change.action},
            {"detail", change.detail},
            {"status", storage::name_of(change.status)}};
}

json shape(const storage::PullSummary& pull, const std::string& repository_url) {
    json findings = json::array();
    for (const storage::OpenFinding& finding : pull.findings)
        findings.push_back(finding_shape(finding, repository_url, pull.number));
    return {{"number", pull.number},
            {"title", pull.title},
            {"author", pull.author},
            {"state", pull.state},
            {"draft", pull.draft},
            {"updated_at", time_or_null(pull.updated_at)},
            {"waiting_since", pull.state == "open" ? time_or_null(pull.waiting_since) : json()},
            {"campaign", text_or_null(pull.campaign)},
            {"tasks", pull.tasks},
            {"unknown_tasks", pull.unknown_tasks},
            {"check", pull.check},
            {"approved", pull.approved},
            {"blocked_by", pull.blockers},
            {"findings", std::move(findings)},
            {"waits_for", pull.state == "open" ? json(waits_for(pull)) : json()}};
}

json shape(const storage::RosterEntry& entry) {
    return {{"user", entry.person.login},
            {"status", storage::name_of(entry.status)},
            {"late", entry.late},
            {"pr", number_or_null(entry.pull)}};
}

json shape(const storage::Period& period) {
    return {{"start", storage::iso_day(period.days.first)},
            {"end", storage::iso_day(period.days.last)},
            {"deadline", time_or_null(period.deadline)},
            {"issue", number_or_null(period.issue)}};
}

json shape(const storage::RuleTotals& rule) {
    return {{"rule", rule.rule},
            {"found", rule.found},
            {"fixed", rule.fixed},
            {"open", rule.open},
            {"dismissed", rule.dismissed}};
}

json shape(const storage::RuleDismissal& dismissal) {
    return {{"pr", dismissal.pull},
            {"by", dismissal.by},
            {"reason", dismissal.reason},
            {"at", time_or_null(dismissal.at)}};
}

json shape(const storage::CampaignTotals& campaign, const View& view) {
    int total = 0;
    for (const auto& [status, count] : campaign.tasks) total += count;
    return {{"id", campaign.id},
            {"board_url",
             fmt::format("{}/issues/{}", view.url_of(campaign.board_repository), campaign.board_issue)},
            {"total", total},
            {"tasks", by_status(campaign.tasks, kTaskStatuses)}};
}

json shape(const storage::Repository& repository, const View& view) {
    const Campaigns campaigns = view.campaigns(repository);
    const auto shapes = [&](const std::vector<storage::CampaignTotals>& some) {
        json items = json::array();
        for (const storage::CampaignTotals& campaign : some) items.push_back(shape(campaign, view));
        return items;
    };
    const storage::ReportTotals reports = storage::report_totals(view.transaction, repository.id);
    json report_totals = by_status(reports.entries, kReportStatuses);
    report_totals["periods"] = reports.periods;
    return {{"full_name", repository.full_name},      {"private", repository.is_private},
            {"campaigns", shapes(campaigns.running)}, {"ended_campaigns", shapes(campaigns.ended)},
            {"reports", std::move(report_totals)},    {"reviews", review_totals(repository, view)}};
}

}  // namespace docent::dashboard
