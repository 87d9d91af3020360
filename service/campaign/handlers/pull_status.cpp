#include "service/campaign/handlers/pull_status.hpp"

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/campaign/handlers/pull_checks.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/tasks/remarks.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "storage/campaign_commands.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::campaign {
namespace {

using checks::Message;
using worker::Context;
using Remarks = std::vector<Message>;

/// A title may name hundreds of tasks. The rest are told as these get mended.
constexpr std::size_t kMaxRemarks = 20;
/// Posted, removed, and posted again.
constexpr int kMaxTurns = 3;

github::Result<PullFacts> facts_of(Context& context, const webhooks::PullRequest& pull, const Title& title) {
    const auto files = github::list_pull_files(context.client, context.repository.full_name, pull.number);
    if (!files) return std::unexpected(files.error());
    PullFacts facts{.pull = {.number = pull.number,
                             .tasks = title.tasks.ids,
                             .title = pull.title,
                             .author = person_of(pull.author),
                             .partial = title.partial},
                    .description = pull.body,
                    .repository = context.repository.full_name};
    if (std::ssize(*files) < github::kMaxListedFiles) {
        facts.files.emplace();
        for (const auto& file : *files) {
            facts.files->push_back(file.path);
            if (!file.previous_path.empty()) facts.files->push_back(file.previous_path);
        }
    }
    // Of an earlier head if need be, or the comment would vanish and come back with every push.
    context.database.read([&](const auto& transaction) {
        const auto thread = context.thread(pull.number);
        facts.progress = last_report(transaction, thread).files;
        if (const auto linked = storage::find_campaign_pull(transaction, thread))
            facts.pull.over_cap = linked->over_cap;
    });
    return facts;
}

github::Result<Remarks> remarks_on(Context& context, const webhooks::PullRequest& pull, Title title) {
    if (title.campaign == nullptr) return Remarks{};
    // GitHub's own reverts begin with the word, and need no remark.
    if (title.reverts)
        return pull.title.starts_with("Revert") ? Remarks{} : Remarks{{"campaign.pull.revert"}};
    const auto ledger = context.database.read([&](const auto& transaction) {
        return TaskStore{context.services, context.repository.id, title.campaign->id}.load(transaction);
    });
    title.tasks = ledger.as_meant(title.tasks);
    const auto facts = facts_of(context, pull, title);
    if (!facts) return std::unexpected(facts.error());
    return board_of(context, *title.campaign).transform([&](const std::optional<KeptBoard>& board) {
        Remarks remarks;
        if (title.tasks.refused)
            remarks.push_back({"campaign.pull.bad-range", {{"most", std::to_string(kMaxRange)}}});
        // A board with no task that docent can read is not the contributor's fault.
        if (board && board->is_adopted() && !ledger.standing().empty())
            remarks.append_range(task_remarks(*facts, ledger, *title.campaign));
        if (remarks.size() > kMaxRemarks) remarks.resize(kMaxRemarks);
        remarks.append_range(description_remarks(*facts, *title.campaign));
        return remarks;
    });
}

std::string comment_for(const Remarks& remarks, const messages::Languages& languages) {
    if (remarks.empty()) return messages::markdown({"campaign.pull.all-clear"}, languages);
    std::string body;
    for (const auto& language : languages) {
        body += messages::markdown({"campaign.pull.heading"}, {language}) + "\n\n";
        for (const auto& remark : remarks) body += "- " + messages::markdown_line(remark, {language}) + "\n";
        body += "\n";
    }
    return body;
}

/// Counts the comment's comings and goings. Each coming notifies people, so once it has been removed and has
/// come back it stays for the day, however its author edits the pull request.
bool is_to_be_shown(storage::Transaction& transaction, storage::Thread pull, bool has_remarks) {
    const auto kind = fmt::format("status-turn:{}", pull.number);
    const storage::Usage turn{
        .repository_id = pull.repository_id, .kind = kind, .window = std::chrono::days(1)};
    const int turns = storage::count_uses(transaction, turn);
    if (turns >= kMaxTurns) return true;
    if (has_remarks != (turns % 2 == 1)) storage::record_use(transaction, turn);
    return has_remarks;
}

}  // namespace

worker::Outcome refresh_pull_status(Context& context, const storage::Job& job) {
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto pull = context.read_pull(job.thread.number);
    if (!pull) return std::unexpected(pull.error());
    if (!pull->open) return {};
    return remarks_on(context, *pull, read_title(pull->title, (*configuration)->campaigns))
        .transform([&](const Remarks& remarks) {
            context.database.write([&](storage::Transaction& transaction) {
                const bool shown = is_to_be_shown(transaction, job.thread, !remarks.empty());
                worker::keep_comment(
                    transaction, {.thread = job.thread,
                                  .key = "campaign",
                                  .body = shown ? comment_for(remarks, (*configuration)->languages) : ""});
            });
        });
}

void refresh_after_check(storage::Transaction& transaction, storage::Thread pull,
                         const checks::Report& /*report*/) {
    if (!storage::campaigns_with_pull(transaction, pull).empty()) request_pull_status(transaction, pull);
}

}  // namespace docent::campaign
