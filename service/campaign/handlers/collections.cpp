#include "service/campaign/handlers/collections.hpp"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <nlohmann/json.hpp>

#include "service/campaign/handlers/people.hpp"
#include "service/campaign/handlers/period_store.hpp"
#include "service/campaign/handlers/shared_issue.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/reports/periods.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "storage/campaign_reports.hpp"

namespace docent::campaign {
namespace {

using storage::Period;
using worker::Context;
using worker::Outcome;

/// How many of the newest issues are searched for one that docent may have opened moments ago.
constexpr int kRecentIssues = 200;

std::optional<storage::Days> days_collected(std::string_view title) {
    const auto days = read_report_name(title).days;
    return days && days->last - days->first < kLongestPeriod ? days : std::nullopt;
}

template <typename Key>
std::optional<Period> find_period(Context& context, Key key, Key Period::* member) {
    auto periods = context.database.read(
        [&](const auto& transaction) { return storage::periods_of(transaction, context.repository.id); });
    const auto found = std::ranges::find(periods, key, member);
    return found == periods.end() ? std::nullopt : std::optional(std::move(*found));
}

/// A maintainer who unticks a report has not accepted it. It counts again once its pull request changes.
void reject_reports(storage::Transaction& transaction, storage::Id repository_id,
                    const std::vector<int>& numbers) {
    for (auto report : storage::report_pulls_of(transaction, repository_id)) {
        report.state = storage::PullStage::Closed;
        if (std::ranges::contains(numbers, report.number))
            storage::save_report_pull(transaction, repository_id, report);
    }
}

/// One collection issue, for as long as it is being worked on.
class Collection {
public:
    Collection(Context& context, const config::Reports& reports, int number)
        : context_(context),
          store_{context.services, context.repository.id, reports.timezone},
          shared_(context, number, [this](const Edit& edit) { return prepare(edit); }) {}

    SharedIssue& shared() { return shared_; }

    /// For after the issue has been read: follows its title, and puts right a roster that is wrong.
    void settle() {
        const auto& issue = shared_.issue();
        context_.database.write([&](storage::Transaction& transaction) {
            store_.change(transaction, [&](Periods& periods) {
                const auto period = std::ranges::find(periods, issue.number, &Period::issue);
                if (period == periods.end()) return;
                period->days = days_collected(issue.title).value_or(period->days);
                if (read_roster(issue.body) != roster_lines(*period))
                    store_.request_write(transaction, period->id);
            });
        });
    }

private:
    github::Result<Commit> prepare(const Edit& edit) {
        const auto before = read_roster(edit.copied_from.value_or(edit.before.value_or("")));
        const auto after = read_roster(edit.after);
        std::vector<std::string> logins;
        logins.reserve(after.size());
        for (const auto& line : after) logins.push_back(line.login);
        const auto configuration = context_.configuration();
        if (!configuration) return std::unexpected(configuration.error());
        const auto languages = (*configuration)->languages;
        const auto unread = unread_roster_lines(edit.after);
        return get_to_know(context_, logins).transform([&](const People& people) -> Commit {
            return [this, before, after, people, unread, languages](storage::Transaction& transaction) {
                tell_of_unread_lines(transaction, context_.thread(shared_.issue().number), unread, languages);
                store_.change(transaction, [&](Periods& periods) {
                    auto* period = period_in(periods, after.empty());
                    if (period == nullptr) return;
                    reject_reports(transaction, store_.repository_id,
                                   merge_roster(*period, before, after, people));
                    if (period->id != 0) store_.request_write(transaction, period->id);
                });
            };
        });
    }

    /// Starts it if it is new. An issue that lists nobody gets the last roster.
    Period* period_in(Periods& periods, bool lists_nobody) const {
        const auto& issue = shared_.issue();
        if (const auto known = std::ranges::find(periods, issue.number, &Period::issue);
            known != periods.end())
            return &*known;
        const auto days = days_collected(issue.title);
        if (!days) return nullptr;
        Period period{.days = *days, .issue = issue.number};
        if (lists_nobody) period.roster = last_roster(periods, *days);
        return &periods.emplace_back(std::move(period));
    }

