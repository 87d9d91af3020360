#include "service/campaign/handlers/kept_board.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "service/campaign/board/counts.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "service/campaign/tasks/work.hpp"
#include "service/worker/outbox.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::campaign {
namespace {

using worker::Outcome;

github::Result<bool> was_found(const Outcome& outcome) {
    if (outcome || outcome.error().not_found()) return outcome.has_value();
    return std::unexpected(outcome.error());
}

/// A pull request may have named a task before the board had it.
void link_waiting_pulls(const storage::Transaction& transaction, const TaskStore& store, Ledger& ledger) {
    std::set<std::string> added;
    for (const auto& change : ledger.changes()) {
        if (change.action == "added") added.insert(change.task);
    }
    for (const auto& pull : storage::campaign_pulls_of(transaction, store.repository_id, store.campaign)) {
        if (std::ranges::none_of(pull.tasks, [&](const std::string& id) { return added.contains(id); }))
            continue;
        ledger.act_as(pull.author, std::max(pull.opened_at, pull.closed_at));
        link_pull(ledger, pull);
    }
}

void request_lookup(storage::Transaction& transaction, const char* kind, storage::Id repository_id,
                    const std::string& key = {}) {
    storage::enqueue(transaction, {.queue = storage::Queue::Event,
                                   .kind = kind,
                                   .thread = {.repository_id = repository_id},
                                   .key = key});
}

/// The copy that was saved may be older than any version that docent still has.
void tell_of_undone_merges(storage::Transaction& transaction, storage::Thread board,
                           const std::vector<std::string>& tasks, const messages::Languages& languages) {
    if (tasks.empty()) return;
    const auto command = fmt::format("/task done {}", fmt::join(tasks, ", "));
    worker::post_comment(
        transaction,
        {.thread = board,
         .key = fmt::format("undone:{}", transaction.now().time_since_epoch().count()),
         .body = messages::markdown(
             {"campaign.merge-undone", {{"tasks", storage::as_lines(tasks)}, {"command", command}}},
             languages)});
}

}  // namespace

KeptBoard::KeptBoard(worker::Context home, worker::Context host, config::Campaign campaign)
    : home_(std::move(home)), host_(std::move(host)), campaign_(std::move(campaign)) {}

TaskStore KeptBoard::tasks() const {
    return {.services = home_.services, .repository_id = home_.repository.id, .campaign = campaign_.id};
}

std::string KeptBoard::reference_from(storage::Id repository_id) const {
    if (repository_id == host_.repository.id) return std::to_string(campaign_.issue);
    return fmt::format("{}#{}", host_.repository.full_name, campaign_.issue);
}

bool KeptBoard::is_adopted() const {
    return home_.database.read([&](const auto& transaction) {
        return storage::find_board(transaction, home_.repository.id, campaign_.id) == thread();
    });
}

github::Result<bool> KeptBoard::catch_up() {
    auto issue = shared_issue();
    return was_found(is_adopted() ? issue.catch_up() : issue.adopt());
}

github::Result<bool> KeptBoard::sync(const Person& actor) {
    return catch_up().and_then(
        [&](bool found) { return found ? was_found(shared_issue().adopt(actor)) : false; });
}

Outcome KeptBoard::on_edited(const webhooks::User& editor, const std::string& before,
                             const std::string& after) {
    auto issue = shared_issue();
    if (!is_adopted()) return issue.adopt();
    return issue.on_edited(editor, before, after).transform([&] {
        // Putting right what another bot writes would never end.
        if (!editor.is_bot)
            home_.database.write([&](auto& transaction) { write_if_wrong(transaction, issue.issue().body); });
    });
}

Outcome KeptBoard::write() {
    auto issue = shared_issue();
    if (!is_adopted()) return {};
    return issue.write([&](std::string_view body, std::string_view last_written) {
        return write_totals(
            home_.database.read([&](const auto& transaction) { return with_rows(transaction, body); }),
            last_written);
    });
}

