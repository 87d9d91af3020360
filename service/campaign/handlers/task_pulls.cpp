#include "service/campaign/handlers/task_pulls.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>

#include "service/campaign/handlers/people.hpp"
#include "service/campaign/handlers/pull_checks.hpp"
#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/tasks/claims.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "service/campaign/tasks/remarks.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "service/worker/verdict.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/checks.hpp"

namespace docent::campaign {
namespace {

using storage::PullStage;
using webhooks::PullRequest;
using worker::Context;
using worker::Outcome;

github::Result<PullStage> stage_of(Context& context, const PullRequest& pull) {
    if (!pull.open) return pull.merged() ? PullStage::Merged : PullStage::Closed;
    return worker::read_decision(context, pull.number).transform([](const worker::Decision& decision) {
        return decision.verdict == storage::ReviewState::Approved ? PullStage::Approved : PullStage::Open;
    });
}

/// A pull request with the title that counts.
struct Titled {
    const PullRequest& pull;
    std::string text;
    Title title;
    bool vouched = false;  ///< A maintainer wrote it, so `max_claims` does not hold.
};

github::Result<Titled> titled(Context& context, const PullRequest& pull) {
    const auto kept = context.database.read([&](const auto& transaction) {
        return storage::find_merged_title(transaction, context.thread(pull.number));
    });
    return context.configuration().transform([&](const worker::Configuration* configuration) {
        const auto& text = kept ? kept->title : pull.title;
        return Titled{pull, text, read_title(text, configuration->campaigns),
                      kept && kept->edited_at != Time()};
    });
}

/// Sets the tasks that it counts for and those that it left unfinished. A merge settles both: later events
/// find the author's limit freed, and perhaps no report.
void weigh_tasks(const storage::Transaction& transaction, const TaskStore& store, const Titled& given,
                 storage::CampaignPull& record) {
    const storage::Thread thread{.repository_id = store.repository_id, .number = record.number};
    const auto ledger = store.load(transaction);
    const auto& campaign = *given.title.campaign;
    const auto earlier = storage::find_campaign_pull(transaction, thread);
    const bool settled = earlier && earlier->state == PullStage::Merged && earlier->title == record.title;
    record.tasks = ledger.as_meant(given.title.tasks).ids;
    if (!given.vouched) record.over_cap = settled ? earlier->over_cap : beyond_cap(ledger, campaign, record);
    std::erase_if(record.tasks,
                  [&](const std::string& id) { return std::ranges::contains(record.over_cap, id); });
    if (record.state != PullStage::Merged) return;
    record.unfinished = settled ? earlier->unfinished
                                : work_left(last_report(transaction, thread).files,
                                            storage::watched_files(transaction, store.repository_id), ledger,
                                            record.tasks, campaign.goal)
                                      .tasks;
}

/// Why its merge has not finished tasks that its title names.
std::vector<checks::Message> merge_remarks(const Ledger& ledger, const storage::CampaignPull& record) {
    std::vector<checks::Message> remarks;
    for (auto [key, ids] : {std::pair("campaign.merged.unfinished", record.unfinished),
                            {"campaign.merged.over-cap", record.over_cap}}) {
        std::erase_if(ids, [&](const std::string& id) {
            return ledger.find(id) == nullptr || ledger.find(id)->status() == TaskStatus::Done;
        });
        if (!ids.empty())
            remarks.push_back(
                {key,
                 {{"tasks", storage::as_lines(ids)}, {"command", "/task done " + absl::StrJoin(ids, ", ")}}});
    }
    return remarks;
}

storage::CampaignPull record_of(const Titled& given, PullStage stage) {
    const auto& [pull, text, title, vouched] = given;
    return {.number = pull.number,
            .campaign = title.campaign != nullptr ? title.campaign->id : "",
            .title = text,
            .author = person_of(pull.author),
            .state = stage,
            .partial = title.partial,
            .opened_at = pull.created_at,
            .closed_at = pull.open ? Time() : Time(pull.closed_at.value_or(pull.updated_at))};
}

/// Without an actor there was no event, and nobody is spoken to.
Outcome link(Context& context, Titled given, const Person& actor) {
    const auto thread = context.thread(given.pull.number);
    const auto* named = given.title.campaign;
    auto campaigns = context.database.read(
        [&](const auto& transaction) { return storage::campaigns_with_pull(transaction, thread); });
    if (named != nullptr && !std::ranges::contains(campaigns, named->id)) campaigns.push_back(named->id);
    if (campaigns.empty()) return {};
    if (named != nullptr && named->max_claims > 0 && !given.vouched) {
        const auto maintainer = is_maintainer(context, given.pull.author);
        if (!maintainer) return std::unexpected(maintainer.error());
        given.vouched = *maintainer;
    }
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    return stage_of(context, given.pull).transform([&](PullStage stage) {
        auto record = record_of(given, stage);
        const Time at = given.pull.open ? Time(given.pull.updated_at) : record.closed_at;
        context.database.write([&](storage::Transaction& transaction) {
            storage::save_person(transaction, record.author);
            if (actor.id != 0 && !storage::find_person(transaction, actor.id))
                storage::save_person(transaction, actor);
            if (named != nullptr) {
                weigh_tasks(transaction, {context.services, thread.repository_id, named->id}, given, record);
                storage::save_campaign_pull(transaction, thread.repository_id, record);
            } else {
                storage::forget_campaign_pull(transaction, thread);
            }
            std::string said;
            for (const auto& campaign : campaigns) {
                TaskStore{context.services, thread.repository_id, campaign}.change(
                    transaction, actor, at, [&](Ledger& ledger) {
                        link_pull(ledger, record);
                        if (campaign != record.campaign || stage != PullStage::Merged || record.partial ||
                            actor.id == 0)
                            return;
                        for (const auto& remark : merge_remarks(ledger, record))
                            said += messages::markdown(remark, (*configuration)->languages) + "\n\n";
                    });
            }
            if (!said.empty())
                worker::post_comment(transaction, {.thread = thread, .key = "merged", .body = said});
        });
    });
}

Outcome link_quietly(Context& context, const PullRequest& pull) {
    return titled(context, pull).and_then([&](const Titled& given) { return link(context, given, {}); });
}

/// Keeps the title that was merged, unless a maintainer wrote the new one. Events may come in any order.
void note_title_after_merge(storage::Transaction& transaction, storage::Thread thread,
                            const webhooks::PullRequestEvent& event, const PullRequest& now,
                            bool by_maintainer) {
    const auto kept = storage::find_merged_title(transaction, thread);
    if (by_maintainer) {
        if (!kept || kept->edited_at <= event.pull.updated_at)
            storage::save_merged_title(transaction, thread, {event.pull.title, event.pull.updated_at});
    } else if (!kept) {
        const auto linked = storage::find_campaign_pull(transaction, thread);
        // An earlier event that was handled late may have linked it under the new title already.
        const bool is_older = linked && linked->state == PullStage::Merged &&
                              linked->title != event.pull.title && linked->title != now.title;
        storage::save_merged_title(transaction, thread,
                                   {.title = is_older ? linked->title : event.previous.title.value_or("")});
    }
}

/// Returns whether a maintainer gave the pull request the title that it has now.
github::Result<bool> follow_new_title(Context& context, const worker::PullUpdate& update) {
    const auto* event = update.event.as<webhooks::PullRequestEvent>();
    if (event == nullptr || !event->previous.title) return false;
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto before = read_title(*event->previous.title, (*configuration)->campaigns);
    const auto after = read_title(event->pull.title, (*configuration)->campaigns);
    if (before.campaign == nullptr && after.campaign == nullptr) return false;
    const bool matters = before.campaign != after.campaign || before.tasks.spelt() != after.tasks.spelt() ||
                         before.partial != after.partial;
    return is_maintainer(context, update.event.sender).transform([&](bool maintainer) {
        const auto thread = context.thread(update.pull.number);
        if (event->pull.merged()) {
            context.database.write([&](storage::Transaction& transaction) {
                note_title_after_merge(transaction, thread, *event, update.pull, maintainer);
                if (maintainer || !matters) return;
                worker::post_comment(transaction, {.thread = thread,
                                                   .key = "retitled",
                                                   .body = messages::markdown({"campaign.merged.retitled"},
                                                                              (*configuration)->languages)});
            });
        }
        return maintainer && event->pull.title == update.pull.title;
    });
}

Outcome look_up(Context& context, const std::set<int>& numbers) {
    for (const int number : numbers) {
        const auto pull = context.read_pull(number);
        if (!pull && pull.error().not_found()) continue;
        if (auto linked =
                pull.and_then([&](const PullRequest& found) { return link_quietly(context, found); });
            !linked)
            return linked;
    }
    return {};
}

/// The repository's own pull requests on unfinished tasks, of those stages.
std::set<int> tied_pulls(Context& context, std::string_view campaign, bool (*wanted)(PullStage)) {
    std::set<int> numbers;
    for (const auto& task : context.database.read([&](const auto& transaction) {
             return storage::tasks_of(transaction, context.repository.id, campaign);
         })) {
        if (task.removed || task.status() >= TaskStatus::Deferred) continue;
        for (const auto& pull : task.pulls) {
            if (wanted(pull.state) && pull.ref.elsewhere.empty() && !pull.set_aside)
                numbers.insert(pull.ref.number);
        }
    }
    return numbers;
}

}  // namespace

Outcome follow_task_pull(Context& context, const worker::PullUpdate& update) {
    const auto by_maintainer = follow_new_title(context, update);
    if (!by_maintainer) return std::unexpected(by_maintainer.error());
    auto given = titled(context, update.pull);
    if (!given) return std::unexpected(given.error());
    given->vouched = given->vouched || (*by_maintainer && given->text == update.pull.title);
    const auto* title = &given->title;
    const auto thread = context.thread(update.pull.number);
    // Asked for first: once a title has lost its marker, a retry would no longer know that it had one.
    context.database.write([&](storage::Transaction& transaction) {
        if (title->campaign == nullptr && storage::campaigns_with_pull(transaction, thread).empty()) return;
        if (title->campaign != nullptr) worker::add_labels(transaction, thread, title->campaign->labels);
        if (!update.pull.open) return;
        request_pull_status(transaction, thread);
        // A new title may bring another preset, goal or task.
        const auto* event = update.event.as<webhooks::PullRequestEvent>();
        if (event != nullptr && event->previous.title) storage::request_check(transaction, thread);
    });
    return link(context, *given, person_of(update.event.sender));
}

Outcome look_up_board_pulls(Context& context, const storage::Job& job) {
    return look_up(context,
                   tied_pulls(context, job.key, [](PullStage stage) { return stage == PullStage::Unknown; }));
}

Outcome link_open_pulls(Context& context, const storage::Job& /*job*/) {
    const auto open = github::list_pulls(context.client, context.repository.full_name);
    if (!open) return std::unexpected(open.error());
    auto unlisted = tied_pulls(context, {}, storage::is_open);
    for (const auto& pull : *open) {
        unlisted.erase(pull.number);
        if (auto linked = link_quietly(context, pull); !linked) return linked;
    }
    return look_up(context, unlisted);
}

}  // namespace docent::campaign