    Context& context_;
    PeriodStore store_;
    SharedIssue shared_;
};

/// `update` is for an issue whose period is known.
github::Result<bool> follow(Context& context, const webhooks::Issue& issue,
                            const std::function<Outcome(SharedIssue&)>& update) {
    const bool known = find_period(context, issue.number, &Period::issue).has_value();
    if (issue.is_pull || (!known && !days_collected(issue.title))) return false;
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    if (!(*configuration)->reports) return false;
    if (!known) {
        if (auto allowed = is_maintainer(context, issue.author); !allowed || !*allowed) return allowed;
    }
    Collection collection(context, *(*configuration)->reports, issue.number);
    return (known ? update(collection.shared()) : collection.shared().adopt()).transform([&] {
        collection.settle();
        return true;
    });
}

github::Result<std::optional<webhooks::Issue>> opened_earlier(Context& context, const std::string& key) {
    const auto docent = context.services.github.bot_login(context.stop);
    if (!docent) return std::unexpected(docent.error());
    std::optional<webhooks::Issue> found;
    int seen = 0;
    return context.client
        .for_each(context.api_path("/issues?state=all"), {},
                  [&](const nlohmann::json& json) {
                      auto issue = webhooks::read_issue(json);
                      if (issue.author.login == *docent && issue.body.contains(worker::marker(key)))
                          found = std::move(issue);
                      return !found && ++seen < kRecentIssues;
                  })
        .transform([&] { return found; });
}

Outcome open_issue(Context& context, const worker::Configuration& configuration, const Period& period) {
    const auto days = spelt(period.days);
    const auto key = "period:" + days;
    const std::map<std::string, std::string> args{{"days", days},
                                                  {"last", storage::iso_day(period.days.last)},
                                                  {"timezone", configuration.reports->timezone}};
    const auto body = worker::with_marker(
        write_roster(messages::markdown({"reports.issue-body", args}, configuration.languages),
                     roster_lines(period)),
        key);
    const auto title = messages::plain({"reports.issue-title", args}, configuration.languages.front());
    return opened_earlier(context, key)
        .and_then([&](const std::optional<webhooks::Issue>& earlier) -> github::Result<webhooks::Issue> {
            if (earlier) return *earlier;
            return context.client
                .send("POST", context.api_path("/issues"), {{"title", title}, {"body", body}})
                .transform(webhooks::read_issue);
        })
        .transform([&](const webhooks::Issue& issue) {
            const PeriodStore store{context.services, context.repository.id, configuration.reports->timezone};
            context.database.write([&](storage::Transaction& transaction) {
                store.change(transaction, [&](Periods& periods) {
                    std::ranges::find(periods, period.id, &Period::id)->issue = issue.number;
                });
                // An issue from before a restore differs from this text, and that is then taken in as an
                // edit.
                storage::add_body(transaction, context.thread(issue.number),
                                  {.origin = storage::IssueBody::Origin::Docent, .text = body});
            });
        });
}

}  // namespace

Outcome follow_collections(Context& context, const webhooks::Event& event) {
    const auto* detail = event.as<webhooks::IssueEvent>();
    if (detail == nullptr || event.sender.is_bot) return {};
    const auto update = [&](SharedIssue& shared) {
        return detail->previous.body
                   ? shared.on_edited(event.sender, *detail->previous.body, detail->issue.body)
                   : shared.catch_up();
    };
    return follow(context, detail->issue, update).transform([](bool /*collects*/) {});
}

github::Result<bool> catch_up_collection(Context& context, const webhooks::Issue& issue) {
    return follow(context, issue, &SharedIssue::catch_up);
}

Outcome write_collection(Context& context, const storage::Job& job) {
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    storage::Id id = 0;
    if (!(*configuration)->reports || !absl::SimpleAtoi(job.key, &id)) return {};
    const auto period = [&] { return find_period(context, id, &Period::id).value(); };
    if (period().issue == 0) {
        if (auto opened = open_issue(context, **configuration, period()); !opened) return opened;
    }
    return Collection(context, *(*configuration)->reports, period().issue)
        .shared()
        .write([&](std::string_view body, std::string_view /*last_written*/) {
            return write_roster(body, roster_lines(period()));
        });
}

}  // namespace docent::campaign