Outcome KeptBoard::add_new_work(const std::vector<std::string>& within, const std::string& key) {
    auto issue = shared_issue();
    std::optional<AddedRows> added;
    const auto render = [&](std::string_view body, std::string_view last_written) {
        return home_.database.read([&](const storage::Transaction& transaction) {
            const std::string current = with_rows(transaction, body);
            std::vector<std::string> used_ids;
            for (const Task& task : storage::tasks_of(transaction, home_.repository.id, campaign_.id))
                used_ids.push_back(task.id);
            added = add_rows(current,
                             new_work(storage::watched_files(transaction, home_.repository.id),
                                      read_board(current), campaign_.goal, within),
                             std::move(used_ids));
            return write_totals(added ? added->body : current, last_written);
        });
    };
    // docent's own edit brings no event that counts, so the rows become tasks here.
    return issue.write(render).and_then([&] { return issue.adopt(); }).transform([&] {
        checks::Message outcome{added ? "watch.no-new-work" : "watch.no-table"};
        if (added && !added->ids.empty()) {
            // Else the body was refused as too long, which has been said.
            if (!std::ranges::contains(read_board(issue.issue().body), added->ids.back(), &Row::id)) return;
            outcome = {added->ids.size() == 1 ? "watch.row-added" : "watch.rows-added",
                       {{"first", added->ids.front()}, {"last", added->ids.back()}}};
        }
        home_.database.write([&](storage::Transaction& transaction) { say(transaction, outcome, key); });
    });
}

void KeptBoard::say(storage::Transaction& transaction, const checks::Message& message,
                    const std::string& key) const {
    const auto languages = worker::saved_configuration(transaction, host_.repository.id).languages;
    worker::post_comment(transaction,
                         {.thread = thread(), .key = key, .body = messages::markdown(message, languages)});
}

SharedIssue KeptBoard::shared_issue() {
    return {host_, campaign_.issue, [this](const Edit& edit) { return prepare(edit); }};
}

BoardHomes KeptBoard::homes() const {
    return {.campaign = home_.repository.full_name, .board = host_.repository.full_name};
}

github::Result<Commit> KeptBoard::prepare(const Edit& edit) {
    const auto store = tasks();
    const auto after = read_board(edit.after);
    auto before = edit.before ? read_board(*edit.before) : home_.database.read([&](const auto& transaction) {
        return as_known(store.load(transaction), after);
    });
    if (edit.copied_from) before = with_standing_of(read_board(*edit.copied_from), std::move(before));
    const auto configuration = host_.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto languages = (*configuration)->languages;
    return get_to_know(host_, logins_to_know(before, after)).transform([&](const People& people) -> Commit {
        return [this, edit, store, before, after, people, languages](storage::Transaction& transaction) {
            if (edit.editor.id != 0) storage::save_person(transaction, edit.editor);
            auto ledger = store.load(transaction);
            const bool had_tasks = !ledger.all().empty();
            ledger.act_as(edit.editor, transaction.now());
            const auto unlisted = take_in(ledger, before, after, people, homes());
            tell_of_undone_merges(transaction, thread(), unlisted, languages);
            tell_of_unread_lines(transaction, thread(), unread_rows(edit.after), languages);
            link_waiting_pulls(transaction, store, ledger);
            store.save(transaction, ledger);
            storage::save_board(transaction, store.repository_id, store.campaign, thread());

            const bool moved = !ledger.changes().empty();
            if (moved || !edit.before)
                request_lookup(transaction, kBoardPullsJob, store.repository_id, store.campaign);
            if (!edit.before) request_lookup(transaction, kOpenPullsJob, store.repository_id);
            // A board that is only being adopted stays as it is, totals and all.
            if (moved && had_tasks) store.request_write(transaction);
            write_if_wrong(transaction, edit.after);
        };
    });
}

std::string KeptBoard::with_rows(const storage::Transaction& transaction, std::string_view body) const {
    std::optional<WatchedFiles> files;
    const std::string counted = write_counts(body, [&](const Row& row) {
        if (!files) files = storage::watched_files(transaction, home_.repository.id);
        return work_in(row, *files);
    });
    return write_rows(
        counted, rows_of(tasks().load(transaction), homes()),
        {.web_url = home_.services.settings.github_url, .repository = host_.repository.full_name});
}

void KeptBoard::write_if_wrong(storage::Transaction& transaction, std::string_view body) const {
    const bool is_to_be_put_back =
        storage::bodies_of(transaction, thread()).back().origin == storage::IssueBody::Origin::Recovered;
    if (is_to_be_put_back || with_rows(transaction, body) != body) tasks().request_write(transaction);
}

}  // namespace docent::campaign
