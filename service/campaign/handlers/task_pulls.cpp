#include "service/campaign/handlers/task_pulls.hpp"

#include <algorithm>
#include <set>

#include "service/campaign/handlers/people.hpp"
#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "service/github/readers.hpp"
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

storage::CampaignPull record_of(const PullRequest& pull, const Title& title, PullStage stage) {
    return {.number = pull.number,
            .campaign = title.campaign != nullptr ? title.campaign->id : "",
            .tasks = title.tasks.ids,
            .title = pull.title,
            .author = person_of(pull.author),
            .state = stage,
            .partial = title.partial,
            .opened_at = pull.created_at,
            .closed_at = pull.open ? Time() : Time(pull.closed_at.value_or(pull.updated_at))};
}

Outcome link(Context& context, const PullRequest& pull, const Title& title, const Person& actor) {
    const auto thread = context.thread(pull.number);
    auto campaigns = context.database.read(
        [&](const auto& transaction) { return storage::campaigns_with_pull(transaction, thread); });
    if (title.campaign != nullptr && !std::ranges::contains(campaigns, title.campaign->id))
        campaigns.push_back(title.campaign->id);
    if (campaigns.empty()) return {};
    return stage_of(context, pull).transform([&](PullStage stage) {
        auto record = record_of(pull, title, stage);
        const Time at = pull.open ? Time(pull.updated_at) : record.closed_at;
        context.database.write([&](storage::Transaction& transaction) {
            storage::save_person(transaction, record.author);
            if (actor.id != 0 && !storage::find_person(transaction, actor.id))
                storage::save_person(transaction, actor);
            if (title.campaign != nullptr) {
                const TaskStore store{context.services, thread.repository_id, title.campaign->id};
                record.tasks = store.load(transaction).as_meant(title.tasks).ids;
                storage::save_campaign_pull(transaction, thread.repository_id, record);
            } else {
                storage::forget_campaign_pull(transaction, thread);
            }
            for (const auto& campaign : campaigns) {
                TaskStore{context.services, thread.repository_id, campaign}.change(
                    transaction, actor, at, [&](Ledger& ledger) { link_pull(ledger, record); });
            }
        });
    });
}

github::Result<Title> title_of(Context& context, const PullRequest& pull) {
    return context.configuration().transform([&](const worker::Configuration* configuration) {
        return read_title(pull.title, configuration->campaigns);
    });
}

Outcome link_quietly(Context& context, const PullRequest& pull) {
    return title_of(context, pull).and_then([&](const Title& title) {
        return link(context, pull, title, {});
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
    const auto title = title_of(context, update.pull);
    if (!title) return std::unexpected(title.error());
    const auto thread = context.thread(update.pull.number);
    // Asked for first: once a title has lost its marker, a retry would no longer know that it had one.
    context.database.write([&](storage::Transaction& transaction) {
        if (title->campaign == nullptr && storage::campaigns_with_pull(transaction, thread).empty()) return;
        if (title->campaign != nullptr) worker::add_labels(transaction, thread, title->campaign->labels);
        if (!update.pull.open) return;
        request_pull_status(transaction, thread);
        // A new title may bring another preset.
        const auto* event = update.event.as<webhooks::PullRequestEvent>();
        if (event != nullptr && event->previous.title) storage::request_check(transaction, thread);
    });
    return link(context, update.pull, *title, person_of(update.event.sender));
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

Outcome apply_campaign_preset(Context& context, const PullRequest& pull, worker::CheckPlan& plan) {
    return title_of(context, pull).transform([&](const Title& title) {
        if (title.campaign != nullptr && title.campaign->preset)
            plan.settings.preset = *title.campaign->preset;
    });
}

}  // namespace docent::campaign
